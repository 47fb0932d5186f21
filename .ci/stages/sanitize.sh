#!/usr/bin/env bash
# The tests again under ASan and UBSan with clang, then each fuzzer on the files that they made.
# Needs: build run test clang libclang-rt-dev llvm
. .ci/common.sh

sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"
configure "$HERE/build" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Sanitize \
    -DCMAKE_C_FLAGS="-O1 -gline-tables-only $sanitizers" \
    -DINKBLIT_FUZZ=ON -DINKBLIT_SHARED=OFF -DINKBLIT_INSTALL=OFF
compile "$HERE/build"

export UBSAN_OPTIONS=print_stacktrace=1
# Up to LLVM 16, the leak checker misreads the thread-local storage of a library loaded at run time,
# such as Mesa, and crashes. That storage is on the heap, where it is scanned anyway.
export ASAN_OPTIONS=intercept_tls_get_addr=0
mkdir "$SCRATCH/seeds"
INKBLIT_SEEDS=$SCRATCH/seeds run_tests "$HERE/build" --exclude-regex softpipe

status=0
for fuzzer in "$HERE"/build/fuzz/fuzz-*; do
    name=${fuzzer##*/fuzz-}
    seeds=$(find "$SCRATCH/seeds/$name" -type f | wc -l)
    say "fuzzing $name from $seeds seeds"
    quietly "$fuzzer" -seed=1 "${FUZZ_LIMIT:--runs=10000}" -timeout=25 \
        -artifact_prefix="$HERE/$name-" "$SCRATCH/seeds/$name" | tail -n 60 || status=1
done
exit "$status"
