#!/usr/bin/env bash
# Holds the OpenGL back end to the CPU's pixels on WebGL 2, in headless Chromium.
# Needs: build web browser clang-tidy
. .ci/common.sh

flags=(-std=gnu11 -Iinclude -Isrc -Itests -Iweb/test)
mapfile -t sources < <(files 'src/*.c' ':!src/io/' ':!src/convert/' ':!src/machines/')
clang-tidy --quiet web/test/webgl.c -- "${flags[@]}" --target=wasm32-unknown-emscripten \
    --sysroot="$(em-config CACHE)/sysroot"

# Debian's Emscripten uses Debian's Node.js modules, where no other build of Node.js looks.
NODE_PATH=/usr/share/nodejs quietly emcc "${flags[@]}" -ffp-contract=off "${sources[@]}" \
    web/test/webgl.c tests/gl/twins.c tests/gl/random_*.c -o "$SCRATCH/webgl.js" -sSINGLE_FILE \
    -sWASM_ASYNC_COMPILATION=0 -sALLOW_MEMORY_GROWTH -sMAX_WEBGL_VERSION=2
cp web/test/webgl.html "$SCRATCH"

browser=("${CHROMIUM:-chromium}" --headless --user-data-dir="$SCRATCH/profile" --no-first-run
    --use-angle=swiftshader --enable-unsafe-swiftshader --disable-gpu-compositing
    --disable-background-networking --disable-component-update --disable-sync --disable-quic)
if [ "$(id -u)" = 0 ]; then
    browser+=(--no-sandbox)
fi
"${browser[@]}" --dump-dom "file://$SCRATCH/webgl.html" >"$SCRATCH/page" 2>/dev/null
grep -x PASSED "$SCRATCH/page" || { cat "$SCRATCH/page" && exit 1; }
