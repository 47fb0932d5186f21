#!/usr/bin/env bash
# `make test` with gcc, warnings as errors. It builds the benchmarks too.
# Needs: build run test bench package make xvfb xauth xdotool
. .ci/common.sh

make test OPTIONS="${NATIVE_OPTIONS[*]}" | tee "$SCRATCH/output" |
    grep --line-buffered -vE '^\[[0-9]+/[0-9]+\]|^ *Start '
if grep -qF '***Skipped' "$SCRATCH/output"; then
    say "a test was skipped, though everything that it needs should be installed"
    exit 1
fi
"$NATIVE/inkblit" --version
