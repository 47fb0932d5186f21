"""Lets go of related objects in every order, and uses what is left. test_memory.py runs it.

A family is a list of (object, use). Whatever else has gone, each use gives what it gave at first.
"""

import gc
import itertools
import sys
from pathlib import Path

import inkblit
import numpy as np
import pygame

ART = Path(__file__).resolve().parents[2] / "examples/tutorial"
RAMP = np.arange(64, dtype=np.uint8).reshape(8, 8)


def drawn(source, paint=None):
    canvas = inkblit.Canvas(16, 16)
    canvas.draw(source, 0, 0, paint)
    return canvas.target.tobytes()


def shown(canvas):
    canvas.fill_rect(1, 1, 2, 2, "#804020", ink=3)
    return canvas.present(clash=canvas.cells is not None).tobytes()


def painted(paint):
    return drawn(RAMP, paint)


def canvas_on_an_array():
    array, palette = RAMP.copy(), inkblit.Palette("vga")
    surface = inkblit.Surface.wrap(array, palette=palette)
    part = surface.part((1, 1, 6, 6))
    canvas = inkblit.Canvas(
        target=part, cells=inkblit.Cells(6, 6), table_bits=4, table=palette.inverse_table(4)
    )
    shown(canvas)
    return [
        (palette, list),
        (surface, drawn),
        (canvas, shown),
        (canvas.cells.mask, inkblit.Surface.tobytes),
    ]


def views_of_a_canvas():
    canvas = inkblit.Canvas(8, 8, palette="vga", fill=9)
    target = canvas.target
    return [
        (np.asarray(target)[2:], np.sum),
        (target.pixels, bytes),
        (target.to_pillow(), lambda image: image.tobytes()),
        (target.to_pygame(), drawn),
    ]


def palette_that_was_replaced():
    surface = inkblit.load(ART / "tiles.png")
    old = surface.palette
    surface.palette = inkblit.Palette("zx")
    return [(old, list), (surface, drawn), (surface.palette, list)]


def canvas_on_pygame():
    surface = pygame.Surface((8, 8), depth=32)
    canvas = inkblit.Canvas(target=surface)
    shown(canvas)
    return [(surface, drawn), (canvas, shown), (canvas.target, drawn)]


def tiles():
    sheet = inkblit.Surface.wrap(RAMP.copy(), palette="vga")
    tileset = inkblit.Tileset(sheet, 4)
    return [(sheet, drawn), (tileset, len), (inkblit.Tilemap(tileset, [[1, 2], [3, 0]]), drawn)]


def paints():
    line_paints = [inkblit.Paint(palette="zx", swaps={1: 2})] * 4
    stencil, scroll = RAMP % 3, np.ones((4, 2), np.int32)
    paint = inkblit.Paint(
        palette="vga",
        stencil=stencil,
        pattern=bytearray(b"\xf7" * 8),
        effects={"line_paints": line_paints, "line_scroll": scroll},
    )
    line_paints.clear()
    return [(paint, painted), (stencil, np.sum), (scroll, np.sum)]


def tiled():
    level = inkblit.Tiled(ART / "level.tmx")
    tile = level.find_object("flag").tile
    return [
        (level.layer("things"), lambda layer: repr(layer.objects)),
        (tile.image, drawn),
        (tile, lambda tile: repr(tile.tileset)),
        (tile.tileset.palette, list),
    ]


def sprites():
    hero = inkblit.Aseprite(ART / "hero.aseprite")
    frame, film = hero.frame_at("run"), inkblit.Animation()
    hero.show_layer(hero.info.layers[0].name, False)
    film.add(frame, 20)
    first = film[0]
    for _ in range(40):
        film.add(frame, 20)
    return [(hero.tag("run"), repr), (frame, drawn), (hero.info.palette, list), (first, drawn)]


def machines():
    graphics = inkblit.pack(inkblit.Surface.wrap(RAMP % 4, palette="vga"), "md")
    illegal = inkblit.check(inkblit.Surface.wrap(RAMP.copy(), palette="vga"), "zx")
    legal = inkblit.check(inkblit.Surface.wrap(RAMP % 2, palette="zx"), "zx")
    return [
        (graphics.part("tiles"), bytes),
        (graphics.info, repr),
        (legal.zx.data, bytes),
        (illegal.offences[0], lambda offence: (offence.message, offence.colors)),
    ]


class Garbage:
    """Is in a cycle, and uses its object while the collector is finalising that cycle."""

    def __init__(self, thing, use, results):
        self.thing, self.use, self.results, self.cycle = thing, use, results, self

    def __del__(self):
        self.results.append((self.use(self.thing), self.thing))


def let_go(family, order):
    members = dict(enumerate(family()))
    expected = {number: use(thing) for number, (thing, use) in members.items()}
    for gone in order:
        del members[gone]
        assert all(use(thing) == expected[number] for number, (thing, use) in members.items())


def collect(family, order):
    members, results = family(), []
    uses = [members[number][1] for number in order]
    expected = [members[number][1](members[number][0]) for number in order]
    for number in order:
        Garbage(*members[number], results)
    del members
    gc.collect()
    assert [result for result, _ in results] == expected
    # The finalisers have brought them back to life.
    assert [use(thing) for use, (_, thing) in zip(uses, results)] == expected


FAMILIES = [
    canvas_on_an_array,
    views_of_a_canvas,
    palette_that_was_replaced,
    canvas_on_pygame,
    tiles,
    paints,
    tiled,
    sprites,
    machines,
]

if __name__ == "__main__":
    pygame.display.init()
    gc.disable()
    gc.freeze()
    for family in FAMILIES:
        for order in itertools.permutations(range(len(family()))):
            let_go(family, order)
            collect(family, order)
    # These are left for the interpreter's own end.
    left = [family() for family in FAMILIES]
    left.append(left)
    sys.stdout.write("survived")
