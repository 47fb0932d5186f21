"""Writes inkblit/types.py and inkblit/_calls.py: each C type as a Python one, and the way between.

A type decides how its values travel. The tables here hold what a C type cannot say.
"""

from __future__ import annotations

import keyword
import os
import re
from typing import Iterator, NamedTuple

from generate_ctypes import Entry, ctype


class Kind(NamedTuple):
    code: str  # makes its converter, from inkblit/_kinds.py
    given: str  # the annotation of what it accepts
    read: str  # and of what it gives


RAW = Kind("k.RAW", "Any", "Any")
PLAIN = {
    "ink_color": Kind("k.COLOR", "Color", "int | str | None"),
    "ink_bool": Kind("k.BOOLEAN", "bool", "bool"),
    "bool": Kind("k.BOOLEAN", "bool", "bool"),
    "float": Kind("k.REAL", "float", "float"),
    "double": Kind("k.REAL", "float", "float"),
    "ink_pair": Kind("k.PAIR", "float | Sequence[float]", "tuple[float, float] | None"),
    "void": Kind("k.RAW", "None", "None"),
}
# By the name of a field, or of a struct and its field.
SPECIAL = {
    "flip": Kind("k.FLIP", "int", "Flip"),
    "ink_paint.opacity": Kind("k.Tagged(c.INK_OPACITY, 255)", "int", "int"),
    "ink_text_style.reveal": Kind("k.Tagged(c.INK_REVEAL, 1 << 29)", "int", "int"),
    "ink_nes_state.mask": Kind("k.Tagged(c.INK_NES_MASK, 255)", "int", "int"),
    "ink_nes_palette_options.mask": Kind("k.Tagged(c.INK_NES_MASK, 255)", "int", "int"),
    "ink_paint.pattern": Kind("k.PATTERN", "int | Items[int]", "Any"),
    "ink_surface_options.pixels": RAW,
    "ink_surface_options.copy": RAW,
    "ink_pack.graphics": RAW,
    "path": Kind("k.PATH", "Path", "str"),
    "warn": Kind("k.WARN", "Callable[[str], object]", "Any"),
    "on_read": Kind("k.ON_READ", "Callable[[str], object]", "Any"),
    "progress": Kind("k.PROGRESS", "Callable[[float], object]", "Any"),
    "fetch": Kind("k.FETCH", "Callable[[str], bytes | None]", "Any"),
    "store": Kind("k.STORE", "Callable[[str, bytes], object]", "Any"),
}
# The count of an array, where it is not NAME_length, NAME_count or the singular's count.
COUNTS = {"data": "length", "bytes": "length", "colors": "count", "rgb": "count",
          "vertices": "vertex_count", "indices": "index_count", "column_scroll": "column_count",
          "stencil_indices": "stencil_index_count", "line_transforms": "line_count",
          "line_scroll": "line_count", "line_paints": "line_count", "line_lights": "line_count"}
LENGTHS = {"ink_paint.blend_table": "65536", "ink_zx_view.bytes": "c.INK_ZX_SCREEN_BYTES",
           "ink_tilemap_options.cells": "None", "ink_pack_options.priority": "None"}
# Parameters that take None for NULL.
NULLABLE = {"path", "tag", "property", "properties", "previous", "ink_tiled_set_tile.tile",
            "ink_surface_set_palette.palette", "ink_draw_atlas.name", "ink_atlas_frame_at.name"}
# Calls whose result goes on using what its options gave.
BORROWERS = {"ink_surface_create", "ink_canvas_create", "ink_tilemap_create", "ink_check",
             "ink_palette_builder_create"}
# Structs that a short tuple can give, and how many fields it needs.
REQUIRED = {"ink_map_cell": 1, "ink_graphics_cell": 1, "ink_cell": 0, "ink_tiled_actor": 1,
            "ink_sprite": 2}
INTERNAL = {"size", "error", "allocator", "user", "reserved", "parallel", "next"}
# Fields that the package fills in from parameters of its own.
POSITIONAL = {
    "ink_canvas_options": "width height", "ink_cells_options": "width height",
    "ink_tilemap_options": "tileset columns rows cells", "ink_load_options": "data",
    "ink_tileset_options": "sheet tile_width tile_height", "ink_check_options": "picture machine",
    "ink_pack_options": "machine", "ink_graphics_options": "machine", "ink_font_options": "sheet",
    "ink_zx_sprites_options": "sheet", "ink_zx_tape_options": "screen", "ink_zx_packing": "part",
    "ink_zx_view": "screen bytes", "ink_text_style": "color",
}
LOOSE = {"ink_palette": "PaletteLike", "ink_surface": "Picture"}

