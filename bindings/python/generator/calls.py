"""Writes inkblit/_calls.py: each function with the kinds of its parameters."""

from __future__ import annotations

import re
from typing import Iterator

from .kinds import PLAIN, RAW, REQUIRED, Api, class_name
from .low_level import Entry

# Parameters that take None for NULL.
NULLABLE = {
    "path",
    "tag",
    "property",
    "properties",
    "previous",
    "ink_tiled_set_tile.tile",
    "ink_surface_set_palette.palette",
    "ink_draw_atlas.name",
    "ink_atlas_frame_at.name",
}
# Calls whose result goes on using what its options gave.
BORROWERS = {
    "ink_surface_create",
    "ink_canvas_create",
    "ink_tilemap_create",
    "ink_check",
    "ink_palette_builder_create",
}

PREAMBLE = '''"""Every C call, taking and giving Python values. Generated from api.json."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from . import c, types
from ._call import Call
from ._kinds.arrays import *
from ._kinds.base import *
from ._kinds.callbacks import *
from ._kinds.handles import *
from ._kinds.scalars import *
from ._kinds.structs import *
from .types import *

if TYPE_CHECKING:
    import inkblit

    from ._objects import Flip
'''


def call(api: Api, function: Entry) -> str:
    name, parameters = function["name"], function["parameters"]
    returns = function["returns"]
    result = (
        PLAIN["void"]._replace(code="STATUS")
        if returns["base"] == "ink_status"
        else api.kind(name, "", returns)
    )
    if result.code.startswith("Pointer"):
        result = RAW
    hint = result.read
    kinds = []
    counted = False
    for parameter, following in zip(parameters, [*parameters[1:], None]):
        key, type_ = parameter["name"], parameter["type"]
        is_count = counted
        counted = bool(
            following
            and type_["pointers"]
            and type_["const"]
            and re.search("count$|length$", following["name"])
            and not following["type"]["pointers"]
        )
        kind = api.kind(name, key, type_, counted)
        code = "COUNT" if is_count else kind.code
        if type_["base"] == "ink_error" and not type_["const"]:
            code = "ERROR"
        elif key in NULLABLE or f"{name}.{key}" in NULLABLE:
            code = f"Nullable({code})"
        elif code.startswith("Made"):
            hint = kind.read
        kinds.append(f"{key!r}: {code}")
    return (
        f"{name}: Call[{hint}] = Call(c.{name}, {{{', '.join(kinds)}}}, {result.code}, "
        f"{name in BORROWERS})"
    )


def module(api: Api) -> Iterator[str]:
    yield PREAMBLE
    for name, values in api.enums.items():
        yield f"{name} = Enumeration({values})"
    for name, struct in api.structs.items():
        python = f"types.{class_name(name)}"
        required = REQUIRED.get(name, len(struct["fields"]))
        value = "Channels" if name == "ink_rgba" else "Value"
        yield {
            "options": f"{name} = Options(c.{name})",
            "record": f"{name} = RecordPointer(c.{name}, {python})",
            "value": f"{name} = {value}(c.{name}, {python}, {required})",
        }[api.role(name)]
    for name, struct in api.structs.items():
        yield f"{name}.describe({{"
        for field, kind, count in api.fields(struct):
            if kind is RAW and name != "ink_surface_options":
                raise ValueError(f"{name}.{field['name']} needs a count or a length")
            yield f"    {field['name']!r}: ({kind.code}, {count!r}),"
        yield "})"
    yield from (call(api, function) for function in api.functions)
