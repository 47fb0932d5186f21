"""Numbers, names, colours and strings."""

from __future__ import annotations

import ctypes
import functools
import operator
import os
import re
from typing import Any, Callable

from .. import c
from .._objects import Flip, Owner
from .base import Context, Kind


class Scalar(Kind):
    def __init__(self, write: Callable[[Any], Any], read: Callable[[Any], Any]) -> None:
        self.to_c, self.from_c = write, read

    def write(self, value: Any, context: Context) -> Any:
        return self.to_c(value)

    def read(self, raw: Any, owner: Owner | None) -> Any:
        return self.from_c(raw)


def within(value: Any, low: int, high: int) -> int:
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(f"{number} is not from {low} to {high}")
    return number


class Integer(Kind):
    """Left alone, ctypes would drop the high bits."""

    def __init__(self, ctype: Any) -> None:
        values = 1 << 8 * ctypes.sizeof(ctype)
        self.low = -values // 2 if ctype(-1).value < 0 else 0
        self.high = self.low + values - 1

    def write(self, value: Any, context: Context) -> int:
        if type(value) is int and self.low <= value <= self.high:
            return value
        return within(value, self.low, self.high)


class Tagged(Kind):
    def __init__(self, macro: Callable[[int], int], high: int) -> None:
        self.macro, self.high = macro, high

    def write(self, value: Any, context: Context) -> int:
        return self.macro(within(value, 0, self.high))


class Enumeration(Kind):
    def __init__(self, values: dict[str, int]) -> None:
        self.values = values
        self.names = {value: name for name, value in values.items()}

    def write(self, value: Any, context: Context) -> int:
        try:
            return self.values[str(value).lower().replace("-", "_")]
        except KeyError:
            raise ValueError(f"{value!r} is not one of {', '.join(self.values)}") from None

    def read(self, raw: Any, owner: Owner | None) -> str:
        return self.names[raw]


def channels(value: Any) -> bytes:
    """Red, green, blue and alpha."""
    if isinstance(value, str):
        if re.fullmatch("#[0-9a-fA-F]{3}", value):
            return bytes(17 * int(digit, 16) for digit in value[1:]) + b"\xff"
        if re.fullmatch("#([0-9a-fA-F]{2}){3,4}", value):
            return bytes.fromhex(value[1:]).ljust(4, b"\xff")
    elif hasattr(value, "__len__") and len(value) in (3, 4):
        return bytes(within(channel, 0, 255) for channel in value).ljust(4, b"\xff")
    raise ValueError(f'{value!r} is not a colour such as "#ff8000" or (255, 128, 0)')


def write_color(value: Any) -> int:
    if value is None:
        return c.INK_UNSET
    if isinstance(value, str):
        return parse_color(value)
    if not hasattr(value, "__len__"):
        if isinstance(value, bool) or not 0 <= operator.index(value) <= 255:
            raise ValueError(f'a number is an index from 0 to 255, not {value}. RGB is "#rrggbb"')
        return c.INK_INDEX(operator.index(value))
    return write_rgb(value)


def write_rgb(value: Any) -> int:
    red, green, blue, alpha = channels(value)
    if alpha != 255:
        raise ValueError(f"{value!r} is translucent: give the paint an opacity instead")
    return c.INK_RGB3(red, green, blue)


parse_color = functools.lru_cache(1024)(write_rgb)


def read_color(raw: int) -> int | str | None:
    if c.INK_IS_INDEX(raw):
        return c.INK_COLOR_VALUE(raw)
    return f"#{c.INK_COLOR_VALUE(raw):06x}" if c.INK_IS_RGB(raw) else None


def write_real(value: Any) -> float:
    return ctypes.c_double(value).value


def write_pair(value: Any) -> c.ink_pair:
    x, y = value if hasattr(value, "__len__") else (value, value)
    return c.INK_PAIR(x, y)


def without_nul(text: bytes) -> bytes:
    if 0 in text:
        raise ValueError("embedded null character")
    return text


def write_text(value: Any) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"expected a str, not {type(value).__name__}")
    return without_nul(value.encode())


def read_text(raw: bytes | None) -> str | None:
    return None if raw is None else raw.decode(errors="replace")


BOOLEAN = Scalar(bool, bool)
REAL = Scalar(write_real, float)
COLOR = Scalar(write_color, read_color)
FLIP = Scalar(lambda value: within(value, 0, 15), Flip)
PAIR = Scalar(write_pair, lambda raw: (raw.x, raw.y) if raw.is_set else None)
TEXT = Scalar(write_text, read_text)
PATH = Scalar(lambda value: without_nul(os.fsencode(value)), os.fsdecode)
