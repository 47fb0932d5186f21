"""What moves: animations, Aseprite sprites and atlases. Times are in milliseconds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator

from . import _calls as calls
from ._files import Saveable, read
from ._objects import Object, position
from ._surface import Surface
from .types import (
    AsepriteInfo,
    AsepriteSlice,
    AsepriteTag,
    AtlasFrame,
    AtlasInfo,
    LoadOptions,
    ViewOptions,
)

if TYPE_CHECKING:
    from typing import TypeVar

    from typing_extensions import Unpack

    from ._canvas import Canvas
    from ._hints import Picture, Source

    T = TypeVar("T")


def found(record: T | None, name: str | None) -> T:
    if record is None:
        raise KeyError(name)
    return record


class Animation(Saveable, handle="ink_animation"):
    """Whole frames of one size, to save as a GIF."""

    _save = calls.ink_animation_save

    def __init__(self, plays: int = 0) -> None:
        """With 0 plays it runs for ever."""
        self._become(calls.ink_animation_create({"plays": plays}))

    @staticmethod
    def load(source: Source, **options: Unpack[LoadOptions]) -> Animation:
        return read(calls.ink_animation_load, source, options)

    def add(self, frame: Picture, milliseconds: int) -> None:
        calls.ink_animation_add(self, frame, milliseconds)

    def record(self, canvas: Canvas, milliseconds: int, **view: Unpack[ViewOptions]) -> None:
        """Adds what the canvas would present."""
        with self._owner.lock:
            calls.ink_animation_record(self, canvas, view, milliseconds)

    def __len__(self) -> int:
        return calls.ink_animation_count(self)

    def __getitem__(self, index: int) -> Surface:
        return calls.ink_animation_frame(self, position(index, self))

    def __iter__(self) -> Iterator[Surface]:
        return (self[index] for index in range(len(self)))

    @property
    def durations(self) -> list[int]:
        return [calls.ink_animation_duration(self, index) for index in range(len(self))]

    def frame_at(self, time: int) -> Surface | None:
        return calls.ink_animation_frame_at(self, time)


class Aseprite(Object, handle="ink_aseprite"):
    """A sprite from the Aseprite editor, for Canvas.draw_animated."""

    def __init__(self, source: Source, **options: Unpack[LoadOptions]) -> None:
        self._become(read(calls.ink_aseprite_load, source, options))

    @property
    def info(self) -> AsepriteInfo:
        """Its size, palette, layers, tags and slices."""
        return calls.ink_aseprite_describe(self)

    @property
    def durations(self) -> list[int]:
        return [calls.ink_aseprite_duration(self, index) for index in range(self.info.frame_count)]

    def render(self, frame: int = 0, layer: str | None = None) -> Surface:
        """Flattens a frame, or one layer of it, on a new surface."""
        chosen = None if layer is None else found(calls.ink_aseprite_find_layer(self, layer), layer)
        return calls.ink_aseprite_render(self, {"frame": frame, "layer": chosen})

    def index_at(self, tag: str | None, time: int) -> int:
        """The frame that shows this long after a tag starts. With no tag, all the frames loop."""
        index = calls.ink_aseprite_index_at(self, tag, time)
        return found(index if index < self.info.frame_count else None, tag)

    def frame_at(self, tag: str | None, time: int = 0) -> Surface:
        """A copy of that frame, as for a TiledActor."""
        with self._owner.lock:
            return found(calls.ink_aseprite_frame_at(self, tag, time), tag).copy()

    def tag(self, name: str) -> AsepriteTag:
        return found(calls.ink_aseprite_find_tag(self, name), name)

    def slice(self, name: str, frame: int = 0) -> AsepriteSlice | None:
        """The slice as it is in that frame; None while it is hidden."""
        return calls.ink_aseprite_find_slice(self, name, frame)

    def set_repeats(self, tag: str, repeats: int) -> None:
        """1 plays a looping tag once, and 0 for ever."""
        calls.ink_aseprite_set_repeats(self, self.tag(tag).name, repeats)

    def show_layer(self, name: str, shown: bool = True) -> None:
        calls.ink_aseprite_show_layer(self, name, shown)


class Atlas(Object, handle="ink_atlas"):
    """Frames packed on sheets by TexturePacker or Aseprite, for Canvas.draw_animated."""

    def __init__(self, source: Source, **options: Unpack[LoadOptions]) -> None:
        self._become(read(calls.ink_atlas_load, source, options))

    @property
    def info(self) -> AtlasInfo:
        """Its frames, tags and slices."""
        return calls.ink_atlas_describe(self)

    def frame_at(self, name: str | None, time: int = 0) -> AtlasFrame:
        """The frame that shows this long after a tag starts, or the frame of that name."""
        return found(calls.ink_atlas_frame_at(self, name, time), name)

    def tag(self, name: str) -> AsepriteTag:
        return found(calls.ink_atlas_find_tag(self, name), name)

    def slice(self, name: str, frame: int = 0) -> AsepriteSlice | None:
        return calls.ink_atlas_find_slice(self, name, frame)

    def set_repeats(self, tag: str, repeats: int) -> None:
        calls.ink_atlas_set_repeats(self, self.tag(tag).name, repeats)
