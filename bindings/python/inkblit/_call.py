"""Calling the library with Python values, and raising its failures."""

from __future__ import annotations

import contextlib
import sys
import warnings
from typing import Any, Generic, TypeVar

from . import c
from ._kinds import COUNT, ERROR, STATUS, Context, Handle, Kind, Made, name_the_culprit
from .errors import BY_STATUS, Error, InkblitWarning

T = TypeVar("T")
UNLOCKED = contextlib.nullcontext()


def failure(status: int, error: c.ink_error | None) -> Exception:
    message = error.message if error and error.status else c.ink_status_text(status)
    return BY_STATUS.get(status, Error)(message.decode(errors="replace"))


def warn_the_caller(message: str) -> None:
    level = 1
    while sys._getframe(level - 1).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(message, InkblitWarning, stacklevel=level)


class Call(Generic[T]):
    """A C function. Its caller leaves out the counts, the error and the address of the result."""

    def __init__(self, function: Any, parameters: dict[str, Kind], returns: Kind,
                 borrows: bool) -> None:
        self.function, self.returns, self.borrows = function, returns, borrows
        self.parameters = list(parameters.items())
        first = next(iter(parameters.values()), None)
        self.made = first if isinstance(first, Made) else None
        self.changes = isinstance(first, Handle) and not first.const
        self.draws = self.changes and getattr(first, "name", "") == "ink_canvas"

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
                    arguments.append(kind.write(None if kind is self.made else next(given), context))
        except (TypeError, ValueError) as error:
            if name not in ("options", "paint", "view", "style"):
                name_the_culprit(error, name)
            raise
        return arguments

    def __call__(self, *values: Any) -> T:
        context = Context()
        try:
            result: T = self.run(values, context)
            return result
        finally:
            # Callbacks make a cycle, which must not keep a pygame surface locked.
            context.keep.clear()

    def run(self, values: tuple[Any, ...], context: Context) -> Any:
        arguments = self.write(values, context)
        owner = getattr(values[0], "_owner", None) if values else None
        # ctypes releases the interpreter's lock, so threads that change one object take turns here.
        with owner.lock if owner and self.changes else UNLOCKED:
            raw = self.function(*arguments)
            if self.draws:
                context.error = c.ink_error()
                c.ink_canvas_take_error(arguments[0], context.error)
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
            raise failure(status, context.error)
        return result
