"""Usage: dialects.py INKBLIT

Each assembler and compiler that Debian has must turn inkblit's source into the binary's own bytes,
even from a file whose name is one of its own words.
"""
import sys
import tempfile
from pathlib import Path

from emulators import run

HERE = Path(__file__).resolve().parent
PICTURE = HERE.parents[1] / "examples/homebrew/nes/hero.png"
NAMES = "hero", "2nd level-\u00e9", "a", "x", "hl", "ld", "lda", "end", "high", "int", "r0", "nz"


def gnu(prefix):
    return [f"{prefix}-as SOURCE -o out.o", f"{prefix}-objcopy -O binary out.o out.bin"]


LD65 = "ld65 -t none out.o -o out.bin"
TOOLS = {
    "ca65": ("ca65", ".s", ["ca65 SOURCE -o out.o", LD65]),
    "ca65, included": ("ca65", ".inc", ["ca65 --cpu 65816 SOURCE -o out.o", LD65]),
    "cc65": ("c", ".c", ["cl65 -t none -c -o out.o SOURCE", LD65]),
    "gcc": ("c", ".c", ["gcc -std=c99 -Wall -Wpedantic -Werror -c SOURCE -o out.o",
                        "objcopy -O binary -j .rodata out.o out.bin"]),
    "GNU as for ARM": ("gnu", ".s", gnu("arm-none-eabi")),
    "GNU as for 68000": ("gnu", ".s", gnu("m68k-linux-gnu")),
    "pasmo": ("z80", ".asm", ["pasmo --bin SOURCE out.bin"]),
    "z80asm": ("z80", ".asm", ["z80asm SOURCE -o out.bin"]),
}


def assemble(inkblit, name, tool, folder):
    dialect, extension, steps = TOOLS[tool]
    source = name + extension
    run(inkblit, "pack", PICTURE, "--for", "gba", "--tiles", source, "--dialect", dialect,
        folder=folder)
    for step in steps:
        run(*(source if word == "SOURCE" else word for word in step.split()), folder=folder)
    return (folder / "out.bin").read_bytes()


def main(inkblit, folder):
    run(inkblit, "pack", PICTURE, "--for", "gba", "--tiles", "wanted.bin", folder=folder)
    wanted = (folder / "wanted.bin").read_bytes()
    failed = False
    for tool in TOOLS:
        try:
            for name in NAMES:
                assert wanted in assemble(inkblit, name, tool, folder), f"{name} has other bytes"
            print(f"{tool}: assembled")
        except AssertionError as cause:
            print(f"{tool}: FAILED: {cause}")
            failed = True
    return failed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(sys.argv[1]).resolve(), Path(scratch)))
