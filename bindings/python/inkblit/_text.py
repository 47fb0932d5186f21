"""Fonts, and measuring text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Mapping

from . import _calls as calls
from ._files import read
from ._objects import Object
from ._paint import Paint, merged
from .types import FontOptions, Rect, TextOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Picture, Source


class Font(Object, handle="ink_font"):
    """A copy of a sheet of glyphs, or of one-bit `bits`."""

    def __init__(self, sheet: Picture | None = None, **options: Unpack[FontOptions]) -> None:
        self._become(calls.ink_font_create({"sheet": sheet, **options}))

    @staticmethod
    def load(source: Source, **grid: Unpack[FontOptions]) -> Font:
        """Loads a BMFont or a BDF; or a Spectrum .ch8 or a picture, which `grid` describes."""
        return read(calls.ink_font_load, source, {}, grid or None)


def style_and_paint(paint: Paint | None, options: Mapping[str, Any]) -> tuple[Any, Any]:
    """Shares out the keywords. The style takes `width` and `outline`, which both have."""
    style = {key: value for key, value in options.items() if key in calls.ink_text_style.fields}
    return style, merged(paint, {key: options[key] for key in options if key not in style})


def measure_text(text: str, paint: Paint | None = None, **options: Unpack[TextOptions]) -> Rect:
    """What Canvas.draw_text would fill from 0, 0, before any transform."""
    return calls.ink_measure_styled_text(text, *style_and_paint(paint, options))
