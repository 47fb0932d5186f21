#!/usr/bin/env bash
# `make test` with gcc, warnings as errors. It builds the benchmarks too.
# Needs: build run test bench package make xvfb xauth xdotool
. .ci/common.sh

make test OPTIONS="${NATIVE_OPTIONS[*]}" | grep --line-buffered -vE '^\[[0-9]+/[0-9]+\]|^ *Start '
"$NATIVE/inkblit" --version
