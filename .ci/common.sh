# What the stages share. Each starts in the root of the checkout, with a folder of its own in HERE,
# and exits with 77 if it does not apply.
# shellcheck shell=bash disable=SC2034 # the stages use these variables
set -euo pipefail

ROOT=$PWD
NATIVE=$ROOT/build
WINDOWS=$NATIVE/windows
NATIVE_OPTIONS=(-DINKBLIT_WERROR=ON -DINKBLIT_BENCH=ON)
CORE_ALONE=(-DINKBLIT_IO=OFF -DINKBLIT_GL=OFF -DINKBLIT_INSTALL=OFF)
WARNINGS=(-Wall -Wextra -Wpedantic -Wshadow -Werror)
JOBS=$(nproc)

# Outside the checkout, so that nothing in it can be found by accident.
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT

say() {
    echo "-- $* ($SECONDS s)"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        printf '%s\nFailed: %s\n' "$output" "$*"
        return 1
    }
}

# configure FOLDER [OPTION]...
configure() {
    quietly "$ROOT/scripts/configure" "$@" -DINKBLIT_WERROR=ON
}

# compile FOLDER [TARGET]...
compile() {
    quietly cmake --build "$1" --parallel "$JOBS" ${2:+--target "${@:2}"}
}

# run_tests FOLDER [CTEST OPTION]...
run_tests() {
    (cd "$1" && ctest --output-on-failure --no-tests=error --parallel "$JOBS" "${@:2}") |
        grep --line-buffered -v '^ *Start '
}

# Brings the ordinary build, or some targets of it, up to date. Stages take turns at it.
compile_native() {
    {
        flock 8
        configure "$NATIVE" "${NATIVE_OPTIONS[@]}"
        compile "$NATIVE" "$@"
    } 8>"$WORK/native.lock"
}

# The same for the build for Windows.
compile_windows() {
    {
        flock 8
        "$ROOT/scripts/dependencies" windows "$WINDOWS/dependencies" codecs sdl2 cmocka
        configure "$WINDOWS" -DCMAKE_TOOLCHAIN_FILE="$ROOT/cmake/mingw-w64.cmake" \
            -DINKBLIT_BUNDLE="$WINDOWS/dependencies" -DINKBLIT_TESTS=ON
        compile "$WINDOWS" "$@"
    } 8>"$WORK/windows.lock"
}

# Gives the stage a Wine of its own, until it ends.
start_wine() {
    # With Mono and Gecko switched off, Wine does not try to download them.
    export WINEPREFIX=$HERE/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX"
    wineserver --persistent >/dev/null 2>&1
    trap 'wineserver --kill; rm -rf "$SCRATCH"' EXIT
    wine wineboot --init >/dev/null 2>&1
}

# The project's files that match any of the patterns, new ones included.
files() {
    git ls-files --cached --others --exclude-standard -- "$@"
}