TYPES_PREAMBLE = '''"""Names, options and plain values. Generated from api.json."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, Literal, NamedTuple, Sequence, TypedDict

from ._objects import Flip, Record

if TYPE_CHECKING:
    import inkblit

    from ._hints import Color, Items, PaletteLike, Path, Picture
'''
CALLS_PREAMBLE = '''"""Every C call, taking and giving Python values. Generated from api.json."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from . import _kinds as k
from . import c, types
from ._call import Call
from .types import *

if TYPE_CHECKING:
    import inkblit

    from ._objects import Flip
'''


def class_name(name: str) -> str:
    return "".join(word.title() for word in name.split("_")[1:])


def options_name(name: str) -> str:
    return class_name(name).removesuffix("Options") + "Options"


def enum_names(enum: Entry) -> dict[str, int]:
    """INK_BLEND_ADD is "add"."""
    prefix = os.path.commonprefix([value["name"] for value in enum["values"]]).rfind("_") + 1
    return {value["name"][prefix:].lower(): value["value"] for value in enum["values"]}


def count_of(struct: Entry, field: Entry) -> str | None:
    name = field["name"]
    if not field["type"]["pointers"] or field["type"]["base"] == "char":
        return None
    numbers = [each["name"] for each in struct["fields"] if not each["type"]["pointers"]]
    guesses = [f"{name}_length", f"{name}_count", f"{name[:-1]}_count", COUNTS.get(name)]
    return next((guess for guess in guesses if guess in numbers), None)


