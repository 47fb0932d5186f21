"""The arithmetic, the eight steps, and the index that an indexed target stores."""

from dataclasses import dataclass, field, replace

import numpy as np

CHANNELS = {
    "rgba32": [0, 1, 2, 3],
    "rgbx32": [0, 1, 2, 3],
    "bgra32": [2, 1, 0, 3],
    "bgrx32": [2, 1, 0, 3],
    "grey_alpha": [0, 0, 0, 1],
}


def mix(a, b, t):
    return (a * (255 - t) + b * t + 127) // 255


def mul(a, b):
    return mix(0, a, b)


def luma(rgb):
    return (77 * rgb[..., 0] + 150 * rgb[..., 1] + 29 * rgb[..., 2] + 128) >> 8


def is_index(color):
    return isinstance(color, int)


@dataclass(eq=False)
class Palette:
    colors: np.ndarray  # [count][rgba]
    reserved: tuple = ()
    cycles: tuple = ()  # (first, count, period)

    def entries(self, tick=0, cycles=None):
        """All 256, with the cycles rotated."""
        table = np.tile([0, 0, 0, 255], (256, 1))
        table[: len(self.colors)] = self.colors
        for first, count, period in self.cycles if cycles is None else cycles:
            steps = tick // abs(period) * (1 if period > 0 else -1)
            span = slice(first, first + count)
            table[span] = np.roll(table[span], steps, axis=0)
        return table

    def matchable(self):
        return np.array(
            [
                index
                for index, color in enumerate(self.colors)
                if color[3] == 255 and index not in self.reserved
            ]
        )

    def distances(self, rgb):
        return ((rgb[..., None, :] - self.entries()[self.matchable(), :3]) ** 2).sum(-1)

    def nearest(self, rgb):
        return self.matchable()[self.distances(rgb).argmin(-1)]

    def inverse(self, rgb, bits):
        """The inverse table's entries for these colours."""
        shift = 8 - bits
        cell = rgb >> shift
        distances = self.distances((cell << shift) + (128 >> bits))
        inside = (self.entries()[self.matchable(), :3] >> shift == cell[..., None, :]).all(-1)
        return self.matchable()[np.where(inside, distances, distances + (1 << 20)).argmin(-1)]


@dataclass(eq=False)
class Picture:
    format: str
    pixels: np.ndarray  # [y][x], or [y][x][byte]
    palette: Palette = None

    @property
    def indexed(self):
        return self.format == "index8"

    def rgba(self, stored):
        colors = stored[..., CHANNELS[self.format]].astype(np.int64)
        if "x32" in self.format:
            colors[..., 3] = 255
        return colors


@dataclass
class Paint:
    key: object = None
    keys: tuple = ()
    swaps: tuple = ()
    bank: int = 0
    palette: Palette = None
    tick: int = 0
    ramp: tuple = None
    flash: object = None
    light: object = None
    opacity: int = 255
    blend: str = "over"
    blend_table: np.ndarray = None
    flip: int = 0
    width: int = 0
    height: int = 0
    pivot: tuple = None
    zoom: tuple = None
    angle: float = 0
    matrix: tuple = None
    offset: tuple = (0, 0)
    wrap_x: bool = False
    wrap_y: bool = False
    mosaic: int = 0
    effects: dict = field(default_factory=dict)
    pattern: bytes = None
    pattern_color: object = None
    stencil: Picture = None
    stencil_indices: tuple = ()
    stencil_inverted: bool = False
    outline: object = None
    role: str = "ink"
    ink: object = None
    paper: object = None
    blink: bool = None

    @property
    def ends(self):
        return self.ramp if self.flash is None else (self.flash, self.flash)

    @property
    def shades(self):
        return any(each is not None for each in (self.ramp, self.flash, self.light))

    @property
    def only_keys_and_bank(self):
        return (
            (self.key is None or is_index(self.key))
            and not self.swaps
            and not self.shades
            and self.palette is None
            and self.opacity == 255
            and self.blend == "over"
        )


@dataclass
class Shaded:
    """Texels after step 7."""

    rgb: np.ndarray
    coverage: np.ndarray
    index: np.ndarray  # after step 3; -1 for a true colour
    tone: np.ndarray  # the luma after step 4


