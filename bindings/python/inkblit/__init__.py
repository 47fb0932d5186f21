"""Drawing where a pixel is a small number whose colour is chosen late.

    canvas = inkblit.Canvas(112, 80, palette="vga")
    canvas.draw(inkblit.load("hero.png"), 0, 0, light="#80c0ff")
    pixels = numpy.asarray(canvas.present(scale=3))

Keywords are the fields of the C options, and inkblit.types lists them. inkblit.c is the C API.
"""

from . import c, types
from ._batch import sprite_array
from ._canvas import Canvas, floor_lines, floor_project
from ._convert import (
    Report,
    check,
    convert,
    convert_nes,
    convert_palette,
    convert_zx,
    pack,
    pack_together,
)
from ._files import Transaction, save_data
from ._machines import Graphics, NesScreen, ZxScreen, ZxSprites, describe_machine
from ._objects import Flip
from ._paint import Paint
from ._palette import Palette, build_palette
from ._sprites import Animation, Aseprite, Atlas
from ._surface import Surface, load
from ._text import Font, measure_text
from ._tiled import Tiled
from ._tiles import Body, Cells, Tilemap, Tileset, collide
from .errors import (
    ArgumentError,
    DataError,
    Error,
    FileError,
    InkblitWarning,
    LimitError,
    PaletteError,
    UnsupportedError,
)
from .types import Point, Rect, Rgba, Sprite, TiledActor

__version__ = c.INK_VERSION
__all__ = [
    "Animation",
    "ArgumentError",
    "Aseprite",
    "Atlas",
    "Body",
    "Canvas",
    "Cells",
    "DataError",
    "Error",
    "FileError",
    "Flip",
    "Font",
    "Graphics",
    "InkblitWarning",
    "LimitError",
    "NesScreen",
    "Paint",
    "Palette",
    "PaletteError",
    "Point",
    "Rect",
    "Report",
    "Rgba",
    "Sprite",
    "Surface",
    "Tiled",
    "TiledActor",
    "Tilemap",
    "Tileset",
    "Transaction",
    "UnsupportedError",
    "ZxScreen",
    "ZxSprites",
    "build_palette",
    "c",
    "check",
    "collide",
    "convert",
    "convert_nes",
    "convert_palette",
    "convert_zx",
    "describe_machine",
    "floor_lines",
    "floor_project",
    "load",
    "measure_text",
    "pack",
    "pack_together",
    "save_data",
    "sprite_array",
    "types",
]
