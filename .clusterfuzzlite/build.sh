#!/bin/bash -eu
# Puts each cargo-fuzz target into $OUT, with its seeds and the dictionary.
cd "$(dirname "$0")/.."
# shellcheck disable=SC2086
cargo fuzz build ${FUZZ_BUILD--O}
host=$(rustc -vV | sed -n 's/^host: //p')
for target in $(cargo fuzz list); do
  cp "fuzz/target/$host/release/$target" "$OUT/"
  if [ -d "fuzz/seeds/$target" ]; then
    zip -qj "$OUT/${target}_seed_corpus.zip" "fuzz/seeds/$target"/*
    cp fuzz/webmcp.dict "$OUT/$target.dict"
  fi
done
