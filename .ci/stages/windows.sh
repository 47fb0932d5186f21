#!/usr/bin/env bash
# The zip for Windows, the tests and some acceptance checks, under Wine.
# Needs: windows wine clang-tidy unzip python3-numpy python3-pil python3-png imagemagick
. .ci/common.sh

compile_windows all
# The other stages cannot read these.
files '*/windows.c' | quietly xargs clang-tidy --quiet -p "$WINDOWS"

start_wine

# The test named windows is of X11's.
run_tests "$WINDOWS" --exclude-regex '^windows$'

say "the zip needs no DLL but its own and those of Windows"
(cd "$WINDOWS" && quietly cpack -B "$SCRATCH")
cd "$SCRATCH"
unzip -q inkblit-*-win64.zip
mv inkblit-*-win64 "猫 zip"
zip="$SCRATCH/猫 zip"
test -s "$zip/licenses/libpng1.6.txt"
x86_64-w64-mingw32-objdump -p "$zip"/bin/*.{exe,dll} | sed -n 's/.*DLL Name: //p' >imports
if grep -viE '^(inkblit|kernel32|msvcrt|advapi32|user32|gdi32|shell32|imm32|ole32|oleaut32|setupapi|version|winmm)\.dll$' imports; then
    exit 1
fi

say "programs built against it"
for program in frame files; do
    x86_64-w64-mingw32-gcc "${WARNINGS[@]}" -I"$zip/include" "$ROOT/.ci/consumer/$program.c" \
        -L"$zip/lib" -linkblit-io -linkblit-gl -linkblit -o "$zip/bin/$program.exe"
    wine "$zip/bin/$program.exe"
done

say "the command alone: drive letters, backslashes, UTF-8, wildcards and binary streams"
cp "$zip/bin/inkblit.exe" .
cp -r "$zip/bin/inkblit-demo-data" "$WINEPREFIX/drive_c/données"
trap 'wineserver --kill; rm -rf "$SCRATCH" "$WINEPREFIX/drive_c/données"' EXIT
wine inkblit.exe render 'C:\données\room.tmx' -o '.\猫.bmp'
wine inkblit.exe render - --to bmp -o - <猫.bmp | wine inkblit.exe render - --to bmp -o - >piped.bmp
cmp piped.bmp 猫.bmp
wine inkblit.exe convert '*.bmp' -o out/
wine inkblit.exe info --json 'out\猫.png' | grep -Fx '  "file": "out\\猫.png",'

say "the demo"
for program in platformer editor; do
    wine "$zip/bin/inkblit-demo.exe" $program --do "wait 10; save é-$program.png"
    test -s é-$program.png
done

if [[ -d $ROOT/$CHECKS ]]; then
    printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$SCRATCH/inkblit.exe" >inkblit
    chmod +x inkblit
    for check in "faults.py --only file" "files.py --only aseprite" "files.py --only palettes"; do
        say "$check"
        # shellcheck disable=SC2086 # a script and its options
        /usr/bin/python3 -B "$ROOT/$CHECKS"/$check ./inkblit
    done
fi
