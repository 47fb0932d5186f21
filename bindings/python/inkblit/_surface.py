"""Surfaces, and sharing their pixels with NumPy, Pillow and pygame."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any, Sequence

from . import _calls as calls
from ._files import Saveable, read
from ._objects import Owner, address_of, memory, target_of
from ._palette import Palette
from .types import Format, LoadOptions, Rgba

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Items, PaletteLike, Picture, Source

BYTES = {"index8": 1, "grey_alpha": 2, "rgba32": 4, "bgra32": 4, "rgbx32": 4, "bgrx32": 4}
BY_CHANNELS: dict[int, Format] = {1: "index8", 2: "grey_alpha", 4: "rgba32"}
# By the masks of red and of alpha.
BY_MASKS: dict[tuple[int, int], Format] = {
    (0xFF, 0xFF000000): "rgba32", (0xFF0000, 0xFF000000): "bgra32",
    (0xFF, 0): "rgbx32", (0xFF0000, 0): "bgrx32",
}
PILLOW_MODES = {"index8": ("P", "P"), "grey_alpha": ("LA", "LA"), "rgba32": ("RGBA", "RGBA"),
                "bgra32": ("RGBA", "BGRA"), "rgbx32": ("RGBX", "RGBX"), "bgrx32": ("RGB", "BGRX")}
PYGAME_FORMATS = {"index8": "P", "rgba32": "RGBA", "rgbx32": "RGBX"}


class Surface(Saveable, handle="ink_surface"):
    """Pixels, with a format and perhaps a palette. numpy.asarray(surface) shares them."""

    _save = calls.ink_surface_save

    def __init__(self, width: int, height: int, format: Format | None = None,
                 palette: PaletteLike | None = None) -> None:
        """Zeroed pixels: by default indexed if there is a palette, and otherwise RGBA."""
        self._become(calls.ink_surface_create({
            "width": width, "height": height, "palette": palette,
            "format": format or ("rgba32" if palette is None else "index8")}))

    @staticmethod
    def wrap(pixels: Picture | bytes | bytearray, format: Format | None = None,
             palette: PaletteLike | None = None, *, size: tuple[int, int] | None = None,
             stride: int | None = None) -> Surface:
        """Shares the pixels of a pygame surface, or of an array of bytes by row, column and channel.

        A flat buffer needs its `size` as (width, height). Pillow lends no memory, so an image is
        copied.
        """
        given: Any = pixels
        if isinstance(given, Surface):
            return given.part((0, 0, *given.size), palette)
        if hasattr(given, "getbands"):
            return from_pillow(given, palette)
        if hasattr(given, "get_pitch"):
            return from_pygame(given, palette)
        try:
            view = memoryview(given)
        except TypeError:
            raise TypeError(f"expected a Surface or an array, not {type(given).__name__}") from None
        if size:
            format = format or ("rgba32" if palette is None else "index8")
            return from_flat(view, size, stride, format, palette)
        return from_array(view, format, palette)

    @classmethod
    def _coerce(cls, value: Any) -> Surface:
        return Surface.wrap(value)

    @property
    def width(self) -> int:
        return calls.ink_surface_width(self)

    @property
    def height(self) -> int:
        return calls.ink_surface_height(self)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def stride(self) -> int:
        """The bytes from one row to the next."""
        return calls.ink_surface_stride(self)

    @property
    def format(self) -> Format:
        return calls.ink_surface_format(self)

    @property
    def palette(self) -> Palette | None:
        return calls.ink_surface_palette(self)

    @palette.setter
    def palette(self, palette: Palette | None) -> None:
        calls.ink_surface_set_palette(self, palette)

    def __repr__(self) -> str:
        return f"<Surface {self.width}x{self.height} {self.format}>"

    def color_at(self, x: int, y: int) -> Rgba:
        """A pixel's colour, whatever the format. It is all zero outside the surface."""
        return calls.ink_surface_color_at(self, x, y)

    def part(self, area: Items[int], palette: PaletteLike | None = None) -> Surface:
        """Shares the pixels in (x, y, width, height)."""
        parent = self._wrap(self._pointer, self._owner)
        part = calls.ink_surface_create({"parent": parent, "area": area, "palette": palette})
        part._readonly = self._readonly
        return part

    def copy(self) -> Surface:
        """New pixels that share this palette."""
        return calls.ink_surface_create({
            "width": self.width, "height": self.height, "format": self.format,
            "stride": self.stride, "copy": self._row(0), "palette": self.palette})

    def _row(self, y: int) -> int:
        return target_of(calls.ink_surface_row(self, y))

    @property
    def pixels(self) -> memoryview:
        """The bytes from the first pixel to the last, shared. Rows are `stride` apart."""
        if self.stride < 0:
            raise BufferError("these rows run bottom-up: use numpy.asarray, or copy() first")
        length = self.stride * (self.height - 1) + self.width * BYTES[self.format]
        return memory(self._row(0), length, self._owner, self._readonly)

    def tobytes(self) -> bytes:
        """A copy of the pixels, with no gap between rows."""
        length = self.width * BYTES[self.format]
        return b"".join(memory(self._row(y), length, self._owner) for y in range(self.height))

    @property
    def __array_interface__(self) -> dict[str, Any]:
        depth = BYTES[self.format]
        axes = 2 if depth == 1 else 3
        return {"version": 3, "typestr": "|u1", "data": (self._row(0), self._readonly),
                "shape": (self.height, self.width, depth)[:axes],
                "strides": (self.stride, depth, 1)[:axes]}

    def _packed(self) -> memoryview | bytearray:
        """The pixels with no gaps, for a library that may write to them: shared if they can be."""
        if self.stride == self.width * BYTES[self.format] and not self._readonly:
            return self.pixels
        return bytearray(self.tobytes())

    def to_pillow(self) -> Any:
        """A Pillow image. It shares whole rows of index8, rgba32 or rgbx32, and copies others."""
        mode, layout = PILLOW_MODES[self.format]
        image = importlib.import_module("PIL.Image").frombuffer(
            mode, self.size, self._packed(), "raw", layout, 0, 1)
        if mode == "P":
            image.putpalette(bytes(channel for entry in self._entries() for channel in entry), "RGBA")
        return image

    def to_pygame(self) -> Any:
        """A pygame surface. It shares whole rows of index8, rgba32 or rgbx32, and copies others."""
        if self.format not in PYGAME_FORMATS:
            rgba = Surface(*self.size)
            calls.ink_draw(calls.ink_canvas_create({"target": rgba}), self, None, 0, 0, None)
            return rgba.to_pygame()
        surface = importlib.import_module("pygame.image").frombuffer(
            self._packed(), self.size, PYGAME_FORMATS[self.format])
        if self.format == "index8":
            entries = self._entries()
            surface.set_palette([entry[:3] for entry in entries])
            surface.set_colorkey(next((i for i, entry in enumerate(entries) if not entry.a), None))
        return surface

    def _entries(self) -> Sequence[Rgba]:
        return list(self.palette or (Rgba(grey, grey, grey, 255) for grey in range(256)))


