#!/usr/bin/env bash
# The acceptance checks against independent references, where a folder of them lies at CHECKS.
# Needs: build run test bench package python3-numpy python3-pil python3-png python3-skimage
# Needs: imagemagick libretro-nestopia
. .ci/common.sh

if [[ ! -d $CHECKS ]]; then
    say "there are no acceptance checks here"
    exit 77
fi
compile_native inkblit-cli

status=0
check() {
    say "$* ${INKBLIT_CPU:-} ${GALLIUM_DRIVER:-}"
    # Debian's own Python is the one that sees Debian's modules.
    /usr/bin/python3 -B "$CHECKS/$1" "$NATIVE/inkblit" "${@:2}" || status=1
}

for cpu in portable sse4 avx2 avx512 neon; do
    if [[ $(INKBLIT_CPU=$cpu "$NATIVE/inkblit" --version) == *"($cpu)" ]]; then
        INKBLIT_CPU=$cpu check paint.py
    fi
done
# The project's own tests hold the slower softpipe to the same pixels.
for script in paint.py geometry.py; do
    LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe check $script --backend gl
done
check geometry.py
check machines.py
check files.py
check faults.py --only command
check faults.py --only file
check quality.py
check looks.py
check consoles.py
check faults.py --only convert
exit "$status"
