#!/usr/bin/env bash
# The steps of action.yml, which gives its inputs as INPUT_ variables.
set -euo pipefail
work=$(mktemp -d "$RUNNER_TEMP/webmcp-conform.XXXXXX")

# Takes the program from the release that has this action's version.
download() {
  local version platform
  version=$(sed -n 's/^version = "\(.*\)".*/\1/p' "$(dirname "$0")/../Cargo.toml")
  platform=$(tr '[:upper:]' '[:lower:]' <<<"$RUNNER_OS-$RUNNER_ARCH" | sed 's/macos/darwin/; s/windows/win32/')
  curl --fail --silent --show-error --location --retry 3 \
    "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/v$version/webmcp-conform-$platform.tar.gz" |
    (cd "$work" && tar -xzf -)
}

arguments=()
[ -z "${INPUT_IMPL-}" ] || arguments+=("--impl=$INPUT_IMPL")
[ -z "${INPUT_POLYFILL-}" ] || arguments+=("--polyfill=$INPUT_POLYFILL")
[ -z "${INPUT_EXEC-}" ] || arguments+=("--exec=$INPUT_EXEC")
# The default is the reference model, which would pass in the implementation's place.
if [ ${#arguments[@]} = 0 ]; then
  echo "::error::say what to test, with the input impl, polyfill or exec"
  exit 2
fi
[ -z "${INPUT_EXPECTATIONS-}" ] || arguments+=("--expectations=$INPUT_EXPECTATIONS")
while read -r line; do
  [ -z "$line" ] || arguments+=("$line")
done <<<"${INPUT_ARGS-}"

[ -n "${INPUT_PROGRAM-}" ] || download
program=${INPUT_PROGRAM:-$work/webmcp-conform}

status=0
"$program" run --github --json "$work/results.json" "${arguments[@]}" || status=$?
if [ -f "$work/results.json" ]; then
  "$program" report "$work/results.json" --out "$work/report"
  cat "$work/report/summary.md" >>"$GITHUB_STEP_SUMMARY"
  printf '%s\n' "results=$work/results.json" "report=$work/report" >>"$GITHUB_OUTPUT"
fi
exit $status
