"""Tilesets and tilemaps, the cells of colour clash, and collision."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _calls as calls
from . import c
from ._batch import map_cell, map_cells
from ._objects import Object
from ._paint import Paint
from ._surface import Surface
from .types import Cell, CellsOptions, MapCell, Point, TilemapOptions, TilesetOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Items, Picture


class Tileset(Object, handle="ink_tileset"):
    """A copy of a sheet, or of NES `chr` bytes, cut into tiles that are numbered row by row."""

    def __init__(
        self,
        sheet: Picture | None = None,
        tile_width: int = 8,
        tile_height: int | None = None,
        **options: Unpack[TilesetOptions],
    ) -> None:
        self._become(
            calls.ink_tileset_create(
                {"sheet": sheet, "tile_width": tile_width, "tile_height": tile_height, **options}
            )
        )

    def __len__(self) -> int:
        return calls.ink_tileset_count(self)

    @property
    def tile_size(self) -> tuple[int, int]:
        return calls.ink_tileset_tile_width(self), calls.ink_tileset_tile_height(self)

    def replace(
        self, first: int, sheet: Picture | None = None, **options: Unpack[TilesetOptions]
    ) -> None:
        """Replaces the tiles from `first` on."""
        calls.ink_tileset_replace(self, first, {"sheet": sheet, **options})

    def set_flags(self, tile: int, flags: int) -> None:
        """Gives a tile eight bits of your own, such as "solid"."""
        calls.ink_tileset_set_flags(self, tile, flags)


class Tilemap(Object, handle="ink_tilemap"):
    """A grid of cells, as map[column, row].

    A cell is a tile's number, (tile, bank, flip), or None or -1 where it is empty.
    """

    def __init__(
        self, tileset: Tileset, cells: Items[Any], **options: Unpack[TilemapOptions]
    ) -> None:
        """Copies the cells from a list of rows, or from an array."""
        rows: Any = cells
        if len({len(row) for row in rows}) != 1:
            raise ValueError("a map needs rows that are all of one length")
        self._become(
            calls.ink_tilemap_create(
                dict(
                    tileset=tileset,
                    columns=len(rows[0]),
                    rows=len(rows),
                    cells=map_cells(rows),
                    **options,
                )
            )
        )

    @property
    def columns(self) -> int:
        return calls.ink_tilemap_columns(self)

    @property
    def rows(self) -> int:
        return calls.ink_tilemap_rows(self)

    def __getitem__(self, place: tuple[int, int]) -> MapCell | None:
        column, row = place
        cell = calls.ink_tilemap_get(self, column, row)
        return None if cell.tile == c.INK_NO_TILE else cell

    def __setitem__(self, place: tuple[int, int], cell: int | tuple[int, ...] | None) -> None:
        column, row = place
        calls.ink_tilemap_set(self, column, row, map_cell(cell))

    def flags(self, column: int, row: int) -> int:
        """The cell's own flags together with its tile's."""
        return calls.ink_tilemap_flags(self, column, row)

    def set_flags(self, column: int, row: int, flags: int) -> None:
        calls.ink_tilemap_set_flags(self, column, row, flags)


class Cells(Object, handle="ink_cells"):
    """The one-bit picture and the grid of (ink, paper, blink) that make colour clash."""

    def __init__(self, width: int, height: int, **options: Unpack[CellsOptions]) -> None:
        self._become(calls.ink_cells_create({"width": width, "height": height, **options}))

    @property
    def columns(self) -> int:
        return calls.ink_cells_columns(self)

    @property
    def rows(self) -> int:
        return calls.ink_cells_rows(self)

    @property
    def mask(self) -> Surface:
        """Bit 0 of a pixel is ink, and bit 1 exempts it from clash."""
        return calls.ink_cells_mask(self)

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        column, row = place
        return calls.ink_cells_get(self, column, row)

    def __setitem__(self, place: tuple[int, int], cell: tuple[Any, ...]) -> None:
        column, row = place
        calls.ink_cells_set(self, column, row, cell)


class Body:
    """A picture or a tilemap, placed as Canvas.draw would place it."""

    def __init__(
        self,
        source: Picture | Tilemap,
        x: int = 0,
        y: int = 0,
        paint: Paint | None = None,
        *,
        frame: Items[int] | None = None,
    ) -> None:
        self.source, self.x, self.y, self.paint, self.frame = source, x, y, paint, frame

    def _options(self) -> dict[str, object]:
        return {
            "map" if isinstance(self.source, Tilemap) else "source": self.source,
            "x": self.x,
            "y": self.y,
            "paint": self.paint,
            "frame": self.frame,
        }


def collide(a: Body, b: Body) -> Point | None:
    """The first pixel that both would draw."""
    contact = c.ink_point()
    touching = calls.ink_collide(a._options(), b._options(), contact)
    return Point(contact.x, contact.y) if touching else None
