"""What parameters accept, for type checkers."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Protocol, Sequence, TypeVar, Union

if TYPE_CHECKING:
    import inkblit

T = TypeVar("T")


class Array(Protocol):
    """A NumPy array, a Pillow image or a Surface."""

    @property
    def __array_interface__(self) -> Any:
        ...


class PygameSurface(Protocol):
    def get_pitch(self) -> int:
        ...


class PygameRect(Protocol):
    def inflate(self, x: float, y: float, /) -> Any:
        ...


Items = Union[Sequence[T], Array, PygameRect]
Color = Union[int, str, Sequence[int]]
Path = Union[str, "os.PathLike[str]"]
Source = Union[Path, bytes, bytearray, memoryview]
Picture = Union["inkblit.Surface", Array, PygameSurface, memoryview]
PaletteLike = Union["inkblit.Palette", Path, Items[Color]]
