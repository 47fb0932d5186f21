"""Placing and transforms: which texel each pixel shows."""

import math
from dataclasses import dataclass

import numpy as np

ONE = 1 << 24
NUDGE = ONE >> 11


@dataclass
class Texels:
    """A grid of texels, with what belongs to each."""

    stored: np.ndarray
    present: np.ndarray
    banks: np.ndarray

    def each(self, change):
        return Texels(change(self.stored), change(self.present), change(self.banks))

    @property
    def size(self):
        return self.present.shape[::-1]

    def at(self, u, v, wrap_x=False, wrap_y=False):
        width, height = self.size
        found = self.each(lambda grid: grid[v % height, u % width])
        found.present &= (wrap_x | (0 <= u) & (u < width)) & (wrap_y | (0 <= v) & (v < height))
        return found


def cut(picture, frame=None, bank=0):
    height, width = picture.pixels.shape[:2]
    whole = Texels(picture.pixels, np.full((height, width), True), np.full((height, width), bank))
    x, y, width, height = frame or (0, 0, width, height)
    return whole.at(*np.meshgrid(x + np.arange(width), y + np.arange(height)))


def orient(texels, *flips):
    for flip in flips:
        texels = texels.each(lambda grid: grid.swapaxes(0, 1) if flip & 4 else grid)
        texels = texels.each(lambda grid: grid[:: -1 if flip & 2 else 1, :: -1 if flip & 1 else 1])
    return texels


def resize(texels, width, height):
    def shown(n, m):
        return (2 * np.arange(m) + 1) * n // (2 * m)

    return texels.at(*np.meshgrid(shown(texels.size[0], width), shown(texels.size[1], height)))


@dataclass
class Layer:
    """A frame or a whole map, ready to be sampled."""

    texels: Texels
    flips: tuple = ()  # still to be applied
    texel_size: tuple = (1, 1)  # in pixels
    column_width: int = 1


def is_plain(paint):
    moves = paint.angle or paint.matrix or paint.zoom or any(paint.offset)
    warps = paint.effects.keys() & {"line_transforms", "column_scroll"}
    return not (moves or warps or paint.mosaic > 1)


def sprite(picture, frame, paint, bank=0, flip=0):
    texels = cut(picture, frame, bank)
    oriented = orient(texels, flip, paint.flip)
    size = paint.width or oriented.size[0], paint.height or oriented.size[1]
    if is_plain(paint):
        return Layer(resize(oriented, *size))
    return Layer(texels, (flip, paint.flip), np.divide(size, oriented.size))


@dataclass(eq=False)
class Tilemap:
    sheet: object
    tile_width: int
    tile_height: int
    cells: np.ndarray  # [row][column][tile, bank, flip]
    flags: np.ndarray
    wrap_x: bool = False
    wrap_y: bool = False

    def layer(self, paint):
        own = self.tile_width, self.tile_height
        drawn = paint.width or self.tile_width, paint.height or self.tile_height
        size = drawn if is_plain(paint) else own
        rows = [
            [resize(self.cell(*cell, flags, paint), *size) for cell, flags in zip(*row)]
            for row in zip(self.cells.tolist(), self.flags.tolist())
        ]
        texels = Texels(
            *(
                np.vstack([np.hstack([getattr(cell, part) for cell in row]) for row in rows])
                for part in ("stored", "present", "banks")
            )
        )
        return Layer(texels, (), np.divide(drawn, size), self.tile_width)

    def cell(self, tile, bank, flip, flags, paint):
        width, height = self.tile_width, self.tile_height
        wanted, tiles = paint.effects.get("with_flags", 0), paint.effects.get("tiles", ())
        picked = flags & wanted == wanted and not flags & paint.effects.get("without_flags", 0)
        tile = tiles[tile] if tile < len(tiles) else tile
        row, column = divmod(tile, self.sheet.pixels.shape[1] // width)
        texels = cut(self.sheet, (column * width, row * height, width, height), bank)
        texels.present &= picked
        return orient(texels, flip, paint.flip)


def fixed(value):
    return np.rint(np.asarray(value) * ONE).astype(np.int64)


def linear_part(paint):
    quarters, rest = divmod(paint.angle, 90)
    cos, sin = math.cos(math.radians(rest)), math.sin(math.radians(rest))
    for _ in range(int(quarters) % 4):
        cos, sin = -sin, cos
    a, b, _, d, e, _ = paint.matrix or (1, 0, 0, 0, 1, 0)
    return np.array([[a, b], [d, e]]) @ [[cos, -sin], [sin, cos]] @ np.diag(paint.zoom or (1, 1))


def in_mosaic(xs, ys, paint):
    side = paint.mosaic or 1
    return xs - np.fmod(xs, side), ys - np.fmod(ys, side)


def by_line(values, ys, otherwise):
    """The entry of each pixel's line."""
    table = np.array([*values, otherwise])
    return table[np.where((0 <= ys) & (ys < len(values)), ys, -1)]


def sample(layer, x, y, xs, ys, paint):
    """What the pixels `xs`, `ys` show of a layer that is drawn at x, y."""
    xs, ys = in_mosaic(xs, ys, paint)
    size = orient(layer.texels, *layer.flips).size
    centre = np.multiply(size, layer.texel_size) / 2
    pivot = np.array(paint.pivot or ((0, 0) if paint.matrix else centre))
    anchor = np.array([x, y]) + paint.offset + pivot + (paint.matrix[2::3] if paint.matrix else 0)
    origin = np.fmod(np.floor(anchor), 4096).astype(np.int64)
    # The size is one more zoom, so a transform samples the texels only once.
    (a, b), (d, e) = linear_part(paint) @ np.diag(layer.texel_size)
    pivot = pivot / layer.texel_size
    determinant, adjugate = a * e - b * d, np.array([[e, -b], [-d, a]])
    shows = np.full(xs.shape, 0 < abs(adjugate).max() <= 4096 * abs(determinant))
    inverse = adjugate / (determinant if shows.all() else 1)
    scroll = by_line(paint.effects.get("line_scroll", ()), ys, (0, 0))
    if "line_transforms" in paint.effects:
        line = by_line(paint.effects["line_transforms"], ys, (0, 0, 0, 0))
        shows &= line[..., 2:].any(-1)
        point = line[..., :2] + (xs[..., None] + 0.5) * line[..., 2:] + scroll
        uv = fixed(pivot) + fixed((point - anchor) @ inverse.T)
    else:
        steps = np.stack([xs, ys], -1) + scroll - origin
        uv = fixed(pivot) + fixed(inverse @ (origin + 0.5 - anchor)) + steps @ fixed(inverse).T
    found = texels_at(layer, size, *np.moveaxis((uv + NUDGE) // ONE, -1, 0), paint)
    found.present &= shows
    return found


def texels_at(layer, size, u, v, paint):
    """The columns that scroll are the source's own, before any flip."""
    wraps = paint.wrap_x, paint.wrap_y
    for flip in reversed(layer.flips):
        u, v = size[0] - 1 - u if flip & 1 else u, size[1] - 1 - v if flip & 2 else v
        if flip & 4:
            u, v, size, wraps = v, u, size[::-1], wraps[::-1]
    if "column_scroll" in paint.effects:
        offsets = np.array(paint.effects["column_scroll"])
        column = u % size[0] // (paint.effects.get("column_width") or layer.column_width)
        v = v + offsets[column % len(offsets)]
    return layer.texels.at(u, v, *wraps)
