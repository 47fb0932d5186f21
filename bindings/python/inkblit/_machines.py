"""Old machines' own bytes: console graphics, and NES and Spectrum screens."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from . import _calls as calls
from . import c
from ._call import Call
from ._files import Saveable, Transaction, read
from ._kinds.base import Context
from ._kinds.structs import Prepared
from ._objects import Object, memory, target_of
from ._palette import Palette
from ._surface import Surface
from .types import (
    DataOptions,
    GraphicsCell,
    GraphicsInfo,
    GraphicsOptions,
    LoadOptions,
    Machine,
    MachineInfo,
    NesHit,
    NesLayer,
    NesPart,
    NesStateOptions,
    NesViewOptions,
    Part,
    Rgba,
    ZxLayout,
    ZxPackingOptions,
    ZxPart,
    ZxSpritesOptions,
    ZxTapeOptions,
    ZxViewOptions,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Color, Path, Picture, Source


def describe_machine(machine: Machine) -> MachineInfo:
    return calls.ink_machine_describe(machine)


def bytes_of(call: Call[Any], holder: Object, *part: str) -> memoryview:
    length = ctypes.c_size_t()
    address = target_of(call(holder, *part, length))
    return memory(address, length.value, holder._owner, holder._readonly)


class Graphics(Object, handle="ink_graphics"):
    """Tiles, a map and a palette in one console's bytes. Canvas.draw shows them."""

    def __init__(self, machine: Machine, **options: Unpack[GraphicsOptions]) -> None:
        self._become(calls.ink_graphics_create({"machine": machine, **options}))

    @property
    def info(self) -> GraphicsInfo:
        return calls.ink_graphics_describe(self)

    def part(self, part: Part) -> memoryview:
        """The bytes of "tiles", "map", "palette" and so on, to read or to edit in place."""
        return bytes_of(calls.ink_graphics_bytes, self, part)

    def save(
        self,
        part: Part,
        path: Path,
        *,
        transaction: Transaction | None = None,
        **options: Unpack[DataOptions],
    ) -> None:
        """Saves a part as it is or, by the path's extension, as C or assembler source."""
        calls.ink_graphics_save(self, part, path, options, {"transaction": transaction})

    def render(self) -> Surface:
        return calls.ink_graphics_render(self)

    def texel(self, tile: int, x: int, y: int) -> int:
        return calls.ink_graphics_texel(self, tile, x, y)

    def set_texel(self, tile: int, x: int, y: int, value: int) -> None:
        calls.ink_graphics_set_texel(self, tile, x, y, value)

    def cell(self, column: int, row: int) -> GraphicsCell:
        return calls.ink_graphics_cell_at(self, column, row)

    def set_cell(self, column: int, row: int, cell: tuple[int, ...]) -> None:
        calls.ink_graphics_set_cell(self, column, row, cell)

    def color(self, entry: int) -> Rgba:
        return calls.ink_graphics_color(self, entry)

    def set_color(self, entry: int, color: Color) -> None:
        calls.ink_graphics_set_color(self, entry, color)


class NesScreen(Saveable, handle="ink_nes_screen"):
    """A copy of the NES picture processor's memory and registers."""

    _save = calls.ink_nes_save
    _REGISTERS = ("ctrl", "mask", "scroll_x", "scroll_y", "mirroring", "unlimited_sprites")

    def __init__(self, **state: Unpack[NesStateOptions]) -> None:
        self._become(calls.ink_nes_create({"state": state}))

    @staticmethod
    def load(source: Source, **options: Unpack[LoadOptions]) -> NesScreen:
        return read(calls.ink_nes_load, source, options)

    def _state(self) -> Prepared:
        state = Prepared()
        state._kind, state._pointer = calls.ink_nes_state, calls.ink_nes_state_of(self)
        return state

    def part(self, part: NesPart) -> memoryview:
        """The bytes of "chr", "nametables", "palette" and so on, to read or to edit in place."""
        return bytes_of(calls.ink_nes_bytes, self, part)

    def set_registers(self, **registers: Unpack[NesStateOptions]) -> None:
        if self._readonly:
            raise ValueError("this NesScreen is read-only")
        state = self._state()._pointer.contents
        for name, value in registers.items():
            if name not in self._REGISTERS:
                raise TypeError(f"{name!r} is not one of {', '.join(self._REGISTERS)}")
            calls.ink_nes_state.write_field(state, name, value, {}, Context())

    def render(self, target: Picture | None = None, **view: Unpack[NesViewOptions]) -> Surface:
        """Writes the picture, or some of its lines, to `target` or to a new RGBA surface."""
        surface = surface_for(target, c.INK_NES_WIDTH, c.INK_NES_HEIGHT)
        calls.ink_nes_render(surface, self._state(), view)
        return surface

    def pick(self, x: int, y: int, layer: NesLayer = "visible") -> NesHit | None:
        """The tile and texel under a point."""
        hit = c.ink_nes_hit()
        is_hit = calls.ink_nes_pick(hit, self._state(), x, y, layer)
        return calls.ink_nes_hit.read(hit, None) if is_hit else None


def surface_for(target: Picture | None, width: int, height: int) -> Surface:
    return Surface(width, height) if target is None else Surface._coerce(target, const=False)


class ZxScreen(Saveable, handle="ink_zx_screen"):
    """A Spectrum screen. A new one is black ink on white paper."""

    _save = calls.ink_zx_save

    def __init__(self, layout: ZxLayout = "standard") -> None:
        self._become(calls.ink_zx_create({"layout": layout}))

    @staticmethod
    def load(source: Source, **options: Unpack[LoadOptions]) -> ZxScreen:
        return read(calls.ink_zx_load, source, options)

    @property
    def data(self) -> memoryview:
        """The bitmap and its attributes, to read or to edit in place."""
        return bytes_of(calls.ink_zx_bytes, self)

    @property
    def layout(self) -> ZxLayout:
        return calls.ink_zx_layout_of(self)

    @property
    def palette(self) -> Palette:
        """A copy of the 16 colours, or of its ULAplus palette."""
        return calls.ink_zx_palette_create({"screen": self})

    def render(self, target: Picture | None = None, **view: Unpack[ZxViewOptions]) -> Surface:
        """Shows it in the middle of `target`, or on a new RGBA surface."""
        surface = surface_for(target, c.INK_ZX_WIDTH, c.INK_ZX_HEIGHT)
        calls.ink_zx_render(surface, {"screen": self, **view})
        return surface

    def on_tape(self, **options: Unpack[ZxTapeOptions]) -> ZxScreen:
        """A copy to save as a .tap, perhaps with a loader and machine code."""
        return calls.ink_zx_tape_create({"screen": self, **options})


class ZxSprites(Object, handle="ink_zx_sprites"):
    """A sheet of sprites or glyphs in the Spectrum's terms: each pixel is ink, paper or clear."""

    def __init__(self, sheet: Picture, **options: Unpack[ZxSpritesOptions]) -> None:
        self._become(calls.ink_zx_sprites_create({"sheet": sheet, **options}))

    def __len__(self) -> int:
        return calls.ink_zx_sprites_count(self)

    def encode(self, part: ZxPart = "bits", **options: Unpack[ZxPackingOptions]) -> bytes:
        packing = dict(part=part, **options)
        length = ctypes.c_size_t()
        calls.ink_zx_sprites_encode(self, None, 0, length, packing)
        buffer = ctypes.create_string_buffer(length.value)
        calls.ink_zx_sprites_encode(self, buffer, length.value, length, packing)
        return buffer.raw
