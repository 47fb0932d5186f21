#!/usr/bin/env bash
# Packed bytes, built into cartridges and a tape by real assemblers and shown by emulators.
# Needs: build test make python3-pil cc65 pasmo z80asm binutils-z80 binutils-m68k-linux-gnu
# Needs: binutils-arm-none-eabi libretro-nestopia libretro-gambatte libretro-mgba mednafen
# Needs: libretro-bsnes-mercury-accuracy libretro-beetle-pce-fast
# Needs: fuse-emulator-sdl fuse-emulator-utils opense-basic
. .ci/common.sh

compile_native inkblit-cli

# Debian's own Python is the one that sees Debian's modules. Some emulators chatter.
status=0
/usr/bin/python3 -B tests/homebrew/cartridges.py "$NATIVE/inkblit" 2>&1 |
    grep -vE '^(\[bsnes|unhandled|Plain ROM|cgb:|r.mbanks)' || status=1
/usr/bin/python3 -B tests/homebrew/dialects.py "$NATIVE/inkblit" || status=1
/usr/bin/python3 -B tests/homebrew/examples.py "$NATIVE/inkblit" || status=1
exit "$status"
