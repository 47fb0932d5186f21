#!/usr/bin/env bash
# Compiles each C and C++ block of the docs as a file of its own, and checks their links and names.
# Needs: build g++ python3
. .ci/common.sh

mapfile -t pages < <(files '*.md')
status=0
python3 .ci/read_docs.py "$SCRATCH" "${pages[@]}" || status=1

read -ra window_flags < <(pkg-config --cflags sdl2)
flags=(-c -o /dev/null -Iinclude "${window_flags[@]}" "${WARNINGS[@]}")
shopt -s nullglob
blocks=("$SCRATCH"/*.c "$SCRATCH"/*.cpp)
for block in "${blocks[@]}"; do
    case $block in
    *.c) gcc -std=c11 "${flags[@]}" "$block" || status=1 ;;
    *) g++ -std=c++20 "${flags[@]}" -Wno-missing-field-initializers "$block" || status=1 ;;
    esac
done
say "${#blocks[@]} blocks in ${#pages[@]} pages"
exit "$status"
