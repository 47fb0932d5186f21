"""The canvas: drawing and presenting."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, Sequence, TypeVar, overload

from . import _calls as calls
from . import c
from ._batch import batch
from ._convert import Report
from ._kinds.base import Context
from ._machines import Graphics, ZxScreen, ZxSprites
from ._objects import Object
from ._paint import Paint, merged
from ._sprites import Aseprite, Atlas
from ._surface import Surface
from ._text import style_and_paint
from ._tiled import Tiled
from ._tiles import Cells, Tilemap, Tileset
from .types import (
    CanvasOptions,
    FloorOptions,
    PaintOptions,
    Point,
    Projection,
    Rect,
    TextOptions,
    TiledViewOptions,
    ViewOptions,
    ZxCanvasOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Color, Items, Picture

Window = TypeVar("Window", bound="Picture")


class Canvas(Object, handle="ink_canvas"):
    """Draws on a surface. Every draw clips, and takes a Paint, a paint's keywords, or both."""

    def __init__(
        self, width: int | None = None, height: int | None = None, **options: Unpack[CanvasOptions]
    ) -> None:
        """Give a `target`, or a size: indexed if there is a palette, and otherwise RGBA."""
        if options.get("target") is None and options.get("palette") is None:
            options.setdefault("format", "rgba32")
        self._become(calls.ink_canvas_create({"width": width, "height": height, **options}))

    @staticmethod
    def spectrum(**options: Unpack[ZxCanvasOptions]) -> Canvas:
        """A 256x192 canvas that obeys the Spectrum's rules. Present it with clash=True."""
        return calls.ink_zx_canvas_create(options)

    @property
    def target(self) -> Surface:
        return calls.ink_canvas_target(self)

    @property
    def cells(self) -> Cells | None:
        return calls.ink_canvas_cells(self)

    @property
    def size(self) -> tuple[int, int]:
        return self.target.size

    @property
    def clip(self) -> tuple[int, int, int, int] | None:
        """The part of the target that can be drawn on. Set None for all of it."""
        return calls.ink_canvas_clip(self)

    @clip.setter
    def clip(self, clip: tuple[int, int, int, int] | None) -> None:
        calls.ink_canvas_set_clip(self, clip)

    @property
    def camera(self) -> tuple[int, int]:
        """The point of the world that lands at the target's top left corner."""
        return calls.ink_canvas_camera(self)

    @camera.setter
    def camera(self, camera: tuple[int, int]) -> None:
        x, y = camera
        calls.ink_canvas_set_camera(self, x, y)

    def __repr__(self) -> str:
        return f"<Canvas on {self.target!r}>"

    def clear(self, color: Color | None = None) -> None:
        """Sets every pixel of the clip: by default to transparent black, or index 0."""
        calls.ink_clear(self, color)

    def draw(
        self,
        source: Picture | Tilemap | Graphics,
        x: int = 0,
        y: int = 0,
        paint: Paint | None = None,
        *,
        frame: Items[int] | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        """Draws a picture, a `frame` of one, or a map, with its top left corner at x, y."""
        if not isinstance(source, (Tilemap, Graphics)):
            calls.ink_draw(self, source, frame, x, y, merged(paint, options))
        elif frame is not None:
            raise TypeError("a map has no frame: set the canvas's clip")
        elif isinstance(source, Tilemap):
            calls.ink_draw_tilemap(self, source, x, y, merged(paint, options))
        else:
            with source._owner.lock:
                tilemap = calls.ink_graphics_tilemap(source)
                calls.ink_draw_tilemap(self, tilemap, x, y, merged(paint, options))

    def draw_sprites(
        self,
        source: Picture,
        sprites: Items[Any],
        paint: Paint | Sequence[Paint | None] | None = None,
        *,
        frame: Items[Any] | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        """Draws a batch from sprite_array, or from an array or a list of positions.

        With positions, `frame` is one for all, or one for each. Given several paints, each sprite
        chooses its own by number.
        """
        sheet = Surface._coerce(source, const=True)
        paints = [paint] if paint is None or isinstance(paint, Paint) else paint
        calls.ink_draw_sprites(
            self, sheet, batch(sprites, frame, sheet), [merged(each, options) for each in paints]
        )

    def draw_tile(
        self,
        tileset: Tileset,
        tile: int,
        x: int,
        y: int,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_tile(self, tileset, tile, x, y, merged(paint, options))

    def draw_animated(
        self,
        sprite: Aseprite | Atlas,
        tag: str | None,
        time: int,
        x: int,
        y: int,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        """Draws the frame that shows `time` milliseconds after a tag starts."""
        call = calls.ink_draw_atlas if isinstance(sprite, Atlas) else calls.ink_draw_aseprite
        call(self, sprite, tag, time, x, y, merged(paint, options))

    def draw_tiled(
        self, level: Tiled, x: int = 0, y: int = 0, **view: Unpack[TiledViewOptions]
    ) -> None:
        calls.ink_draw_tiled(self, level, x, y, view)

    def draw_text(
        self,
        text: str,
        x: int,
        y: int,
        color: Color | None = None,
        paint: Paint | None = None,
        **options: Unpack[TextOptions],
    ) -> None:
        """Takes the keywords of a text style too, such as font, width, align and shadow."""
        calls.ink_draw_styled_text(
            self, text, x, y, *style_and_paint(paint, {"color": color, **options})
        )

    def draw_panel(
        self,
        source: Picture,
        center: Items[int],
        area: Items[int],
        paint: Paint | None = None,
        *,
        frame: Items[int] | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        """Fits a nine-slice picture to `area`, with its corners unscaled."""
        calls.ink_draw_panel(self, source, frame, center, area, merged(paint, options))

    def draw_mesh(
        self,
        source: Picture | Tilemap,
        vertices: Items[Any],
        indices: Items[int] | None = None,
        paint: Paint | None = None,
        *,
        frame: Items[int] | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        """Draws textured triangles, or one convex polygon, from vertices of (x, y, u, v)."""
        mesh = {
            "map" if isinstance(source, Tilemap) else "source": source,
            "frame": frame,
            "vertices": vertices,
            "indices": indices,
        }
        calls.ink_draw_mesh(self, mesh, merged(paint, options))

    def draw_zx(self, screen: ZxScreen) -> None:
        calls.ink_draw_zx(self, screen)

    def draw_zx_sprite(self, sprites: ZxSprites, frame: int, x: int, y: int, flip: int = 0) -> None:
        calls.ink_draw_zx_sprite(self, sprites, frame, x, y, flip)

    def draw_report(self, report: Report, scale: int) -> None:
        """Marks the offences on the checked picture, which the canvas shows at this scale."""
        calls.ink_draw_report(self, report, scale)

    def draw_pixel(
        self,
        x: int,
        y: int,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_pixel(self, x, y, color, merged(paint, options))

    def draw_line(
        self,
        x0: int,
        y0: int,
        x1: int,
        y1: int,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        """Includes both ends."""
        calls.ink_draw_line(self, x0, y0, x1, y1, color, merged(paint, options))

    def draw_rect(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        /,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_rect(self, x, y, width, height, color, merged(paint, options))

    def fill_rect(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        /,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_fill_rect(self, x, y, width, height, color, merged(paint, options))

    def draw_ellipse(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        /,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_ellipse(self, x, y, width, height, color, merged(paint, options))

    def fill_ellipse(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        /,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_fill_ellipse(self, x, y, width, height, color, merged(paint, options))

    def draw_circle(
        self,
        x: int,
        y: int,
        radius: int,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_circle(self, x, y, radius, color, merged(paint, options))

    def fill_circle(
        self,
        x: int,
        y: int,
        radius: int,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_fill_circle(self, x, y, radius, color, merged(paint, options))

    def draw_rounded_rect(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        radius: int,
        /,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_rounded_rect(
            self, x, y, width, height, radius, color, merged(paint, options)
        )

    def fill_rounded_rect(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        radius: int,
        /,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_fill_rounded_rect(
            self, x, y, width, height, radius, color, merged(paint, options)
        )

    def draw_polygon(
        self,
        vertices: Items[Any],
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_polygon(self, vertices, color, merged(paint, options))

    def fill_polygon(
        self,
        vertices: Items[Any],
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_fill_polygon(self, vertices, color, merged(paint, options))

    def draw_points(
        self,
        points: Items[Any],
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_draw_points(self, points, color, merged(paint, options))

    def flood_fill(
        self,
        x: int,
        y: int,
        color: Color,
        paint: Paint | None = None,
        **options: Unpack[PaintOptions],
    ) -> None:
        calls.ink_flood_fill(self, x, y, color, merged(paint, options))

    @overload
    def present(self, window: None = None, **view: Unpack[ViewOptions]) -> Surface:
        ...

    @overload
    def present(self, window: Window, **view: Unpack[ViewOptions]) -> Window:
        ...

    def present(self, window: Picture | None = None, **view: Unpack[ViewOptions]) -> Picture:
        """Writes the picture to a 32-bit window, such as pygame's, or to a new RGBA surface.

        A new one has a margin of `x` and `y` all round.
        """
        if window is None:
            width, height = self.size
            scale = view.get("scale") or 1
            width = view.get("width") or width * (view.get("scale_x") or scale)
            height = view.get("height") or height * (view.get("scale_y") or scale)
            window = Surface(width + 2 * (view.get("x") or 0), height + 2 * (view.get("y") or 0))
        calls.ink_present(self, window, view)
        return window

    def fit(self, window_size: tuple[int, int], pixel_aspect: float | None = None) -> Rect:
        """The picture's place in a window: at a whole scale, or stretched to a pixel's aspect."""
        width, height = window_size
        if pixel_aspect is not None:
            return calls.ink_fit_area(self, width, height, pixel_aspect)
        area = c.ink_rect()
        calls.ink_fit_window(self, width, height, area)
        return Rect(area.x, area.y, area.width, area.height)

    def from_window(self, x: int, y: int, /, **view: Unpack[ViewOptions]) -> Point | None:
        """The pixel of the target that a view shows at this pixel of the window."""
        point = calls.ink_point.write((x, y), Context())
        return Point(point.x, point.y) if calls.ink_view_to_canvas(self, view, point) else None

    def capture_zx(self, screen: ZxScreen | None = None) -> ZxScreen:
        """Writes a Spectrum canvas's bitmap and attributes to a screen, or to a new one."""
        screen = screen or ZxScreen()
        calls.ink_zx_capture(screen, self)
        return screen


def floor_lines(height: int, **camera: Unpack[FloorOptions]) -> Any:
    """A Mode 7 floor for a target of this height: effects={"line_transforms": lines}."""
    lines = bytearray(ctypes.sizeof(c.ink_line) * max(height, 1))
    calls.ink_floor_lines(camera, c.ink_line.from_buffer(lines), height)
    return memoryview(lines).cast("d", (max(height, 1), 4))


def floor_project(x: float, y: float, /, **camera: Unpack[FloorOptions]) -> Projection:
    """Where a point of that floor shows, and the zoom of what stands there: 0 if out of sight."""
    return calls.ink_floor_project(camera, x, y)
