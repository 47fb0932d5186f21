#!/usr/bin/env bash
# The core's threaded tests under ThreadSanitizer.
# Needs: build test clang libclang-rt-dev llvm
. .ci/common.sh

configure "$HERE/build" "${CORE_ALONE[@]}" -DINKBLIT_SHARED=OFF -DCMAKE_C_COMPILER=clang \
    -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_C_FLAGS="-O1 -gline-tables-only -fsanitize=thread"
mapfile -t targets < <(cd "$HERE/build" && ctest -N -R thread | sed -n 's/^ *Test *#.*: /test-/p')
compile "$HERE/build" "${targets[@]}"
TSAN_OPTIONS=halt_on_error=1 run_tests "$HERE/build" -R thread
