name: webmcp-conform
description: Runs the conformance suite for the WebMCP Declarative API, with annotations and a job summary

inputs:
  impl:
    description: The browser, or the polyfill's host, such as chromium, firefox or jsdom
  polyfill:
    description: A polyfill's script, or its ES module or TypeScript entry
  exec:
    description: A shell command that starts an adapter
  expectations:
    description: A file of known deviations
  args:
    description: Further arguments of `run`, one on each line
  program:
    description: The path of a webmcp-conform program to use, in place of the one from this action's release

outputs:
  results:
    description: The path of the results file
    value: ${{ steps.run.outputs.results }}
  report:
    description: The path of the folder with the site, JUnit XML and badges
    value: ${{ steps.run.outputs.report }}

runs:
  using: composite
  steps:
    - id: run
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/action.sh"
      env:
        INPUT_IMPL: ${{ inputs.impl }}
        INPUT_POLYFILL: ${{ inputs.polyfill }}
        INPUT_EXEC: ${{ inputs.exec }}
        INPUT_EXPECTATIONS: ${{ inputs.expectations }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_PROGRAM: ${{ inputs.program }}
        ACTION_REPOSITORY: ${{ github.action_repository || github.repository }}
