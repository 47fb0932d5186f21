"""Usage: examples.py INKBLIT

Builds examples/homebrew with its own Makefiles, and plays each in an emulator.
"""
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageFilter

from emulators import PAD_LEFT, PAD_RIGHT, assert_same, fuse, nes_master, nestopia, run

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "homebrew"


def build(inkblit, name, folder):
    output = run("make", "-f", EXAMPLES / name / "Makefile", f"INKBLIT={inkblit}", folder=folder)
    assert "warning" not in output.lower(), output


def art(name):
    return Image.open(EXAMPLES / name).convert("RGBA")


def the_hero_walks_through_the_level(inkblit, folder):
    build(inkblit, "nes", folder)
    for right, left, frame in (200, 0, 1), (300, 90, 2):
        buttons = [None] * 10 + [PAD_RIGHT] * right + [PAD_LEFT] * left + [None] * 3
        shown = nestopia(folder / "walk.nes", nes_master(inkblit, folder), buttons=buttons)
        camera = min(right, 255) - left
        wanted = art("nes/level.png").crop((camera, 0, camera + 256, 240))
        hero = art("nes/hero.png").crop((frame * 16, 0, frame * 16 + 16, 24))
        wanted.alpha_composite(hero, (120, 168))
        assert_same(shown, wanted)


def caption(text):
    font = Image.open(EXAMPLES / "spectrum/font.png").convert("L")
    line = Image.new("RGB", (256, 8))
    for n, character in enumerate(text):
        row, column = divmod(ord(character) - 32, 16)
        glyph = font.crop((column * 8, row * 8, column * 8 + 8, row * 8 + 8))
        line.paste((0, 255, 0), (n * 8, 0), glyph.point(lambda level: 255 - level))
    return line


def cell_colors(inkblit, tape, box):
    """The inks, and then the papers, in a part of a tape's screen."""
    run(inkblit, "render", tape, "-o", "title.scr", folder=tape.parent)
    attributes = (tape.parent / "title.scr").read_bytes()[6144:]
    for shift in 0, 3:
        cells = Image.new("RGB", (32, 24))
        cells.putdata([tuple(215 * (byte >> shift + bit & 1) for bit in (1, 2, 0))
                       for byte in attributes])
        yield cells.resize((256, 192), Image.NEAREST).crop(box)


def the_moth_crosses_the_loading_screen(inkblit, folder):
    """At this X it covers a star, which its outline must hide."""
    build(inkblit, "spectrum", folder)
    symbols = dict(line.split()[::2] for line in (folder / "moth.symbols").read_text().splitlines())
    x = 77
    shown = fuse(folder / "moth.tap", int(symbols["next_frame"][:-1], 16), x)
    wanted = Image.new("RGB", (320, 240))
    wanted.paste(art("spectrum/title.png"), (32, 24))
    wanted.paste(caption("  Every byte packed by inkblit"), (32, 200))
    left = x // 8 % 2 * 16
    moth = art("spectrum/moth.png").crop((left, 0, left + 16, 16)).getchannel("A")
    inks, papers = cell_colors(inkblit, folder / "moth.tap", (x, 64, x + 16, 80))
    assert all(ink != paper for ink, paper in zip(inks.getdata(), papers.getdata()))
    wanted.paste(papers, (32 + x, 88), moth.filter(ImageFilter.MaxFilter(3)))
    wanted.paste(inks, (32 + x, 88), moth)
    assert_same(shown, wanted, 3)


def a_picture_alone_waits_for_a_key(inkblit, folder):
    run(inkblit, "convert", EXAMPLES / "spectrum/title.png", "--loader",
        "--loader-border", "2", "-o", "title.tap", folder=folder)
    wanted = Image.new("RGB", (320, 240), (215, 0, 0))
    wanted.paste(art("spectrum/title.png"), (32, 24))
    assert_same(fuse(folder / "title.tap", 65535, 0), wanted, 3)


if __name__ == "__main__":
    for test in (the_hero_walks_through_the_level, the_moth_crosses_the_loading_screen,
                 a_picture_alone_waits_for_a_key):
        with tempfile.TemporaryDirectory() as scratch:
            test(Path(sys.argv[1]).resolve(), Path(scratch))
        print(test.__name__.replace("_", " "))
