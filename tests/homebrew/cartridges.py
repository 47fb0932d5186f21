"""Usage: cartridges.py INKBLIT [CONSOLE]...

For each console, packs a seeded picture and a sprite as assembler source, builds the cartridge in
cartridges/ round them, and has an emulator show the original pixels.
"""
import random
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from emulators import assert_same, libretro, mednafen, nes_master, nestopia, run

SOURCES = Path(__file__).resolve().parent / "cartridges"
HERO_AT = {"HERO_X": 61, "HERO_Y": 45}
PIVOT = (12, 30)


class Console(NamedTuple):
    source: str
    symbols: dict
    emulator: str
    size: tuple
    bits: int  # in a colour's channel
    subpalettes: int
    colors: int  # in a sub-palette
    tiles: int
    level: str = ""  # options for packing the picture
    hero: str = ""  # and the sprite, if there is one
    flips: bool = True
    top: int = 0  # the lines that the emulator shows above the screen


CONSOLES = {
    "nes": Console("nes.s", {"TALL": 0}, "nestopia", (256, 240), 8, 4, 4, 240,
                   hero="--sprite-size 8x8", flips=False),
    "nes tall": Console("nes.s", {"TALL": 1}, "nestopia", (256, 240), 8, 4, 4, 240,
                        hero="--sprite-size 8x16", flips=False),
    "gb": Console("gb.s", {"COLOR": 0}, "gambatte", (160, 144), 2, 1, 4, 240,
                  hero="--sprite-size 8x16", flips=False),
    "gbc": Console("gb.s", {"COLOR": 1}, "gambatte", (160, 144), 5, 8, 4, 300,
                   "--attrs level_attributes.inc", "--sprite-size 8x16"),
    "sms": Console("sms.s", {"GEAR": 0}, "mednafen", (256, 192), 2, 2, 16, 400, top=24),
    "gg": Console("sms.s", {"GEAR": 1}, "mednafen", (160, 144), 4, 1, 16, 240,
                  hero="--sprite-size 8x16"),
    "md": Console("md.s", {}, "mednafen", (320, 224), 3, 3, 16, 700, "--max-subpalettes 3",
                  "--sprite-size 16x16 --first-tile 1024 --first-subpalette 3"),
    "snes": Console("snes.s", {"MODE": 1}, "bsnes_mercury_accuracy", (256, 224), 5, 8, 16, 600,
                    hero="--sprite-size 16x16"),
    "snes-2bpp": Console("snes.s", {"MODE": 0}, "bsnes_mercury_accuracy", (256, 224), 5, 8, 4, 600),
    "snes-8bpp": Console("snes.s", {"MODE": 3}, "bsnes_mercury_accuracy", (256, 224), 5, 1, 256,
                         300),
    "gba": Console("gba.s", {"DEEP": 0}, "mgba", (240, 160), 5, 16, 16, 500,
                   hero="--sprite-size 16x16"),
    "gba-8bpp": Console("gba.s", {"DEEP": 1}, "mgba", (240, 160), 5, 1, 256, 500),
    "pce": Console("pce.s", {}, "mednafen_pce_fast", (256, 224), 3, 16, 16, 600, "--first-tile 64",
                   "--sprite-size 32x16 --first-tile 1536", flips=False, top=11),
}


def color_source(name, console, inkblit, folder, dice):
    """Gives a function that picks some of the console's colours, all different."""
    top = (1 << console.bits) - 1
    levels = [round(level * 255 / top) for level in range(top + 1)]
    if name == "nes":
        colors = [rgb for n, rgb in enumerate(nes_master(inkblit, folder)) if 0 < n % 16 < 13]
    elif name == "gb":
        colors = [(level,) * 3 for level in levels]
    else:
        colors = [(r, g, b) for r in levels for g in levels for b in levels]
    return lambda count: dice.sample(colors, count)


def noise(size, colors, dice):
    picture = Image.new("RGBA", size)
    picture.putdata(dice.choices(colors, k=size[0] * size[1]))
    return picture


