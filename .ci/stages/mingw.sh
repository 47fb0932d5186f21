#!/usr/bin/env bash
# The core and the OpenGL back end as Windows libraries, with a program linked each way. Not run.
# Needs: build gcc-mingw-w64-x86-64-win32
. .ci/common.sh

cc=x86_64-w64-mingw32-gcc
configure "$HERE/build" -DINKBLIT_IO=OFF -DINKBLIT_TESTS=OFF -DINKBLIT_INSTALL=OFF \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$cc
compile "$HERE/build"
for library in libinkblit.a libinkblit.dll.a; do
    say "linking with $library"
    $cc "${WARNINGS[@]}" -Iinclude .ci/consumer/frame.c "$HERE/build/$library" -o "$SCRATCH/a.exe"
done
x86_64-w64-mingw32-objdump -p "$SCRATCH/a.exe" | grep 'DLL Name: libinkblit'
