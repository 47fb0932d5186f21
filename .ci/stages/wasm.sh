#!/usr/bin/env bash
# The WebAssembly SIMD kernels against the plain path, and against 1.0.0's pixels, under Node.js.
# Needs: build web
. .ci/common.sh

# Debian's Emscripten uses Debian's Node.js modules, where no other build of Node.js looks.
export NODE_PATH=/usr/share/nodejs
configure "$HERE/build" "${CORE_ALONE[@]}" -DINKBLIT_SHARED=OFF -DINKBLIT_TESTS=OFF \
    -DCMAKE_C_FLAGS=-msimd128 \
    -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
compile "$HERE/build"

# run_under_node SOURCE...
run_under_node() {
    quietly emcc -O1 -msimd128 -I.ci/wasm -Iinclude -Isrc -Itests "$@" "$HERE/build/libinkblit.a" \
        -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sTOTAL_STACK=4MB -o "$SCRATCH/test.js"
    node "$SCRATCH/test.js"
}

# Passing would mean little if the portable kernels had stood in.
run_under_node tests/core/{kernels,scenes,scene_effects}.c | tee "$SCRATCH/tiers"
grep -qx wasm "$SCRATCH/tiers"
run_under_node tests/core/{inverse,scenes}.c
run_under_node tests/core/frozen.c
