"""Paints that are prepared once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Mapping

from . import _calls as calls
from ._kinds.base import Context
from ._kinds.structs import Prepared
from .types import PaintOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Paint(Prepared):
    """The keywords of a draw, converted once. Palettes and arrays in it stay shared."""

    _kind = calls.ink_paint

    def __init__(self, **options: Unpack[PaintOptions]) -> None:
        self._options, self._context = options, Context()
        self._pointer = self._kind.write(options, self._context)

    def __repr__(self) -> str:
        return f"Paint({', '.join(f'{key}={value!r}' for key, value in self._options.items())})"


def merged(paint: Paint | None, options: Mapping[str, Any]) -> Paint | Mapping[str, Any] | None:
    """A draw's paint, with its keywords on top."""
    if paint is None:
        return options or None
    if not isinstance(paint, Paint):
        raise TypeError(f"paint: expected a Paint, not {type(paint).__name__}")
    return {**paint._options, **options} if options else paint
