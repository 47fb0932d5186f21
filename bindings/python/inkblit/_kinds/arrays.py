"""Arrays, from sequences and buffers."""

from __future__ import annotations

import ctypes
from typing import Any, Mapping

from .. import c
from .._objects import address_of
from .base import Context, Kind
from .scalars import COLOR, Integer, within


class Packed:
    """Memory that holds items as C lays them out."""

    def __init__(self, items: Any) -> None:
        self.view = memoryview(items)


def family(code: str) -> str:
    """Type codes that differ only in size, or not at all on some systems, are one family."""
    code = code.lstrip("@=")
    return next((codes for codes in ("bhilq", "BHILQ") if code in tuple(codes)), code)


class Array(Kind):
    """Any sequence. A buffer that is already laid out as C wants it is not copied."""

    def __init__(self, item: Kind, stored: Any, pointer: Any, length: int | None) -> None:
        self.item, self.stored, self.pointer, self.length = item, stored, pointer, length
        parts = [part for _, part in getattr(stored, "_fields_", [("", stored)])]
        code = getattr(parts[0], "_type_", None)
        # Colours are tagged on their way, so they are never shared.
        tagged = item is COLOR or stored is c.ink_swap
        # An item that is `width` numbers of one type has that type's code.
        self.code = code if isinstance(code, str) and len(set(parts)) == 1 and not tagged else ""
        self.width = len(parts)

    def shared(self, value: Any) -> Packed | None:
        try:
            view = memoryview(value)
        except TypeError:
            return None
        fits = (
            view.c_contiguous
            and family(view.format) == family(self.code)
            and view.itemsize * self.width == ctypes.sizeof(self.stored)
            and (self.width == 1 or (view.shape or ())[-1:] == (self.width,))
            and address_of(view) % view.itemsize == 0
        )
        return Packed(view) if fits else None

    def converted(self, value: Any) -> Packed | None:
        """A NumPy array of another type, if its numbers survive."""
        if not (self.code and hasattr(value, "astype")):
            return None
        is_real = self.code in "fd"
        if value.dtype.kind not in ("biuf" if is_real else "biu"):
            return None
        numbers = value.astype(self.code, order="C")
        return self.shared(numbers) if is_real or (numbers == value).all() else None

    def copied(self, value: Any, context: Context) -> Packed:
        items = value.items() if isinstance(value, Mapping) else value
        written = [self.item.write(item, context) for item in items]
        return Packed((self.stored * len(written))(*written))

    def write(self, value: Any, context: Context) -> Any:
        packed = value if isinstance(value, Packed) else self.shared(value)
        view = (packed or self.converted(value) or self.copied(value, context)).view
        context.keep.append(view)
        context.count = view.nbytes // ctypes.sizeof(self.stored)
        if self.length not in (None, context.count):
            raise ValueError(f"it needs {self.length} entries, not {context.count}")
        return ctypes.cast(address_of(view), self.pointer)


class Pattern(Array):
    def write(self, value: Any, context: Context) -> Any:
        if hasattr(value, "__len__"):
            return super().write(value, context)
        return c.ink_pattern_level(within(value, 0, 64))


PATTERN = Pattern(Integer(ctypes.c_uint8), ctypes.c_uint8, ctypes.POINTER(ctypes.c_uint8), 8)
