"""Calling the library with Python values, and raising its failures."""

from __future__ import annotations

import contextlib
import sys
import warnings
from typing import Any, Generic, TypeVar

from . import c
from ._kinds.base import COUNT, ERROR, STATUS, Context, Kind, name_the_culprit
from ._kinds.handles import Handle, Made
from .errors import BY_STATUS, Error, InkblitWarning

T = TypeVar("T")
UNLOCKED = contextlib.nullcontext()


def warn_the_caller(message: str) -> None:
    level = 1
    while sys._getframe(level - 1).f_globals.get("__name__", "").startswith("inkblit."):
        level += 1
    warnings.warn(message, InkblitWarning, stacklevel=level)


class Call(Generic[T]):
    """A C function. Its caller leaves out the counts, the error and the address of the result."""

    def __init__(
        self, function: Any, parameters: dict[str, Kind], returns: Kind, borrows: bool
    ) -> None:
        self.function, self.returns, self.borrows = function, returns, borrows
        self.parameters = list(parameters.items())
        kinds = list(parameters.values())
        self.made = kinds[0] if kinds and isinstance(kinds[0], Made) else None
        mutable = [isinstance(kind, Handle) and not kind.const and kind.name for kind in kinds]
        # The places of the canvas that keeps its errors, and of the object that it changes.
        self.canvas = mutable.index("ink_canvas") if "ink_canvas" in mutable else None
        self.changed = (self.canvas or 0) if any(mutable[:1]) else None

    def __call__(self, *values: Any) -> T:
        context = Context()
        try:
            result: T = self.run(values, context)
            return result
        finally:
            # Callbacks make a cycle, which must not keep a pygame surface locked.
            context.keep.clear()

    def write(self, values: tuple[Any, ...], context: Context) -> list[Any]:
        given = iter(values)
        arguments = []
        try:
            for name, kind in self.parameters:
                if kind is COUNT:
                    arguments.append(context.count)
                elif kind is ERROR:
                    arguments.append(context.error_pointer())
                else:
                    value = None if kind is self.made else next(given)
                    arguments.append(kind.write(value, context))
        except (TypeError, ValueError) as error:
            if name not in ("options", "paint", "view", "style"):
                name_the_culprit(error, name)
            raise
        return arguments

    def run(self, values: tuple[Any, ...], context: Context) -> Any:
        arguments = self.write(values, context)
        owner = getattr(values[self.changed or 0], "_owner", None) if values else None
        # ctypes releases the interpreter's lock, so threads that change one object take turns here.
        with owner.lock if owner and self.changed is not None else UNLOCKED:
            raw = self.function(*arguments)
            if self.canvas is not None:
                context.error = context.error or c.ink_error()
                c.ink_canvas_take_error(arguments[self.canvas], context.error)
        if self.made and arguments[0]:
            result = self.made.adopt(arguments[0], tuple(context.keep) if self.borrows else ())
        else:
            result = None if self.returns is STATUS else self.returns.read(raw, owner)
        if context.failure:
            raise context.failure
        for message in context.warnings:
            warn_the_caller(message)
        status = raw if self.returns is STATUS else context.error and context.error.status
        if status:
            raise BY_STATUS.get(status, Error)(self.explain(status, context.error, arguments))
        return result

    def explain(self, status: int, error: c.ink_error | None, arguments: list[Any]) -> str:
        """The library's message. Where it gives only a status, the call stands in for one."""
        if error and error.status:
            return str(error.message.decode(errors="replace"))
        numbers = ", ".join(
            f"{name}={value}"
            for (name, _), value in zip(self.parameters, arguments)
            if isinstance(value, (int, float))
        )
        return f"{c.ink_status_text(status).decode()}: {self.function.__name__}({numbers})"
