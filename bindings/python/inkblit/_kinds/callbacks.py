"""Python functions, for the library to call."""

from __future__ import annotations

import ctypes
import os
from typing import Any, Callable

from .._objects import address_of
from .base import Context, Kind


class Callback(Kind):
    """An exception cannot pass through C, so it is kept, and raised when the call returns."""

    def __init__(self, adapter: Callable[..., object]) -> None:
        self.adapter = adapter

    def write(self, value: Any, context: Context) -> Any:
        def callback(_user: object, *arguments: Any) -> bool:
            try:
                return not context.failure and self.adapter(value, context, *arguments) is not False
            except BaseException as failure:
                context.failure = failure
                return False

        return callback


def warn(function: Any, context: Context, *arguments: Any) -> None:
    message = arguments[-1].decode(errors="replace")
    if function:
        function(message)
    else:
        context.warnings += (message,)


def fetch(function: Any, context: Context, path: bytes, data: Any, length: Any) -> bool:
    found = function(os.fsdecode(path))
    if found is not None:
        view = memoryview(found).cast("B")
        context.keep.append(view)
        data[0], length[0] = address_of(view), view.nbytes
    return found is not None


def store(function: Any, context: Context, path: bytes | None, data: int, length: int) -> None:
    function(os.fsdecode(path or b""), ctypes.string_at(data, length))


def on_read(function: Any, context: Context, path: bytes) -> None:
    function(os.fsdecode(path))


def progress(function: Any, context: Context, done: float) -> None:
    function(done)


WARN, ON_READ, PROGRESS = Callback(warn), Callback(on_read), Callback(progress)
FETCH, STORE = Callback(fetch), Callback(store)