class Generator:
    def __init__(self, api: Entry) -> None:
        self.functions = [call for call in api["functions"] if call["library"] != "inkblit-gl"]
        self.enums = {enum["name"]: enum_names(enum) for enum in api["enums"]}
        self.handles = {handle["name"]: handle["destroy"] for handle in api["handles"]}
        self.structs = {struct["name"]: struct for struct in api["structs"]
                        if struct["library"] != "inkblit-gl"
                        and struct["name"] not in ("ink_error", "ink_allocator", "ink_pair")}

    def role(self, name: str) -> str:
        """Options are keywords, a record is read where it lies, and a value is a tuple."""
        if name not in self.structs:
            return ""
        struct = self.structs[name]
        if struct["options"]:
            return "options"
        points = any(field["type"]["pointers"] for field in struct["fields"])
        is_given = name in REQUIRED or name == "ink_constant"
        return "record" if (points and not is_given) or name.endswith("_info") else "value"

    def plain(self, base: str) -> Kind:
        name = class_name(base)
        if base in PLAIN:
            return PLAIN[base]
        if base in self.enums:
            return Kind(base, name, name)
        if self.role(base) == "value":
            return Kind(base, "Color" if base == "ink_rgba" else "Items[Any]", name)
        return Kind(f"k.Integer({ctype({'base': base, 'pointers': 0})})", "int", "int")

    def pointer(self, base: str, const: bool) -> Kind:
        name = class_name(base)
        if base == "char":
            return Kind("k.TEXT", "str", "str")
        if base in self.handles:
            known = "dict[str, Any]" if base == "ink_tiled_properties" else f"inkblit.{name}"
            known = "Any" if base in ("ink_file", "ink_palette_builder") else known
            return Kind(f"k.Handle({base!r}, {const})", LOOSE.get(base, known), known)
        if self.role(base) == "record":
            return Kind(base, name, name)
        if self.role(base) == "options" and const:
            prepared = "inkblit.Paint | " if base == "ink_paint" else ""
            return Kind(base, prepared + options_name(base), "Any")
        if self.role(base) == "value" and const:
            return Kind(f"k.Pointer({base})", "Items[Any]", "Any")
        return RAW

    def array(self, type_: Entry, length: str = "None", holes: bool = False) -> Kind:
        base = "uint8_t" if type_["base"] == "void" else type_["base"]
        item = self.pointer(base, True) if type_["pointers"] > 1 else self.plain(base)
        if holes and type_["pointers"] > 1:
            item = Kind(f"k.Nullable({item.code})", f"{item.given} | None", item.read)
        stored = ctype({"base": base, "pointers": type_["pointers"] - 1}, "c.")
        given = "Items[Any] | dict[Any, Any]" if base == "ink_swap" else f"Items[{item.given}]"
        return Kind(f"k.Array({item.code}, {stored}, {ctype(type_, 'c.')}, {length})", given,
                    f"list[{item.read}]")

    def kind(self, owner: str, name: str, type_: Entry, counted: bool = False) -> Kind:
        place = f"{owner}.{name}"
        if special := SPECIAL.get(place) or SPECIAL.get(name):
            return special
        if not type_["pointers"]:
            return self.plain(type_["base"])
        if self.role(type_["base"]) == "record" and name.endswith("s") and name != "previous":
            link = "next_item" if name == "items" else "next"
            return Kind(f"k.Chain({type_['base']}, {link!r})", "Any",
                        f"list[{class_name(type_['base'])}]")
        if counted or place in LENGTHS:
            return self.array(type_, LENGTHS.get(place, "None"), holes=name != "pictures")
        if type_["pointers"] > 1:
            base = type_["base"]
            return Kind(f"k.Made({base!r}, c.{self.handles[base]})", "",
                        self.pointer(base, False).read)
        return self.pointer(type_["base"], type_["const"])

    def fields(self, struct: Entry) -> Iterator[tuple[Entry, Kind, str | None]]:
        """The fields that Python sees, each with its kind and the field that counts it."""
        role = self.role(struct["name"])
        counts = {count_of(struct, field) for field in struct["fields"]}
        for field in struct["fields"]:
            if role == "value" or field["name"] not in INTERNAL | counts:
                count = count_of(struct, field)
                yield field, self.kind(struct["name"], field["name"], field["type"],
                                       bool(count)), count

    def members(self, struct: Entry) -> dict[str, str]:
        """The lines of a struct's class, by field."""
        name, role = struct["name"], self.role(struct["name"])
        lines = {}
        for number, (field, kind, _) in enumerate(self.fields(struct)):
            hint = kind.given if role == "options" else kind.read
            single = field["type"]["pointers"] and not re.match("str|list|dict", kind.read)
            if role != "options" and single and re.search("NULL|plain", field["comment"]):
                hint += " | None"
            if number >= REQUIRED.get(name, len(struct["fields"])):
                default = {"int": "0", "bool": "False", "Flip": "Flip(0)"}.get(hint, "None")
                hint = f"{'Any' if default == 'None' else hint} = {default}"
            if role == "value" and field["name"] in ("count", "index"):
                hint += "  # type: ignore[assignment]"
            key = field["name"] + "_" * keyword.iskeyword(field["name"])
            about = f"\n    {field['comment']!r}" if field["comment"] and role != "value" else ""
            if key not in POSITIONAL.get(name, "").split():
                lines[key] = f"    {key}: {hint}{about}"
        return lines

    def types(self) -> Iterator[str]:
        yield TYPES_PREAMBLE
        for name, values in self.enums.items():
            yield f"{class_name(name)} = Literal{list(values)}"
        for name, struct in self.structs.items():
            yield {"options": f"class {options_name(name)}(TypedDict, total=False):",
                   "record": f"class {class_name(name)}(Record):",
                   "value": f"class {class_name(name)}(NamedTuple):"}[self.role(name)]
            yield f"    {struct['comment']!r}"
            yield from self.members(struct).values()
        yield "class TextOptions(TypedDict, total=False):\n    'A text style and a paint together.'"
        yield from (self.members(self.structs["ink_paint"])
                    | self.members(self.structs["ink_text_style"])).values()

    def call(self, function: Entry) -> str:
        name, parameters = function["name"], function["parameters"]
        returns = function["returns"]
        result = (PLAIN["void"]._replace(code="k.STATUS") if returns["base"] == "ink_status"
                  else self.kind(name, "", returns))
        if result.code.startswith("k.Pointer"):
            result = RAW
        hint = result.read
        kinds = []
        counted = False
        for parameter, following in zip(parameters, [*parameters[1:], None]):
            key, type_ = parameter["name"], parameter["type"]
            is_count = counted
            counted = bool(following and type_["pointers"] and type_["const"]
                           and re.search("count$|length$", following["name"])
                           and not following["type"]["pointers"])
            kind = self.kind(name, key, type_, counted)
            code = "k.COUNT" if is_count else kind.code
            if type_["base"] == "ink_error" and not type_["const"]:
                code = "k.ERROR"
            elif key in NULLABLE or f"{name}.{key}" in NULLABLE:
                code = f"k.Nullable({code})"
            elif code.startswith("k.Made"):
                hint = kind.read
            kinds.append(f"{key!r}: {code}")
        return (f"{name}: Call[{hint}] = Call(c.{name}, {{{', '.join(kinds)}}}, {result.code}, "
                f"{name in BORROWERS})")

    def calls(self) -> Iterator[str]:
        yield CALLS_PREAMBLE
        for name, values in self.enums.items():
            yield f"{name} = k.Enumeration({values})"
        for name, struct in self.structs.items():
            python = f"types.{class_name(name)}"
            required = REQUIRED.get(name, len(struct["fields"]))
            value = "Rgba" if name == "ink_rgba" else "Value"
            yield {"options": f"{name} = k.Options(c.{name})",
                   "record": f"{name} = k.RecordPointer(c.{name}, {python})",
                   "value": f"{name} = k.{value}(c.{name}, {python}, {required})"}[self.role(name)]
        for name, struct in self.structs.items():
            yield f"{name}.describe({{"
            for field, kind, count in self.fields(struct):
                if kind is RAW and name != "ink_surface_options":
                    raise ValueError(f"{name}.{field['name']} needs a count or a length")
                yield f"    {field['name']!r}: ({kind.code}, {count!r}),"
            yield "})"
        yield from (self.call(function) for function in self.functions)
