#!/usr/bin/env bash
# Builds the gallery with Emscripten and tests it in headless Chromium.
# Needs: build test web browser
. .ci/common.sh

configure "$HERE/build" -DINKBLIT_WEB=ON
compile "$HERE/build" web
run_tests "$HERE/build" -R '^browser$'
