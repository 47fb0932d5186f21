#!/usr/bin/env bash
# The core's tests on AArch64 under qemu-user, which compares the NEON kernels with the plain path.
# Needs: build gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
. .ci/common.sh

# cmocka for arm64 is unpacked here, from package lists of our own, so that the machine itself does
# not have to take on a second architecture.
sysroot=$HERE/sysroot
if [[ ! -d $sysroot ]]; then
    say "downloading cmocka for arm64"
    mkdir -p "$SCRATCH/lists/partial"
    apt=(apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$SCRATCH"
        -o Dir::State::lists="$SCRATCH/lists" -o Dir::State::status=/dev/null
        -o Acquire::Languages=none)
    quietly "${apt[@]}" update || true
    (cd "$SCRATCH" && quietly "${apt[@]}" download libcmocka0 libcmocka-dev)
    for package in "$SCRATCH"/*.deb; do
        dpkg-deb --extract "$package" "$sysroot"
    done
fi

libraries=$sysroot/usr/lib/aarch64-linux-gnu
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries
configure "$HERE/build" "${CORE_ALONE[@]}" -DINKBLIT_SHARED=OFF -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
    -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 -DCMAKE_PREFIX_PATH="$sysroot/usr"
compile "$HERE/build"

# Passing would mean little if the portable kernels had stood in.
aarch64-linux-gnu-gcc -Iinclude .ci/consumer/frame.c "$HERE/build/libinkblit.a" -lm \
    -o "$SCRATCH/frame"
qemu-aarch64 "$SCRATCH/frame" | grep neon
run_tests "$HERE/build"