def make_level(console, pick, dice):
    """True colour, so that the sub-palettes have to be found. Each 16x16 area keeps to one."""
    backdrop, *others = pick(1 + console.subpalettes * (console.colors - 1))
    groups = [[noise((8, 8), [backdrop] + others[n::console.subpalettes], dice)
               for _ in range(console.tiles // console.subpalettes)]
              for n in range(console.subpalettes)]
    level = Image.new("RGB", console.size)
    area_groups = {}
    for y in range(0, level.height, 8):
        for x in range(0, level.width, 8):
            group = area_groups.setdefault((x // 16, y // 16), dice.choice(groups))
            tile = group.pop(0)
            group.append(tile)
            for flip in ImageOps.mirror, ImageOps.flip:
                tile = flip(tile) if console.flips and dice.random() < 0.5 else tile
            level.paste(tile, (x, y))
    return level


def make_hero(console, pick, dice):
    """Three quarters of 32x32, of which two mirror the first."""
    quarter = noise((16, 16), [(0, 0, 0, 0)] + pick(console.colors - 1), dice)
    hero = Image.new("RGBA", (32, 32))
    hero.paste(quarter, (0, 0))
    hero.paste(ImageOps.mirror(quarter), (16, 0))
    hero.paste(ImageOps.flip(quarter), (0, 16))
    return hero


def assemble(console, rom):
    source = SOURCES / console.source
    symbols = [f"{name}={value}" for name, value in (console.symbols | HERO_AT).items()]

    def defining(option):
        return [word for symbol in symbols for word in (option, symbol)]

    def gnu(prefix, *options):
        script = ("-T", SOURCES / "gb.ld") if console.source == "gb.s" else ()
        return [(f"{prefix}-as", *options, *defining("--defsym"), source, "-o", "rom.o"),
                (f"{prefix}-ld", *script, "-Ttext=0", "-e0", "rom.o", "-o", "rom.out"),
                (f"{prefix}-objcopy", "-O", "binary", "rom.out", rom)]

    ca65 = [("ca65", "-I.", *defining("-D"), source, "-o", "rom.o"),
            ("ld65", "-C", SOURCES / "flat.cfg", "rom.o", "-o", rom)]
    steps = {"gb.s": gnu("z80-unknown-coff", "-march=gbz80"),
             "md.s": gnu("m68k-linux-gnu", "-m68000"),
             "gba.s": gnu("arm-none-eabi"),
             "sms.s": [("pasmo", *defining("--equ"), "--bin", source, rom)]}
    for step in steps.get(console.source, ca65):
        run(*step, folder=rom.parent)


def test(inkblit, case, folder):
    console = CONSOLES[case]
    name = case.split()[0]
    dice = random.Random(case)
    pick = color_source(name, console, inkblit, folder, dice)
    dialect = ("--dialect", "gnu" if console.source == "gb.s" else "z80") \
        if console.source in ("gb.s", "sms.s") else ()

    def pack(what, picture, options):
        picture.save(folder / f"{what}.png")
        run(inkblit, "pack", f"{what}.png", "--for", name, *dialect, "--tiles", f"{what}_tiles.inc",
            "--pal", f"{what}_palette.inc", *options.split(), folder=folder)

    wanted = make_level(console, pick, dice)
    pack("level", wanted, f"--map level_map.inc --blocks {console.level}")
    if console.hero:
        hero = make_hero(console, pick, dice)
        pack("hero", hero,
             f"--metasprites hero_frames.inc --pivot {PIVOT[0]},{PIVOT[1]} {console.hero}")
        wanted.paste(hero, (HERO_AT["HERO_X"] - PIVOT[0], HERO_AT["HERO_Y"] - PIVOT[1]), hero)
    else:
        for part in "tiles", "frames", "palette":  # pasmo reads even what an IF leaves out
            (folder / f"hero_{part}.inc").touch()

    rom = folder / ("rom." + name.split("-")[0].replace("snes", "sfc"))
    assemble(console, rom)
    if console.emulator == "nestopia":
        shown = nestopia(rom, nes_master(inkblit, folder))
    else:
        shown = mednafen(rom) if console.emulator == "mednafen" else libretro(console.emulator, rom)
    shown = shown.crop((0, console.top, wanted.width, console.top + wanted.height))
    assert_same(shown, wanted, console.bits)


def main():
    failed = 0
    for case in sys.argv[2:] or CONSOLES:
        with tempfile.TemporaryDirectory() as folder:
            try:
                test(Path(sys.argv[1]).resolve(), case, Path(folder))
                print(f"{case}: shown")
            except AssertionError as cause:
                print(f"{case}: FAILED: {cause}")
                failed += 1
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