def step_4_entries(palette, tick, target):
    if palette is None:
        return Palette(np.zeros((0, 4))).entries()
    cycles = palette.cycles
    if target.indexed and target.palette is not None:

        def shared(cycle):
            span = slice(cycle[0], cycle[0] + cycle[1])
            return (
                cycle in target.palette.cycles
                and (palette.entries()[span] == target.palette.entries()[span]).all()
            )

        cycles = [cycle for cycle in cycles if not shared(cycle)]
    return palette.entries(tick, cycles)


def stores_as_it_is(source, paint, target):
    """Whether no palette is consulted, even for alpha."""
    return target.indexed and source.indexed and not source.palette and paint.only_keys_and_bank


def shade(source, stored, banks, paint, target):
    """Steps 1 to 7, for texels as `source` stores them."""
    palette = paint.palette or source.palette or target.palette
    entries = step_4_entries(palette, paint.tick, target)
    if source.indexed:
        stored_index = stored.astype(np.int64)
        own = (source.palette.entries() if source.palette else entries)[stored_index]
    else:
        own = source.rgba(stored)
        stored_index = np.full(own.shape[:-1], -1)

    def matches(color):
        return stored_index == color if is_index(color) else (own[..., :3] == color).all(-1)

    dropped = np.isin(stored_index, paint.keys)
    if source.palette or not source.indexed:
        dropped |= own[..., 3] == 0
    if paint.key is not None:
        dropped |= matches(paint.key)

    index, color = stored_index.copy(), own.copy()
    for old, new in reversed(paint.swaps):
        index[matches(old)] = new if is_index(new) else -1
        if not is_index(new):
            color[matches(old), :3] = new

    index = np.where(index < 0, -1, (index + paint.bank + banks) % 256)
    color = np.where(index[..., None] < 0, color, entries[index])
    if stores_as_it_is(source, paint, target):
        color[..., 3] = 255
    rgb = color[..., :3]
    tone = luma(rgb)

    def named(color, unset=None):
        if is_index(color):
            return (target.palette.entries() if target.palette else entries)[color, :3]
        return np.array(unset if color is None else color)

    if ramp := paint.ends:
        rgb = mix(named(ramp[0], (0, 0, 0)), named(ramp[1], (255, 255, 255)), tone[..., None])
    if paint.light is not None:
        rgb = mul(rgb, named(paint.light))
    return Shaded(rgb, np.where(dropped, 0, mul(color[..., 3], paint.opacity)), index, tone)


def blended(s, d, blend):
    return {
        "over": s,
        "add": np.minimum(255, d + s),
        "subtract": np.maximum(0, d - s),
        "multiply": mul(d, s),
    }[blend]


def stored_colors(texels, paint, target):
    """Step 8 on a 32-bit target."""
    under = target.rgba(target.pixels)
    s, d, a, da = texels.rgb, under[..., :3], texels.coverage[..., None], under[..., 3:]
    b = mix(s, blended(s, d, paint.blend), da)
    ws, wd = a * 255, da * (255 - a)
    color = (b * ws + d * wd + (ws + wd) // 2) // np.maximum(ws + wd, 1)
    return np.concatenate([color, a + mul(da, 255 - a)], -1)[..., CHANNELS[target.format]]


def stored_indices(texels, source, paint, target, table_bits):
    """The table of "On an indexed target", from its last row up."""
    if paint.blend_table is not None:
        texels = replace(texels, coverage=np.full_like(texels.coverage, 255))
    blend = paint.blend if paint.blend_table is None else "over"
    solid = (texels.coverage == 255) & (blend == "over")
    if target.palette is None:
        result = np.where(solid & source.indexed & (not paint.shades), texels.index, -1)
    else:
        entries = target.palette.entries()
        d = entries[target.pixels, :3]
        result = target.palette.inverse(
            mix(d, blended(texels.rgb, d, blend), texels.coverage[..., None]), table_bits
        )
        there = entries[texels.index]
        keeps = (
            (texels.index >= 0)
            & (texels.index < len(target.palette.colors))
            & (there[..., 3] == 255)
            & (there[..., :3] == texels.rgb).all(-1)
        )
        exact = np.where(keeps, texels.index, target.palette.nearest(texels.rgb))
        result = np.where(solid & source.indexed, exact, result)
    dark, light = paint.ends or (None, None)
    if is_index(dark) and dark == light and paint.light is None:
        result = np.where(solid, dark, result)
    if stores_as_it_is(source, paint, target):
        result = texels.index
    return result if paint.blend_table is None else paint.blend_table[result, target.pixels]
