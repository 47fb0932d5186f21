"""Random pictures and paints for the model, and their twins in the library."""

import dataclasses
import random

import inkblit
import numpy as np
from model.color import Paint, Palette, Picture
from model.place import Tilemap

WIDTH, HEIGHT = 41, 27
TRUE_COLOR = ("rgba32", "bgra32", "rgbx32", "bgrx32")


class Dice(random.Random):
    """Colours and indices come from small sets, so that keys, swaps and stencils match some."""

    def __init__(self, seed):
        super().__init__(seed)
        self.arrays = np.random.RandomState(self.getrandbits(32))
        self.favourites = [self.any_rgb() for _ in range(6)]

    def one_in(self, count):
        return self.randrange(count) == 0

    def some(self, make, most, least=1):
        return [make() for _ in range(self.randint(least, most))]

    def fields(self, rarity, **makers):
        return {name: make() for name, make in makers.items() if self.one_in(rarity)}

    def byte(self):
        return self.choice([0, 127, 128, 255]) if self.one_in(4) else self.randrange(256)

    def index(self):
        return self.randrange(256 if self.one_in(8) else 12)

    def any_rgb(self):
        return self.byte(), self.byte(), self.byte()

    def rgb(self):
        return self.choice(self.favourites) if self.one_in(2) else self.any_rgb()

    def rgba(self):
        return *self.rgb(), self.byte() if self.one_in(4) else 255

    def color(self):
        return self.index() if self.one_in(2) else self.rgb()

    def real(self, low, high):
        """One that a C float holds exactly, often on the edge or in the middle of a pixel."""
        steps = self.choice([1, 2, 1024])
        return self.randint(low * steps, high * steps) / steps

    def point(self):
        return self.randint(-8, WIDTH), self.randint(-8, HEIGHT)

    def rect(self):
        return *self.point(), self.randint(0, 30), self.randint(0, 24)

    def vertex(self):
        return self.real(-8, WIDTH + 8), self.real(-8, HEIGHT + 8)

    def palette(self):
        count = self.choice([12, 16, 40, 256])
        colors = [self.rgba() for _ in range(count - 1)] + [(*self.rgb(), 255)]

        def cycle():
            return self.randrange(6), self.randint(2, 6), self.choice([-3, -1, 1, 2])

        reserved = tuple(self.sample(range(11), self.choice([0, 3])))
        return Palette(np.array(colors), reserved, tuple(self.some(cycle, 2, least=0)))

    def picture(self, format, width, height, palette=None):
        if format == "index8":
            values = [self.index() for _ in range(24)]
        else:
            first = 2 if format == "grey_alpha" else 0
            values = [self.rgba()[first:] for _ in range(24)]
        chosen = self.arrays.randint(24, size=(height, width))
        return Picture(format, np.array(values, np.uint8)[chosen], palette)

    def source(self, target, width=None, height=None):
        size = width or self.randint(1, 20), height or self.randint(1, 20)
        if self.one_in(3):
            return self.picture(self.choice([*TRUE_COLOR, "grey_alpha"]), *size)
        return self.picture("index8", *size, self.choice([None, target.palette, self.palette()]))

    def frame(self, source):
        height, width = source.pixels.shape[:2]
        x, y = self.randint(-2, width - 1), self.randint(-2, height - 1)
        return x, y, self.randint(1, width + 2), self.randint(1, height + 2)

    def tilemap(self, target):
        width, height = self.choice([(8, 8), (4, 4), (5, 3), (16, 16)])
        shape = self.randint(1, 5), self.randint(1, 5)
        cells = self.arrays.randint([7, self.choice([1, 9]), 8], size=(*shape, 3))
        flags = self.arrays.randint(4, size=shape)
        sheet = self.source(target, 3 * width, 2 * height)
        return Tilemap(sheet, width, height, cells, flags, self.one_in(4), self.one_in(4))

    def shading(self, target):
        """The eight steps."""
        fields = self.fields(
            6,
            key=self.color,
            keys=lambda: self.some(self.index, 4),
            swaps=lambda: self.some(lambda: (self.color(), self.color()), 5),
            bank=lambda: self.randint(-4, 300),
            palette=self.palette,
            tick=lambda: self.randrange(50),
            ramp=lambda: (self.choice([None, self.color()]), self.color()),
            flash=self.color,
            light=self.color,
            opacity=self.byte,
            blend=lambda: self.choice(["add", "subtract", "multiply"]),
        )
        if target.indexed and self.one_in(12):
            fields["blend_table"] = self.arrays.randint(256, size=(256, 256), dtype=np.uint8)
        return fields

    def masks(self, target):
        def stencil():
            own = target.indexed and self.one_in(2)
            return target if own else self.picture("index8", WIDTH - 5, HEIGHT + 5)

        fields = self.fields(
            6, pattern=lambda: self.randbytes(8), stencil=stencil, mosaic=lambda: self.randint(1, 5)
        )
        if "pattern" in fields:
            fields |= self.fields(2, pattern_color=self.color)
        if "stencil" in fields:
            fields |= self.fields(
                2, stencil_indices=lambda: self.some(self.index, 6), stencil_inverted=lambda: True
            )
        return fields

    def stamps(self, shared_bright):
        color = (lambda: self.randrange(16)) if shared_bright else self.color
        roles = ["ink", "paper", "tone", "xor", "exempt"]
        return self.fields(
            2, role=lambda: self.choice(roles), ink=color, paper=color, blink=lambda: self.one_in(2)
        )

    def placing(self):
        def side():
            return self.randint(1, 24)

        return self.fields(4, flip=lambda: self.randrange(8), width=side, height=side)

    def transform(self):
        def pair(low, high):
            return lambda: (self.real(low, high), self.real(low, high))

        return self.fields(
            4,
            pivot=pair(-4, 16),
            zoom=pair(-3, 3),
            angle=lambda: self.choice([90, 180, -90, 45, self.real(-400, 400)]),
            matrix=lambda: tuple(self.real(-2, 2) for _ in range(6)),
            offset=pair(-2, 2),
            wrap_x=lambda: True,
            wrap_y=lambda: True,
        )

    def effects(self, is_map):
        count = self.choice([HEIGHT, HEIGHT - 6])

        def lines(make):
            return lambda: [make() for _ in range(count)]

        effects = self.fields(
            3,
            line_scroll=lines(lambda: (self.randint(-5, 5), self.randint(-5, 5))),
            line_transforms=lines(lambda: (*self.vertex(), self.real(-1, 2), self.real(-1, 1))),
            line_lights=lines(lambda: self.choice([None, 3, *self.favourites[:2]])),
            column_scroll=lambda: self.some(lambda: self.randint(-6, 6), 5),
            column_width=lambda: self.randint(1, 6),
        )
        if is_map:
            effects |= self.fields(
                3,
                tiles=lambda: self.some(lambda: self.randrange(7), 6),
                with_flags=lambda: 1,
                without_flags=lambda: 2,
            )
        return effects


