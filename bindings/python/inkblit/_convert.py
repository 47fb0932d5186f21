"""Converting pictures, checking them against a machine's limits, and packing them."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, Sequence

from . import _calls as calls
from . import c
from ._kinds.handles import Made
from ._machines import Graphics, NesScreen, ZxScreen
from ._objects import Object
from ._palette import Palette
from ._surface import Surface
from .types import CheckOptions, ConvertOptions, Machine, Offence, PackOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Picture


def convert(
    picture: Picture, machine: Machine | None = None, **options: Unpack[ConvertOptions]
) -> Surface:
    """An indexed picture: in a given or a made palette, or as a machine could show it."""
    if machine is None:
        return calls.ink_convert(picture, options)
    if str(machine).lower() == "zx":
        screen = convert_zx(picture, **options)
        return screen.render(Surface(c.INK_ZX_WIDTH, c.INK_ZX_HEIGHT, palette=screen.palette))
    return calls.ink_convert_console(picture, machine, options)


def convert_palette(pictures: Sequence[Picture], **options: Unpack[ConvertOptions]) -> Palette:
    """One palette for several pictures, to give to convert with otherwise the same options."""
    return calls.ink_convert_palette(pictures, options)


def convert_zx(picture: Picture, **options: Unpack[ConvertOptions]) -> ZxScreen:
    return calls.ink_convert_zx(picture, options)


def convert_nes(picture: Picture, **options: Unpack[ConvertOptions]) -> NesScreen:
    return calls.ink_convert_nes(picture, options)


class Report(Object, handle="ink_report"):
    """What check found."""

    @property
    def legal(self) -> bool:
        return not calls.ink_report_count(self)

    @property
    def offences(self) -> list[Offence]:
        return [calls.ink_report_offence(self, i) for i in range(calls.ink_report_count(self))]

    @property
    def tiles(self) -> int:
        """How many different tiles there are; 0 where the colours did not fit."""
        return calls.ink_report_tiles(self)

    @property
    def zx(self) -> ZxScreen | None:
        """The screen that shows a legal Spectrum picture."""
        return calls.ink_report_zx(self)

    @property
    def nes(self) -> NesScreen | None:
        return calls.ink_report_nes(self)


def check(picture: Picture, machine: Machine, **options: Unpack[CheckOptions]) -> Report:
    """Whether a machine can show a picture. An illegal one raises nothing: it has offences."""
    return calls.ink_check({"picture": picture, "machine": machine, **options})


def pack_together(
    pictures: Sequence[Picture], machine: Machine, **options: Unpack[PackOptions]
) -> list[Graphics]:
    """Packs to one set of tiles and one palette. Maps give one result each; other kinds, one."""
    pictures = list(pictures)
    masks: Any = options.get("priority")
    if masks is not None and len(masks) != len(pictures):
        raise ValueError("priority: it needs a mask or None for each picture")
    pointer = ctypes.POINTER(c.ink_graphics)
    results = (pointer * max(len(pictures), 1))()
    try:
        calls.ink_pack(results, pictures, {"machine": machine, **options})
    finally:
        # A warning that is raised as an error comes after they were made.
        made = Made("ink_graphics", c.ink_graphics_destroy)
        graphics = [made.adopt(result) for result in results if result]
    return graphics


def pack(picture: Picture, machine: Machine, **options: Unpack[PackOptions]) -> Graphics:
    """A legal picture in a console's bytes. An illegal one raises DataError."""
    return pack_together([picture], machine, **options)[0]
