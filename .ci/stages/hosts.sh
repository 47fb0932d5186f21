#!/usr/bin/env bash
# Builds the programs of docs/hosts.md, runs each in a window, and looks for its picture there.
# Needs: build run test bench libglfw3-dev libgl-dev libglx-mesa0 xvfb xauth imagemagick
. .ci/common.sh

# Succeeds once the screen has the sun above the sky, where a window of 640x400 would have them.
shows_picture() {
    "$1" &
    local program=$! seen=
    for _ in {1..60}; do
        sleep 0.5
        seen=$(import -window root -depth 8 -format '%[hex:p{320,120}] %[hex:p{320,280}]' info:)
        [[ $seen == "FFD23F 4B9BE0" ]] && break
    done
    kill "$program"
    [[ $seen == "FFD23F 4B9BE0" ]]
}

compile_native inkblit inkblit-gl
# The blocks are marked "C" so that the docs stage, which lacks these libraries, leaves them alone.
awk -v to="$SCRATCH/" '/^```/ { file = /C/ ? to NR ".c" : ""; next } file { print >file }' docs/hosts.md

if ! pkg-config --exists sdl3 && command -v micromamba >/dev/null; then
    [[ -d $HERE/sdl3 ]] || quietly micromamba create -y -p "$HERE/sdl3" -c conda-forge sdl3
    export PKG_CONFIG_PATH=$HERE/sdl3/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    sdl_flags=("-Wl,-rpath,$HERE/sdl3/lib")
fi

# try HEADER PACKAGES [FLAG]...
try() {
    if ! pkg-config --exists "$2"; then
        say "$2 is not installed, so its program is left out"
        return
    fi
    read -ra flags < <(pkg-config --cflags --libs "$2")
    gcc -std=c11 "${WARNINGS[@]}" -Iinclude "$(grep -l "<$1>" "$SCRATCH"/*.c)" -o "$SCRATCH/host" \
        "$NATIVE/libinkblit-gl.a" "$NATIVE/libinkblit.a" "${flags[@]}" "${@:3}" -lm
    LIBGL_ALWAYS_SOFTWARE=1 quietly xvfb-run -a -s '-screen 0 640x400x24' \
        bash -c "$(declare -f shows_picture); shows_picture $SCRATCH/host"
    say "$2 shows the picture"
}

try GLFW/glfw3.h "glfw3 gl"
try raylib.h raylib
try SDL3/SDL.h sdl3 "${sdl_flags[@]}"
