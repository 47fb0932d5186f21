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


def orient(texels, flip):
    def turn(grid):
        grid = grid.swapaxes(0, 1) if flip & 4 else grid
        return grid[::-1 if flip & 2 else 1, ::-1 if flip & 1 else 1]
    return texels.each(turn)


def resize(texels, width, height):
    def shown(n, m):
        return (2 * np.arange(m or n) + 1) * n // (2 * (m or n))
    return texels.at(*np.meshgrid(shown(texels.size[0], width), shown(texels.size[1], height)))


def sprite(picture, frame, paint, bank=0, flip=0):
    return resize(orient(orient(cut(picture, frame, bank), flip), paint.flip),
                  paint.width, paint.height)


@dataclass(eq=False)
class Tilemap:
    sheet: object
    tile_width: int
    tile_height: int
    cells: np.ndarray  # [row][column][tile, bank, flip]
    flags: np.ndarray
    wrap_x: bool = False
    wrap_y: bool = False

    def picture(self, paint):
        rows = [[self.cell(*cell, flags, paint) for cell, flags in zip(*row)]
                for row in zip(self.cells.tolist(), self.flags.tolist())]
        return Texels(*(np.vstack([np.hstack([getattr(cell, part) for cell in row])
                                   for row in rows]) for part in ("stored", "present", "banks")))

    def cell(self, tile, bank, flip, flags, paint):
        width, height = self.tile_width, self.tile_height
        wanted, tiles = paint.effects.get("with_flags", 0), paint.effects.get("tiles", ())
        picked = flags & wanted == wanted and not flags & paint.effects.get("without_flags", 0)
        tile = tiles[tile] if tile < len(tiles) else tile
        row, column = divmod(tile, self.sheet.pixels.shape[1] // width)
        texels = cut(self.sheet, (column * width, row * height, width, height), bank)
        texels.present &= picked
        return resize(orient(orient(texels, flip), paint.flip),
                      paint.width or width, paint.height or height)


def fixed(value):
    return np.rint(np.asarray(value) * ONE).astype(np.int64)


def is_transformed(paint):
    return bool(paint.angle or paint.matrix or paint.zoom or any(paint.offset))


def linear_part(paint):
    quarters, rest = divmod(paint.angle, 90)
    cos, sin = math.cos(math.radians(rest)), math.sin(math.radians(rest))
    for _ in range(int(quarters) % 4):
        cos, sin = -sin, cos
    a, b, _, d, e, _ = paint.matrix or (1, 0, 0, 0, 1, 0)
    return np.array([[a, b], [d, e]]) @ [[cos, -sin], [sin, cos]] @ np.diag(paint.zoom or (1, 1))


def in_mosaic(xs, ys, paint):
    side = paint.mosaic or 1
    return xs - xs % side, ys - ys % side


def by_line(values, ys, otherwise):
    """The entry of each pixel's line."""
    table = np.array([*values, otherwise])
    return table[np.where((0 <= ys) & (ys < len(values)), ys, -1)]


def sample(texels, x, y, xs, ys, paint, column_width=1):
    """What the pixels `xs`, `ys` show of a picture that is drawn at x, y."""
    xs, ys = in_mosaic(xs, ys, paint)
    pivot = np.array(paint.pivot or ((0, 0) if paint.matrix else np.array(texels.size) / 2))
    anchor = np.array([x, y]) + paint.offset + pivot
    origin = np.fmod(np.floor(anchor), 4096).astype(np.int64)
    anchor = anchor + (paint.matrix[2::3] if paint.matrix else 0)
    (a, b), (d, e) = linear_part(paint)
    shows = np.full(xs.shape, a * e != b * d)
    inverse = np.array([[e, -b], [-d, a]]) / (a * e - b * d or 1)
    shows &= abs(inverse).max() <= 4096
    scroll = by_line(paint.effects.get("line_scroll", ()), ys, (0, 0))
    if "line_transforms" in paint.effects:
        line = by_line(paint.effects["line_transforms"], ys, (0, 0, 0, 0))
        shows &= line[..., 2:].any(-1)
        point = line[..., :2] + (xs[..., None] + 0.5) * line[..., 2:] + scroll
        uv = fixed(pivot) + fixed((point - anchor) @ inverse.T)
    else:
        steps = np.stack([xs, ys], -1) + scroll - origin
        uv = fixed(pivot) + fixed(inverse @ (origin + 0.5 - anchor)) + steps @ fixed(inverse).T
    u, v = np.moveaxis((uv + NUDGE) // ONE, -1, 0)
    if "column_scroll" in paint.effects:
        offsets = np.array(paint.effects["column_scroll"])
        column = u % texels.size[0] // (paint.effects.get("column_width") or column_width)
        v = v + offsets[column % len(offsets)]
    found = texels.at(u, v, paint.wrap_x, paint.wrap_y)
    found.present &= shows
    return found
