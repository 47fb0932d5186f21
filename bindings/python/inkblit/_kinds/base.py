"""What all kinds share."""

from __future__ import annotations

import ctypes
from typing import Any

from .. import c
from .._objects import Owner


class Context:
    """What one call needs beside its arguments."""

    error: c.ink_error | None = None
    failure: BaseException | None = None  # raised by a callback
    warnings: tuple[str, ...] = ()
    count = 0  # of the latest array

    def __init__(self) -> None:
        self.keep: list[object] = []

    def error_pointer(self) -> Any:
        self.error = self.error or c.ink_error()
        return ctypes.pointer(self.error)


class Kind:
    """This one passes values as they are."""

    def write(self, value: Any, context: Context) -> Any:
        return value

    def read(self, raw: Any, owner: Owner | None) -> Any:
        return raw


def name_the_culprit(error: Exception, name: str) -> None:
    if len(error.args) == 1:
        error.args = (f"{name}: {error}",)


class Nullable(Kind):
    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def write(self, value: Any, context: Context) -> Any:
        return None if value is None else self.kind.write(value, context)


# The last three mark what a call fills in or checks by itself.
RAW, COUNT, ERROR, STATUS = Kind(), Kind(), Kind(), Kind()