class Twins:
    """Makes the library's object for each of the model's, once."""

    def __init__(self):
        self.made = {}

    def __call__(self, thing):
        make = {Palette: self.palette, Picture: self.surface, Tilemap: self.tilemap}
        if isinstance(thing, Paint):
            return self.paint(thing)
        if type(thing) not in make:
            return thing
        if thing not in self.made:
            self.made[thing] = make[type(thing)](thing)
        return self.made[thing]

    def palette(self, model):
        palette = inkblit.Palette(model.colors.tolist())
        for index in model.reserved:
            palette.reserve(index)
        palette.cycles = model.cycles
        return palette

    def surface(self, model):
        return inkblit.Surface.wrap(model.pixels.copy(), model.format, self(model.palette))

    def tilemap(self, model):
        tiles = inkblit.Tileset(self(model.sheet), model.tile_width, model.tile_height)
        tilemap = inkblit.Tilemap(tiles, model.cells, wrap_x=model.wrap_x, wrap_y=model.wrap_y)
        for (row, column), flags in np.ndenumerate(model.flags):
            tilemap.set_flags(column, row, flags)
        return tilemap

    def paint(self, model):
        fields = {each.name: self(getattr(model, each.name)) for each in dataclasses.fields(model)}
        fields["offset_x"], fields["offset_y"] = fields.pop("offset")
        fields["blink"] = {None: "keep", True: "on", False: "off"}[model.blink]
        fields["effects"] = model.effects or None
        return inkblit.Paint(**fields)
