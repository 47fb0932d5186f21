#!/usr/bin/env bash
# Programs built with the 1.0.0 headers must draw the same pixels on today's shared libraries, and
# on tomorrow's, whose options structs have grown. Planted breaks prove that they can fail.
# Needs: build run test
. .ci/common.sh

export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=softpipe
libraries=(inkblit-shared inkblit-io-shared inkblit-gl-shared)

# run_programs FOLDER [PROGRAM]...
run_programs() {
    for program in "${@:2}"; do
        LD_LIBRARY_PATH=$1 quietly "$SCRATCH/$program" || return
    done
}

# expect_failure WORDS PROGRAM: on the altered libraries, with these words in its output.
expect_failure() {
    if run_programs "$HERE/build" "$2" >"$SCRATCH/output" || ! grep -q "$1" "$SCRATCH/output"; then
        cat "$SCRATCH/output"
        say "the planted break should have failed $2 with \"$1\""
        exit 1
    fi
}

# plant FILE SED-SCRIPT: rebuilds the altered core with a change, and takes the change back.
plant() {
    cp "$tree/$1" "$SCRATCH/original"
    sed -i -E "$2" "$tree/$1"
    compile "$HERE/build" inkblit-shared
    cp "$SCRATCH/original" "$tree/$1"
}

compile_native "${libraries[@]}"
for source in tests/core/frozen.c tests/compat/*.c; do
    gcc -std=c11 -O1 -Iabi/1.0.0 "$source" -L"$NATIVE" -linkblit-io -linkblit-gl -linkblit \
        -lcmocka -lEGL -lGLESv2 -o "$SCRATCH/$(basename "$source" .c)"
done
say "today's libraries"
run_programs "$NATIVE" frozen core io gl

say "two words appended to every options struct"
tree=$HERE/source
rm -rf "$tree"
mkdir "$tree"
cp -R CMakeLists.txt cmake include src "$tree"
# Programs copy an ink_nes_state that the library hands out, so that one can never grow.
find "$tree/include" -name '*.h' -exec sed -i -E \
    '/^    size_t size;/,/^\}/{/ink_nes_state;/!s/^\}/    const void *appended[2];\n}/}' {} +
say "$(grep -r 'appended\[2\]' "$tree/include" | grep -c .) structs grew"
quietly cmake -S "$tree" -B "$HERE/build" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O0 \
    -DINKBLIT_CLI=OFF -DINKBLIT_EXAMPLES=OFF -DINKBLIT_TESTS=OFF -DINKBLIT_INSTALL=OFF
compile "$HERE/build" "${libraries[@]}"
run_programs "$HERE/build" frozen core io gl

say "a planted break: reading a field that 1.0.0 did not have"
plant src/machines/zx/render.c '/INKI_IMPORT\(ink_zx_view/a view = *given;'
expect_failure "Segmentation fault" core

say "a planted break: other pixels"
plant src/machines/zx/render.c 's/ZX_FLASH_TICKS = 16/ZX_FLASH_TICKS = 32/'
expect_failure "!= 0x14be5ce0c5395ac2" core
