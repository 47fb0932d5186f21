#!/usr/bin/env bash
# The shared libraries against the baseline in abi/.
# Needs: build abigail-tools python3
. .ci/common.sh

if [[ $(uname -m) != x86_64 ]]; then
    say "the baseline is for x86-64"
    exit 77
fi
scripts/abi check "$HERE/build"
