"""Batches of sprites, from arrays and lists."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from ._surface import Surface

if TYPE_CHECKING:
    from ._hints import Items

# The layout of ink_sprite.
SPRITE = [("x", "i4"), ("y", "i4"), ("frame", "i4", (4,)), ("paint", "u4"), ("bank", "i2"),
          ("flip", "u2")]


def sprite_array(count: int, frame: Items[Any]) -> Any:
    """A NumPy array with the fields x, y, frame, paint, bank and flip. Drawing it copies nothing."""
    sprites = importlib.import_module("numpy").zeros(count, SPRITE)
    sprites["frame"] = frame
    return sprites


def from_positions(positions: Any, frame: Any) -> Any:
    if positions.ndim != 2 or positions.shape[1] != 2 or positions.dtype.kind not in "iu":
        raise ValueError("positions are integers of shape (count, 2): use astype(int) for floats")
    sprites = sprite_array(len(positions), frame)
    # Those past 32 bits would wrap round onto the target.
    sprites["x"], sprites["y"] = positions.T
    if (sprites["x"] != positions[:, 0]).any() or (sprites["y"] != positions[:, 1]).any():
        raise ValueError("a position does not fit in 32 bits")
    return sprites


def batch(sprites: Any, frame: Any, sheet: Surface) -> Any:
    """The sprites as C takes them, with a frame for each that has none."""
    dtype = getattr(sprites, "dtype", None)
    if dtype is not None and dtype.names:
        if dtype != SPRITE or frame is not None:
            raise ValueError("records must come from sprite_array, and have their own frames")
        return sprites if sprites.flags.c_contiguous else sprites.copy()
    frame = (0, 0, *sheet.size) if frame is None else frame
    if dtype is not None:
        return from_positions(sprites, frame)
    sprites = list(sprites)
    frames = frame if not len(frame) or hasattr(frame[0], "__len__") else [frame] * len(sprites)
    if len(frames) != len(sprites):
        raise ValueError(f"there are {len(sprites)} sprites but {len(frames)} frames")
    return [sprite if len(sprite) > 2 and sprite[2] is not None else (*sprite[:2], own, *sprite[3:])
            for sprite, own in zip(sprites, frames)]
