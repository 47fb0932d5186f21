"""Surfaces."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any, Sequence

from . import _calls as calls
from . import _pixels
from ._files import Saveable, read
from ._objects import address_of, memory, target_of
from ._palette import Palette
from ._pixels import BYTES, Pixels
from .types import Format, LoadOptions, Rgba

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Items, PaletteLike, Picture, Source

# What both Pillow and pygame can share, by the name that they have for it.
SHAREABLE = {"index8": "P", "rgba32": "RGBA", "rgbx32": "RGBX"}
# Pillow's mode for each of the others, and its name for their bytes.
UNPACKED = {"grey_alpha": ("LA", "LA"), "bgra32": ("RGBA", "BGRA"), "bgrx32": ("RGB", "BGRX")}


class Surface(Saveable, handle="ink_surface"):
    """Pixels, with a format and perhaps a palette. numpy.asarray(surface) shares them."""

    _save = calls.ink_surface_save

    def __init__(
        self,
        width: int,
        height: int,
        format: Format | None = None,
        palette: PaletteLike | None = None,
    ) -> None:
        """Zeroed pixels: by default indexed if there is a palette, and otherwise RGBA."""
        self._become(
            calls.ink_surface_create(
                {
                    "width": width,
                    "height": height,
                    "palette": palette,
                    "format": format or ("rgba32" if palette is None else "index8"),
                }
            )
        )

    @staticmethod
    def wrap(
        pixels: Picture | bytes | bytearray,
        format: Format | None = None,
        palette: PaletteLike | None = None,
        *,
        size: tuple[int, int] | None = None,
        stride: int | None = None,
    ) -> Surface:
        """Shares the pixels of a pygame surface, or of bytes by row, column and channel.

        A flat buffer needs its `size`, as (width, height).
        """
        if isinstance(pixels, Surface):
            return pixels.part((0, 0, *pixels.size), palette)
        if size is None:
            return Surface._over(_pixels.shared(pixels, format), palette)
        format = format or ("rgba32" if palette is None else "index8")
        return Surface._over(_pixels.flat(pixels, size, stride, format), palette)

    @staticmethod
    def copy_of(picture: Picture) -> Surface:
        """Copies any picture, such as a Pillow image or an RGB array, which cannot be wrapped."""
        return Surface._coerce(picture, const=True).copy()

    @staticmethod
    def _over(pixels: Pixels, palette: PaletteLike | None = None) -> Surface:
        width, height = pixels.size
        made = calls.ink_surface_create(
            {
                "width": width,
                "height": height,
                "stride": pixels.stride,
                "format": pixels.format,
                "pixels": address_of(pixels.view),
                "palette": pixels.colors if palette is None else palette,
            }
        )
        made._owner.borrowed += (pixels.view,)
        made._readonly = pixels.view.readonly
        return made

    @classmethod
    def _coerce(cls, value: Any, const: bool) -> Surface:
        if isinstance(value, Surface):
            return value
        return cls._over(_pixels.readable(value) if const else _pixels.shared(value))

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
        return calls.ink_surface_create(
            {
                "width": self.width,
                "height": self.height,
                "format": self.format,
                "stride": self.stride,
                "copy": self._row(0),
                "palette": self.palette,
            }
        )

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
        return {
            "version": 3,
            "typestr": "|u1",
            "data": (self._row(0), self._readonly),
            "shape": (self.height, self.width, depth)[:axes],
            "strides": (self.stride, depth, 1)[:axes],
        }

    def _packed(self) -> memoryview | bytearray:
        """The pixels with no gaps, for a library that may write to them: shared if they can be."""
        if self.stride == self.width * BYTES[self.format] and not self._readonly:
            return self.pixels
        return bytearray(self.tobytes())

    def to_pillow(self) -> Any:
        """A Pillow image. It shares whole rows of index8, rgba32 or rgbx32, and copies others."""
        images = importlib.import_module("PIL.Image")
        if self.format in UNPACKED:
            mode, layout = UNPACKED[self.format]
            return images.frombytes(mode, self.size, self.tobytes(), "raw", layout)
        mode = SHAREABLE[self.format]
        image = images.frombuffer(mode, self.size, self._packed(), "raw", mode, 0, 1)
        if mode == "P":
            image.putpalette(
                bytes(channel for entry in self._entries() for channel in entry), "RGBA"
            )
        return image

    def to_pygame(self) -> Any:
        """A pygame surface. It shares whole rows of index8, rgba32 or rgbx32, and copies others."""
        entries = self._entries() if self.format == "index8" else []
        # pygame's palettes have no alpha, but one index may be the colour key.
        alphas = [entry.a for entry in entries if entry.a != 255]
        if self.format not in SHAREABLE or alphas not in ([], [0]):
            rgba = Surface(*self.size)
            calls.ink_draw(calls.ink_canvas_create({"target": rgba}), self, None, 0, 0, None)
            return rgba.to_pygame()
        surface = importlib.import_module("pygame.image").frombuffer(
            self._packed(), self.size, SHAREABLE[self.format]
        )
        if entries:
            surface.set_palette([entry[:3] for entry in entries])
            surface.set_colorkey(next((i for i, entry in enumerate(entries) if not entry.a), None))
        return surface

    def _entries(self) -> Sequence[Rgba]:
        return list(self.palette or (Rgba(grey, grey, grey, 255) for grey in range(256)))


def load(source: Source, **options: Unpack[LoadOptions]) -> Surface:
    """Loads the picture that a file shows, whatever its format, from its path or its bytes."""
    return read(calls.ink_surface_load, source, options)
