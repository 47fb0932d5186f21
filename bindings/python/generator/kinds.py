"""Decides how the values of each field and parameter travel between Python and C.

Its type says most of that. The tables here hold what a C type cannot say.
"""

from __future__ import annotations

import os
from typing import Iterator, NamedTuple

from .low_level import Entry, ctype


class Kind(NamedTuple):
    code: str  # makes its converter, from inkblit/_kinds
    given: str  # the annotation of what it accepts
    read: str  # and of what it gives


RAW = Kind("RAW", "Any", "Any")
PLAIN = {
    "ink_color": Kind("COLOR", "Color", "int | str | None"),
    "ink_bool": Kind("BOOLEAN", "bool", "bool"),
    "bool": Kind("BOOLEAN", "bool", "bool"),
    "float": Kind("REAL", "float", "float"),
    "double": Kind("REAL", "float", "float"),
    "ink_pair": Kind("PAIR", "float | Sequence[float]", "tuple[float, float] | None"),
    "void": Kind("RAW", "None", "None"),
}
# By the name of a field, or of a struct and its field.
SPECIAL = {
    "flip": Kind("FLIP", "int", "Flip"),
    "ink_paint.opacity": Kind("Tagged(c.INK_OPACITY, 255)", "int", "int"),
    "ink_text_style.reveal": Kind("Tagged(c.INK_REVEAL, 1 << 29)", "int", "int"),
    "ink_nes_state.mask": Kind("Tagged(c.INK_NES_MASK, 255)", "int", "int"),
    "ink_nes_palette_options.mask": Kind("Tagged(c.INK_NES_MASK, 255)", "int", "int"),
    "ink_paint.pattern": Kind("PATTERN", "int | Items[int]", "Any"),
    "ink_surface_options.pixels": RAW,
    "ink_surface_options.copy": RAW,
    "ink_pack.graphics": RAW,
    "ink_tiled_get_tile.flip": RAW,
    "path": Kind("PATH", "Path", "str"),
    "warn": Kind("WARN", "Callable[[str], object]", "Any"),
    "on_read": Kind("ON_READ", "Callable[[str], object]", "Any"),
    "progress": Kind("PROGRESS", "Callable[[float], object]", "Any"),
    "fetch": Kind("FETCH", "Callable[[str], bytes | None]", "Any"),
    "store": Kind("STORE", "Callable[[str, bytes], object]", "Any"),
}
# The count of an array, where it is not NAME_length, NAME_count or the singular's count.
COUNTS = {
    "data": "length",
    "bytes": "length",
    "colors": "count",
    "rgb": "count",
    "vertices": "vertex_count",
    "indices": "index_count",
    "column_scroll": "column_count",
    "stencil_indices": "stencil_index_count",
    "line_transforms": "line_count",
    "line_scroll": "line_count",
    "line_paints": "line_count",
    "line_lights": "line_count",
}
# Arrays with no count. Where the length is None, their caller checks it.
LENGTHS = {
    "ink_paint.blend_table": "65536",
    "ink_zx_view.bytes": "c.INK_ZX_SCREEN_BYTES",
    "ink_tilemap_options.cells": "None",
    "ink_pack_options.priority": "None",
}
# Structs that a caller gives as a tuple, and how many of their fields it needs.
REQUIRED = {
    "ink_map_cell": 1,
    "ink_graphics_cell": 1,
    "ink_cell": 0,
    "ink_tiled_actor": 1,
    "ink_sprite": 2,
    "ink_constant": 2,
}
# Fields that Python does not see.
INTERNAL = {"size", "error", "allocator", "user", "reserved", "parallel", "next"}
# Objects for which something else can stand in.
LOOSE = {"ink_palette": "PaletteLike", "ink_surface": "Picture"}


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