def over(view: memoryview, width: int, height: int, stride: int, format: Format,
         palette: PaletteLike | None) -> Surface:
    made = calls.ink_surface_create({"width": width, "height": height, "stride": stride,
                                     "format": format, "pixels": address_of(view),
                                     "palette": palette})
    owner: Owner = made._owner
    owner.borrowed += (view,)
    made._readonly = view.readonly
    return made


def depth_of(format: Format) -> int:
    if format not in BYTES:
        raise ValueError(f"format: {format!r} is not one of {', '.join(BYTES)}")
    return BYTES[format]


def from_flat(view: memoryview, size: tuple[int, int], stride: int | None, format: Format,
              palette: PaletteLike | None) -> Surface:
    width, height = map(int, size)
    row = width * depth_of(format)
    stride = row if stride is None else int(stride)
    if not view.c_contiguous or stride < row or view.nbytes < stride * (height - 1) + row:
        raise ValueError(f"{view.nbytes} bytes in rows of {stride} cannot hold {width}x{height} "
                         f"pixels of {format}")
    return over(view, width, height, stride, format, palette)


def from_array(view: memoryview, format: Format | None, palette: PaletteLike | None) -> Surface:
    if view.format.lstrip("@=<") != "B" or view.ndim not in (2, 3):
        raise ValueError("pixels are uint8, of shape (height, width) or (height, width, channels)")
    height, width, depth = (*(view.shape or ()), 1)[:3]
    stride, across, step = (*(view.strides or ()), 1)[:3]
    if depth not in BY_CHANNELS or depth != depth_of(format or BY_CHANNELS[depth]):
        raise ValueError(f"{depth} channels do not make {format or 'a pixel'}: an index has 1, "
                         "grey and alpha have 2, and colour has 4")
    if (across != depth and width > 1) or (step != 1 and depth > 1) or (not stride and height > 1):
        raise ValueError("each row must be bytes of its own in order: use numpy.ascontiguousarray")
    return over(view, width, height, stride if height > 1 else 0, format or BY_CHANNELS[depth],
                palette)


def from_pygame(surface: Any, palette: PaletteLike | None) -> Surface:
    red, _, _, alpha = (mask & 0xFFFFFFFF for mask in surface.get_masks())
    if surface.get_bytesize() == 1:
        key = surface.get_colorkey()
        colors = [(*entry[:3], 0 if entry == key else 255) for entry in surface.get_palette()]
        format: Format = "index8"
        palette = colors if palette is None else palette
    elif surface.get_bytesize() == 4 and (red, alpha) in BY_MASKS:
        format = BY_MASKS[red, alpha]
    else:
        raise ValueError("a pygame surface needs 8 or 32 bits a pixel: use its convert_alpha()")
    return over(memoryview(surface.get_view("2")), surface.get_width(), surface.get_height(),
                surface.get_pitch(), format, palette)


def from_pillow(image: Any, palette: PaletteLike | None) -> Surface:
    if image.mode != "P":
        pixels = bytearray(image.convert("RGBA").tobytes())
        return Surface.wrap(pixels, "rgba32", palette, size=image.size)
    # Pillow keeps transparency in several places, and brings them together when it converts.
    strip = image.resize((len(image.getpalette()) // 3, 1))
    strip.putdata(range(strip.width))
    colors = list(strip.convert("RGBA").getdata()) if palette is None else palette
    return Surface.wrap(bytearray(image.tobytes()), "index8", colors, size=image.size)


def load(source: Source, **options: Unpack[LoadOptions]) -> Surface:
    """Loads the picture that a file shows, whatever its format, from its path or its bytes."""
    return read(calls.ink_surface_load, source, options)
