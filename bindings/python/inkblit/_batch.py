"""Sprites and map cells in bulk, from arrays and lists."""

from __future__ import annotations

import functools
import importlib
from typing import TYPE_CHECKING, Any

from . import c
from ._kinds.arrays import Packed
from ._objects import address_of
from ._surface import Surface

if TYPE_CHECKING:
    from ._hints import Items

# The layouts of ink_sprite and ink_map_cell, which are frozen.
SPRITE = [
    ("x", "i4"),
    ("y", "i4"),
    ("frame", "i4", (4,)),
    ("paint", "u4"),
    ("bank", "i2"),
    ("flip", "u2"),
]
MAP_CELL = [("tile", "u2"), ("bank", "u1"), ("flip", "u1")]


@functools.cache
def sprite_type() -> Any:
    return importlib.import_module("numpy").dtype(SPRITE)


def records(layout: object, shape: object, **fields: Any) -> Any:
    """NumPy would round a float, and wrap a number that is too large, without a word."""
    numpy = importlib.import_module("numpy")
    array = numpy.zeros(shape, layout)
    for name, given in fields.items():
        values = numpy.asarray(given)
        if values.dtype.kind not in "iu":
            raise TypeError(f"{name}: expected integers, not {values.dtype}: use astype(int)")
        array[name] = values
        if (array[name] != values).any():
            raise ValueError(f"{name}: a number does not fit in {array[name].dtype}")
    return array


def sprite_array(count: int, frame: Items[Any]) -> Any:
    """A NumPy array with the fields x, y, frame, paint, bank and flip, which is drawn in place.

    `frame` is one (x, y, width, height) for all the sprites, or one for each.
    """
    return records(sprite_type(), count, frame=frame)


def batch(sprites: Any, frame: Any, sheet: Surface) -> object:
    """The sprites as C takes them, with a frame for each that has none."""
    dtype = getattr(sprites, "dtype", None)
    if dtype is not None and dtype.names:
        if dtype != sprite_type() or frame is not None:
            raise ValueError("records must come from sprite_array, and have their own frames")
        packed = Packed(sprites)
        in_place = packed.view.c_contiguous and address_of(packed.view) % 4 == 0
        return packed if in_place else Packed(sprites.copy())
    frame = (0, 0, *sheet.size) if frame is None else frame
    if dtype is not None:
        if sprites.shape[1:] != (2,):
            raise ValueError(f"positions have the shape (count, 2), not {sprites.shape}")
        return Packed(
            records(sprite_type(), len(sprites), x=sprites[:, 0], y=sprites[:, 1], frame=frame)
        )
    sprites = list(sprites)
    frames = frame if not len(frame) or hasattr(frame[0], "__len__") else [frame] * len(sprites)
    if len(frames) != len(sprites):
        raise ValueError(f"there are {len(sprites)} sprites but {len(frames)} frames")
    return [
        sprite if len(sprite) > 2 and sprite[2] is not None else (*sprite[:2], own, *sprite[3:])
        for sprite, own in zip(sprites, frames)
    ]


def map_cell(cell: Any) -> object:
    if hasattr(cell, "__len__"):
        return cell
    return (c.INK_NO_TILE if cell is None or cell == -1 else cell,)


def map_cells(rows: Any) -> object:
    if getattr(rows, "ndim", 0) == 2 and rows.dtype.kind in "iu":
        tiles = rows.astype("i8")
        tiles[tiles == -1] = c.INK_NO_TILE
        return Packed(records(MAP_CELL, rows.shape, tile=tiles))
    return [map_cell(cell) for row in rows for cell in row]
