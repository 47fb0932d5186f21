"""Maps and worlds from the Tiled editor."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from . import _calls as calls
from . import c
from ._files import read
from ._objects import Flip, Object, Owner
from ._sprites import found
from ._surface import Surface
from .types import (
    LoadOptions,
    Point,
    Rect,
    TiledInfo,
    TiledLayer,
    TiledObject,
    TiledProperty,
    TiledRoom,
    TiledTile,
    TiledViewOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Items, Source


def value_of(entry: TiledProperty) -> Any:
    if entry.type == "list":
        return [value_of(item) for item in entry.items]
    if entry.type in ("int", "bool"):
        return int(entry.number) if entry.type == "int" else bool(entry.number)
    if entry.type == "color" and entry.color and entry.alpha != 255:
        return f"{entry.color}{entry.alpha:02x}"
    field = {
        "float": "number",
        "color": "color",
        "file": "path",
        "object": "object",
        "class": "members",
    }
    return getattr(entry, field.get(entry.type, "text"))


class Properties(Object, handle="ink_tiled_properties"):
    """Custom properties, which Python sees as a dict."""

    @classmethod
    def _borrow(cls, pointer: Any, owner: Owner, readonly: bool) -> dict[str, Any]:
        properties = cls._wrap(pointer, owner)
        values = {}
        entry = None
        while entry := calls.ink_tiled_next_property(properties, entry):
            values[entry.name] = value_of(entry)
        return values


class Tiled(Object, handle="ink_tiled"):
    """A map or a world, for Canvas.draw_tiled. A layer may be given by its name."""

    def __init__(self, source: Source, **options: Unpack[LoadOptions]) -> None:
        self._become(read(calls.ink_tiled_load, source, options))

    @property
    def info(self) -> TiledInfo:
        """Its size, layers, tilesets, rooms and properties."""
        return calls.ink_tiled_describe(self)

    def render(self, **view: Unpack[TiledViewOptions]) -> Surface:
        """The whole map, as Tiled exports it."""
        return calls.ink_tiled_render(self, view)

    def layer(self, layer: TiledLayer | str) -> TiledLayer:
        if isinstance(layer, str):
            return found(calls.ink_tiled_find_layer(self, layer), layer)
        return layer

    def find_object(self, name: str) -> TiledObject:
        return found(calls.ink_tiled_find_object(self, name), name)

    def find_tile(self, gid: int) -> TiledTile:
        return found(calls.ink_tiled_find_tile(self, gid), str(gid))

    def room_at(self, x: int, y: int) -> TiledRoom | None:
        return calls.ink_tiled_find_room(self, x, y)

    def cell_at(self, x: int, y: int) -> Point:
        """The column and row that a pixel is in."""
        return calls.ink_tiled_cell_at(self, x, y)

    def cell_bounds(self, column: int, row: int) -> Rect:
        return calls.ink_tiled_cell_bounds(self, column, row)

    def tile_at(self, layer: TiledLayer | str, column: int, row: int) -> TiledTile | None:
        return calls.ink_tiled_get_tile(self.layer(layer), column, row, None)

    def flip_at(self, layer: TiledLayer | str, column: int, row: int) -> Flip:
        flip = ctypes.c_uint32()
        calls.ink_tiled_get_tile(self.layer(layer), column, row, flip)
        return Flip(flip.value)

    def set_tile(
        self, layer: TiledLayer | str, column: int, row: int, tile: TiledTile | None, flip: int = 0
    ) -> None:
        calls.ink_tiled_set_tile(self, self.layer(layer), column, row, tile, flip)

    def touch(
        self, layer: TiledLayer | str, box: Items[int], property: str | None = None
    ) -> Point | None:
        """The first cell under a box of pixels that has a tile, or one where `property` is set."""
        cell = c.ink_point()
        tile = calls.ink_tiled_touch(self.layer(layer), box, property, cell)
        return Point(cell.x, cell.y) if tile else None

    def move_object(self, thing: TiledObject, x: float, y: float) -> None:
        calls.ink_tiled_move_object(self, thing, x, y)

    def show_object(self, thing: TiledObject, visible: bool = True) -> None:
        calls.ink_tiled_show_object(self, thing, visible)

    def show_layer(self, layer: TiledLayer | str, visible: bool = True) -> None:
        calls.ink_tiled_show_layer(self, self.layer(layer), visible)