class Api:
    def __init__(self, api: Entry) -> None:
        self.functions = [call for call in api["functions"] if call["library"] != "inkblit-gl"]
        self.enums = {enum["name"]: enum_names(enum) for enum in api["enums"]}
        self.handles = {handle["name"]: handle["destroy"] for handle in api["handles"]}
        self.structs = {
            struct["name"]: struct
            for struct in api["structs"]
            if struct["library"] != "inkblit-gl"
            and struct["name"] not in ("ink_error", "ink_allocator", "ink_pair")
        }

    def role(self, name: str) -> str:
        """Options are keywords, a record is read where it lies, and a value is a tuple."""
        if name not in self.structs:
            return ""
        struct = self.structs[name]
        if struct["options"]:
            return "options"
        points = any(field["type"]["pointers"] for field in struct["fields"])
        return "record" if (points or name.endswith("_info")) and name not in REQUIRED else "value"

    def plain(self, base: str) -> Kind:
        name = class_name(base)
        if base in PLAIN:
            return PLAIN[base]
        if base in self.enums:
            return Kind(base, name, name)
        if self.role(base) == "value":
            parts = {
                self.plain(each["type"]["base"]).given for each in self.structs[base]["fields"]
            }
            given = f"Items[{parts.pop() if parts in ({'int'}, {'float'}) else 'Any'}]"
            return Kind(base, "Color" if base == "ink_rgba" else given, name)
        return Kind(f"Integer({ctype({'base': base, 'pointers': 0})})", "int", "int")

    def pointer(self, base: str, const: bool) -> Kind:
        name = class_name(base)
        if base == "char":
            return Kind("TEXT", "str", "str")
        if base in self.handles:
            known = "dict[str, Any]" if base == "ink_tiled_properties" else f"inkblit.{name}"
            known = "Any" if base in ("ink_file", "ink_palette_builder") else known
            return Kind(f"Handle({base!r}, {const})", LOOSE.get(base, known), known)
        if self.role(base) == "record":
            return Kind(base, name, name)
        if self.role(base) == "options" and const:
            prepared = "inkblit.Paint | " if base == "ink_paint" else ""
            return Kind(base, prepared + options_name(base), "Any")
        if self.role(base) == "value" and const:
            return Kind(f"Pointer({base})", self.plain(base).given, "Any")
        return RAW

    def array(self, type_: Entry, length: str = "None", holes: bool = False) -> Kind:
        base = "uint8_t" if type_["base"] == "void" else type_["base"]
        item = self.pointer(base, True) if type_["pointers"] > 1 else self.plain(base)
        if holes and type_["pointers"] > 1:
            item = Kind(f"Nullable({item.code})", f"{item.given} | None", item.read)
        stored = ctype({"base": base, "pointers": type_["pointers"] - 1}, "c.")
        given = "Items[Any] | dict[Any, Any]" if base == "ink_swap" else f"Items[{item.given}]"
        return Kind(
            f"Array({item.code}, {stored}, {ctype(type_, 'c.')}, {length})",
            given,
            f"list[{item.read}]",
        )

    def kind(self, owner: str, name: str, type_: Entry, counted: bool = False) -> Kind:
        place = f"{owner}.{name}"
        if special := SPECIAL.get(place) or SPECIAL.get(name):
            return special
        if not type_["pointers"]:
            return self.plain(type_["base"])
        if self.role(type_["base"]) == "record" and owner in self.structs and name.endswith("s"):
            link = "next_item" if name == "items" else "next"
            return Kind(
                f"Chain({type_['base']}, {link!r})", "Any", f"list[{class_name(type_['base'])}]"
            )
        if counted or place in LENGTHS:
            return self.array(type_, LENGTHS.get(place, "None"), holes=name != "pictures")
        if type_["pointers"] > 1:
            base = type_["base"]
            return Kind(
                f"Made({base!r}, c.{self.handles[base]})", "", self.pointer(base, False).read
            )
        return self.pointer(type_["base"], type_["const"])

    def fields(self, struct: Entry) -> Iterator[tuple[Entry, Kind, str | None]]:
        """The fields that Python sees, each with its kind and the field that counts it."""
        role = self.role(struct["name"])
        counts = {count_of(struct, field) for field in struct["fields"]}
        for field in struct["fields"]:
            if role == "value" or field["name"] not in INTERNAL | counts:
                count = count_of(struct, field)
                kind = self.kind(struct["name"], field["name"], field["type"], bool(count))
                yield field, kind, count
