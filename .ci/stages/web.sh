#!/usr/bin/env bash
# Builds the page with Emscripten and tests it in headless Chromium and Firefox.
# Needs: build test web browser clang-tidy
. .ci/common.sh

configure "$HERE/build" -DINKBLIT_WEB=ON
compile "$HERE/build" web
clang-tidy --quiet web/bake.c -- -std=c11 -Iinclude -Iexamples
clang-tidy --quiet web/wasm/*.c -- -std=gnu11 -Iinclude -Iexamples -isystem "$HERE/build/web" \
    --target=wasm32-unknown-emscripten --sysroot="$(em-config CACHE)/sysroot"
run_tests "$HERE/build" -R '^browser-'
