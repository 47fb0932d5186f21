"""Finding the pixels of an array, a pygame surface or a Pillow image."""

from __future__ import annotations

import importlib
import operator
from typing import Any, NamedTuple, Sequence

from .types import Format

BYTES = {"index8": 1, "grey_alpha": 2, "rgba32": 4, "bgra32": 4, "rgbx32": 4, "bgrx32": 4}
BY_CHANNELS: dict[int, Format] = {1: "index8", 2: "grey_alpha", 4: "rgba32"}
# By the masks of red and of alpha.
BY_MASKS: dict[tuple[int, int], Format] = {
    (0xFF, 0xFF000000): "rgba32",
    (0xFF0000, 0xFF000000): "bgra32",
    (0xFF, 0): "rgbx32",
    (0xFF0000, 0): "bgrx32",
}


class Pixels(NamedTuple):
    view: memoryview
    size: tuple[int, int]
    format: Format
    stride: int = 0
    colors: Sequence[Sequence[int]] | None = None


class CannotShare(ValueError):
    """A picture whose memory is not as the library needs it."""


def is_pillow(picture: Any) -> bool:
    return hasattr(picture, "getbands")


def is_pygame(picture: Any) -> bool:
    return hasattr(picture, "get_pitch")


def shared(picture: Any, format: Format | None = None) -> Pixels:
    if is_pillow(picture):
        raise CannotShare("Pillow lends no memory: use Surface.copy_of, or Surface.to_pillow")
    return of_pygame(picture) if is_pygame(picture) else of_array(view_of(picture), format)


def readable(picture: Any) -> Pixels:
    """What a picture shows: shared where it can be, and otherwise copied."""
    if is_pygame(picture) and picture.get_bytesize() > 1 and picture.get_colorkey():
        return copy_pygame(picture)
    try:
        return shared(picture)
    except CannotShare:
        if is_pillow(picture):
            return copy_pillow(picture)
        return copy_pygame(picture) if is_pygame(picture) else copy_array(view_of(picture))


def view_of(picture: Any) -> memoryview:
    try:
        return memoryview(picture)
    except TypeError:
        raise TypeError(f"expected a Surface or an array, not {type(picture).__name__}") from None


def depth_of(format: Format) -> int:
    if format not in BYTES:
        raise ValueError(f"format: {format!r} is not one of {', '.join(BYTES)}")
    return BYTES[format]


def flat(buffer: Any, size: tuple[int, int], stride: int | None, format: Format) -> Pixels:
    view = view_of(buffer)
    width, height = map(operator.index, size)
    row = width * depth_of(format)
    stride = row if stride is None else operator.index(stride)
    if not view.c_contiguous or stride < row or view.nbytes < stride * (height - 1) + row:
        raise ValueError(
            f"{view.nbytes} bytes in rows of {stride} cannot hold {width}x{height} "
            f"pixels of {format}"
        )
    return Pixels(view, (width, height), format, stride)


def shape_of(view: memoryview) -> tuple[int, ...]:
    """The height, the width and the channels."""
    shape = (*(view.shape or ()), 1)[:3]
    if view.format.lstrip("@=<") != "B" or view.ndim not in (2, 3) or not 1 <= shape[2] <= 4:
        raise ValueError("pixels are uint8, of shape (height, width) or (height, width, channels)")
    return shape


def of_array(view: memoryview, format: Format | None) -> Pixels:
    height, width, depth = shape_of(view)
    stride, across, step = (*(view.strides or ()), 1)[:3]
    if depth == 3:
        raise CannotShare("colour needs four channels: add one, or use Surface.copy_of")
    if format and depth != depth_of(format):
        raise ValueError(f"a pixel of {format} has {depth_of(format)} channels, not {depth}")
    overlapping = height > 1 and abs(stride) < width * depth
    if overlapping or (width > 1 and across != depth) or (depth > 1 and step != 1):
        raise CannotShare("each row must be bytes of its own in order: use numpy.ascontiguousarray")
    return Pixels(view, (width, height), format or BY_CHANNELS[depth], stride if height > 1 else 0)


def copy_array(view: memoryview) -> Pixels:
    height, width, depth = shape_of(view)
    given = view.tobytes()
    if depth != 3:
        return Pixels(memoryview(given), (width, height), BY_CHANNELS[depth])
    rgba = bytearray(b"\xff") * (4 * width * height)
    for channel in range(3):
        rgba[channel::4] = given[channel::3]
    return Pixels(memoryview(rgba), (width, height), "rgba32")


def of_pygame(surface: Any) -> Pixels:
    red, _, _, alpha = (mask & 0xFFFFFFFF for mask in surface.get_masks())
    format: Format = "index8"
    colors = None
    if surface.get_bytesize() == 1:
        key = surface.get_colorkey() and surface.map_rgb(surface.get_colorkey())
        colors = [
            (*entry[:3], 0 if index == key else 255)
            for index, entry in enumerate(surface.get_palette())
        ]
    elif surface.get_bytesize() == 4 and (red, alpha) in BY_MASKS:
        format = BY_MASKS[red, alpha]
    else:
        raise CannotShare("a pygame surface needs 8 or 32 bits a pixel: use its convert_alpha()")
    view = memoryview(surface.get_view("2"))
    return Pixels(view, surface.get_size(), format, surface.get_pitch(), colors)


def copy_pygame(surface: Any) -> Pixels:
    """Its colour key becomes transparency."""
    rgba = importlib.import_module("pygame.image").tostring(surface, "RGBA")
    return Pixels(memoryview(rgba), surface.get_size(), "rgba32")


def copy_pillow(image: Any) -> Pixels:
    if image.mode != "P":
        return Pixels(memoryview(image.convert("RGBA").tobytes()), image.size, "rgba32")
    # Pillow keeps transparency in several places, and brings them together when it converts.
    strip = image.resize((len(image.getpalette()) // 3 or 256, 1))
    strip.frombytes(bytes(range(strip.width)))
    strip = strip.convert("RGBA")
    colors = [strip.getpixel((index, 0)) for index in range(strip.width)]
    return Pixels(memoryview(image.tobytes()), image.size, "index8", colors=colors)
