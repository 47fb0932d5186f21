#!/usr/bin/env bash
# clang-tidy on every C file of the ordinary build, and on those that other builds compile. The
# web stage checks its own, which need a generated header.
# Needs: build test bench package clang-tidy libc6-dev-arm64-cross gcc-aarch64-linux-gnu
. .ci/common.sh

compile_native all
tidy() {
    xargs -r -I '{}' -P "$JOBS" clang-tidy --quiet '{}' "$@" 2>&1 |
        { grep -v ' warnings\? generated' || true; }
}

status=0
# Largest first, so that no processor is left waiting for one long file at the end.
files '*.c' ':!web/' ':!fuzz/' ':!.ci/' ':!bench/node/' ':!tests/dotnet/' ':!*/windows.c' | xargs ls -S |
    tidy -p "$NATIVE" || status=1
files 'fuzz/*.c' '.ci/*.c' 'bench/node/*.c' 'tests/dotnet/*.c' | tidy -- -std=c11 -Iinclude || status=1
# One file is enough to read the NEON wrapper, as the others are the same for every processor.
tidy -- -std=c11 -Iinclude -Isrc --target=aarch64-linux-gnu <<<src/kernels/v128/color.c || status=1
exit "$status"
