"""Palettes."""

from __future__ import annotations

import ctypes
import itertools
import os
from typing import TYPE_CHECKING, Any, Iterator, Sequence

from . import _calls as calls
from . import c
from ._call import warn_the_caller
from ._files import Saveable, read
from ._objects import Object, Owner, position
from .types import Cycle, LoadOptions, Rgba

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Color, PaletteLike, Source


class Palette(Saveable, handle="ink_palette"):
    """Up to 256 colours. Whatever is given a palette shares it, so an edit shows everywhere."""

    _save = calls.ink_palette_save

    def __init__(self, colors: PaletteLike) -> None:
        """From a built-in name such as "vga", a file, a list of colours, or a palette to copy."""
        if isinstance(colors, str) and not os.path.splitext(colors)[1]:
            self._become(calls.ink_palette_builtin(colors, {}))
        elif isinstance(colors, (str, os.PathLike)):
            self._become(self.load(colors))
        elif isinstance(colors, Palette):
            self._become(calls.ink_palette_create({"copy": colors}))
        elif len(colors):  # type: ignore[arg-type]
            self._become(calls.ink_palette_create({"colors": colors}))
        else:
            raise ValueError("a palette needs at least one colour")

    @classmethod
    def _coerce(cls, value: Any, const: bool) -> Palette:
        return Palette(value)

    @classmethod
    def _borrow(cls, pointer: Any, owner: Owner, readonly: bool) -> Palette:
        # The owner may swap its palette for another. A tiny surface holds a share that lasts.
        lent = cls._wrap(pointer, owner)
        holder = calls.ink_surface_create({"width": 1, "height": 1, "palette": lent})
        return cls._wrap(pointer, holder._owner, readonly)

    @staticmethod
    def load(source: Source, **options: Unpack[LoadOptions]) -> Palette:
        """Loads a palette file, or the palette of a picture."""
        return read(calls.ink_palette_load, source, options)

    @staticmethod
    def names() -> list[str]:
        """The built-in palettes."""
        return list(
            itertools.takewhile(bool, map(calls.ink_palette_builtin_name, itertools.count()))
        )

    def __len__(self) -> int:
        return calls.ink_palette_count(self)

    def __getitem__(self, index: int) -> Rgba:
        entry = calls.ink_palette_colors(self)[position(index, self)]
        return Rgba(entry.r, entry.g, entry.b, entry.a)

    def __iter__(self) -> Iterator[Rgba]:
        return (self[index] for index in range(len(self)))

    def __setitem__(self, index: int, color: Color) -> None:
        """Setting an entry past the end makes the palette longer."""
        calls.ink_palette_set(self, position(index, self) if index < 0 else index, [color])

    def __repr__(self) -> str:
        return f"<Palette of {len(self)} colours>"

    def reserve(self, first: int, count: int = 1, reserved: bool = True) -> None:
        """Colour matching never picks a reserved entry."""
        calls.ink_palette_reserve(self, first, count, reserved)

    @property
    def cycles(self) -> Sequence[tuple[int, int, int]]:
        """The ranges that rotate with the tick, each (first, count, period)."""
        count = ctypes.c_size_t()
        cycles = calls.ink_palette_cycles(self, count)
        return [Cycle(each.first, each.count, each.period) for each in cycles[: count.value]]

    @cycles.setter
    def cycles(self, cycles: Sequence[tuple[int, int, int]]) -> None:
        calls.ink_palette_set_cycles(self, cycles)

    def nearest(self, color: Color) -> int | None:
        """The closest entry that is opaque and not reserved."""
        index = calls.ink_palette_nearest(self, color)
        return index if index >= 0 else None

    def inverse_table(self, bits: int = 6) -> bytearray:
        """The nearest entry for each colour, laid out [r][g][b], for a canvas's `table`."""
        if bits not in (4, 5, 6, 8):
            raise ValueError(f"bits is 4, 5, 6 or 8, not {bits}")
        table = bytearray(c.INK_INVERSE_TABLE_BYTES(bits))
        calls.ink_palette_inverse_table(self, bits, ctypes.c_uint8.from_buffer(table))
        return table

    def _changed(self, call: Any, *arguments: object) -> Palette:
        result = Palette(self)
        call(result, self, *arguments)
        return result

    def brightened(self, amount: int) -> Palette:
        """A copy that is `amount` 255ths of the way to white."""
        return self._changed(calls.ink_palette_brighten, amount)

    def multiplied(self, color: Color) -> Palette:
        return self._changed(calls.ink_palette_multiply, color)

    def added(self, color: Color) -> Palette:
        return self._changed(calls.ink_palette_add, color)

    def mixed(self, other: PaletteLike, amount: int) -> Palette:
        """A copy that is `amount` 255ths of the way to another palette."""
        return self._changed(calls.ink_palette_mix, other, amount)

    def rotated(self, tick: int) -> Palette:
        """A copy with its cycles as presenting shows them at this tick."""
        return self._changed(calls.ink_palette_rotate, tick)


class PaletteBuilder(Object, handle="ink_palette_builder"):
    """The native half of build_palette."""


def build_palette(*assets: object, locked: PaletteLike | None = None, colors: int = 256) -> Palette:
    """A screen's palette, from its pictures, fonts, sprites, atlases, Tiled maps and colours."""
    adders = {
        "ink_font": calls.ink_palette_builder_add_font,
        "ink_aseprite": calls.ink_palette_builder_add_aseprite,
        "ink_atlas": calls.ink_palette_builder_add_atlas,
        "ink_tiled": calls.ink_palette_builder_add_tiled,
    }
    messages: list[str] = []
    builder = calls.ink_palette_builder_create(
        {"locked": locked, "colors": colors, "warn": messages.append}
    )
    for asset in assets:
        plain = (
            calls.ink_palette_builder_add_color
            if isinstance(asset, (str, tuple))
            else calls.ink_palette_builder_add
        )
        known = (add for name, add in adders.items() if isinstance(asset, Object._classes[name]))
        next(known, plain)(builder, asset)
    palette = calls.ink_palette_build(builder)
    for message in messages:
        warn_the_caller(message)
    return palette
