#!/usr/bin/env bash
# Each public header by itself as C11, C++11 and C++20, and with no padding at 32 or 64 bits.
# Needs: gcc g++ clang
. .ci/common.sh

for header in $(files 'include/*.h'); do
    echo "#include <${header#include/}>" >"$SCRATCH/${header//\//-}.c"
done
cat "$SCRATCH"/include-*.c >"$SCRATCH/all.c"
flags=(-fsyntax-only -Iinclude "${WARNINGS[@]}" -Wconversion -Wundef)

for compiler in "gcc -std=c11" "clang -std=c11" "g++ -xc++ -std=c++11" "g++ -xc++ -std=c++20" \
    "clang -xc++ -std=c++11" "clang -xc++ -std=c++20"; do
    say "$compiler"
    $compiler "${flags[@]}" "$SCRATCH"/*.c
done

# 32-bit ARM and WebAssembly align 64-bit fields as -malign-double does.
for bits in -m64 -m32 "-m32 -malign-double"; do
    say "gcc -Wpadded $bits"
    # shellcheck disable=SC2086 # one or two flags
    gcc -std=c11 -ffreestanding -Wpadded $bits "${flags[@]}" "$SCRATCH/all.c"
done
