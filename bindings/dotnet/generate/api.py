"""The description of the API, and what its names, types and comments become in C#."""

from __future__ import annotations

import html
import os
import re
from typing import Any, Iterable, Iterator

Entry = dict[str, Any]

SCALARS = {
    "void": "void", "bool": "bool", "char": "byte", "float": "float", "double": "double",
    "uint8_t": "byte", "int16_t": "short", "uint16_t": "ushort", "int32_t": "int",
    "uint32_t": "uint", "uint64_t": "ulong", "size_t": "nuint",
    "ink_bool": "int", "ink_color": "InkColor",
}
KEYWORDS = {"base", "event", "fixed", "in", "is", "lock", "object", "out", "params", "ref",
            "string"}

# The structs that never grow and hold no pointer. Both levels use one C# type for each.
VALUES = """ink_rgba ink_point ink_rect ink_cycle ink_cell ink_swap ink_ramp ink_sprite ink_nes_hit
    ink_map_cell ink_graphics_cell ink_vertex ink_mesh_vertex ink_glyph ink_kerning ink_matrix
    ink_line ink_projection ink_tiled_vertex""".split()

# The fields that hold milliseconds.
TIMES = {"time", "duration"}


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return identifier(name[0] + pascal(name)[1:])


def identifier(name: str) -> str:
    return f"@{name}" if name in KEYWORDS else name


def block(head: str, members: Iterable[str]) -> Iterator[str]:
    yield from [head, "{", *(f"    {line}".rstrip() for line in members), "}", ""]


def summary(comment: str) -> Iterator[str]:
    if comment:
        text = html.escape(comment[0].upper() + comment[1:], quote=False)
        yield from (f"/// {line}" for line in f"<summary>{text}</summary>".split("\n"))


def count_of(struct: Entry, array: str) -> str | None:
    """The field that holds the length of an array."""
    singular = re.sub(r"s$", "", array.replace("indices", "index").replace("vertices", "vertex"))
    names = {f"{array}_length", f"{singular}_count"}
    if array in ("data", "bytes"):
        names.add("length")
    return next((field["name"] for field in struct["fields"] if field["name"] in names), None)


class Api:
    def __init__(self, description: Entry) -> None:
        def section(name: str) -> dict[str, Entry]:
            return {entry["name"]: entry for entry in description[name]}

        self.constants = section("constants")
        self.macros = section("macros")
        self.enums = section("enums")
        self.handles = section("handles")
        self.structs = section("structs")
        self.callbacks = section("callbacks")
        self.functions = section("functions")
        self.members: dict[str, str] = {}
        for enum in self.enums.values():
            names = [value["name"] for value in enum["values"]]
            start = os.path.commonprefix(names).rindex("_") + 1
            for name in names:
                member = pascal(name[start:].removeprefix("ERROR_"))
                member = f"Cells{member}" if member[0].isdigit() else member
                self.members[name] = f"{pascal(enum['name'])}.{member}"

    def native_type(self, of: Entry) -> str:
        base: str = of["base"]
        if base in self.callbacks:
            callback = self.callbacks[base]
            types = [each["type"] for each in callback["parameters"]] + [callback["returns"]]
            base = f"delegate* unmanaged<{', '.join(map(self.native_type, types))}>"
        elif base in self.enums or base in VALUES:
            base = pascal(base)
        elif base not in self.structs and base not in self.handles:
            base = SCALARS[base]
        return base + "*" * int(of["pointers"])

    def friendly(self, field: Entry) -> tuple[str, str, str]:
        """For a field that is no pointer: its type, and how to convert {} from C and to C."""
        name, base = field["name"], field["type"]["base"]
        native = self.native_type(field["type"])
        if base == "ink_bool":
            return "bool", "{} != 0", "{} ? 1 : 0"
        if base == "ink_pair":
            return "(float X, float Y)?", "Numbers.Pair({})", "Numbers.Pair({})"
        if name == "flip":
            return "InkFlip", "(InkFlip){}", f"({native}){{}}"
        if name in TIMES:
            return ("TimeSpan", "TimeSpan.FromMilliseconds({})",
                    f"Numbers.Milliseconds<{native}>({{}})")
        if name == "tick":
            return "int", "(int){}", "(uint){}"
        if native in ("short", "ushort", "uint", "nuint") or (native, name) == ("byte", "bank"):
            return "int", "(int){}", f"Numbers.As<{native}>({{}})"
        return native, "{}", "{}"

    def summary(self, comment: str) -> Iterator[str]:
        """A comment, with the names that the friendly level has."""
        comment = re.sub(r"\bINK_\w+", lambda name: self.members.get(name[0], name[0]), comment)
        comment = re.sub(r"`(\w+)`", lambda name: pascal(name[1]), comment)
        return summary(comment.replace("NULL", "null"))
