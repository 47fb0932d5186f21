"""The low level: all of the C API, under its own names."""

from __future__ import annotations

import json
from typing import Iterator

from .api import VALUES, Api, Entry, block, identifier, summary

# The description calls all of these integers. Any other is a tagged number, for a uint32_t.
MACRO_TYPES = {
    "INK_INDEX": "InkColor", "INK_RGB": "InkColor", "INK_RGB3": "InkColor", "INK_UNSET": "InkColor",
    "INK_COLOR_VALUE": "int", "INK_ZX_PIXEL_OFFSET": "int", "INK_ZX_ATTRIBUTE_OFFSET": "int",
    "INK_INVERSE_TABLE_BYTES": "nuint",
}


def constant(entry: Entry) -> str:
    name, value = entry["name"], entry["value"]
    if name in MACRO_TYPES:
        return f"public static {MACRO_TYPES[name]} {name} => new({value});"
    kind = "string" if isinstance(value, str) else "int"
    return f"public const {kind} {name} = {json.dumps(value)};"


def macro(api: Api, entry: Entry) -> str:
    returns, body = entry["returns"], entry["expression"].replace("(color)", "color.Bits")
    number = "float" if returns in api.structs else "int"
    parameters = [f"{'InkColor' if name == 'color' else number} {name}"
                  for name in entry["parameters"]]
    if returns == "integer":
        returns = MACRO_TYPES.get(entry["name"], "uint")
        if body.partition("(")[0] not in api.macros:
            body = f"new((uint)({body}))" if returns == "InkColor" else f"({returns})({body})"
    elif body.startswith(f"{returns}("):
        values = body[len(returns) + 1:-1].split(", ")
        pairs = zip(api.structs[returns]["fields"], values)
        body = f"new() {{ {', '.join(field['name'] + ' = ' + value for field, value in pairs)} }}"
    return f"public static {returns} {entry['name']}({', '.join(parameters)}) => {body};"


def members(api: Api) -> Iterator[str]:
    for entry in api.constants.values():
        yield from [*summary(entry["comment"]), constant(entry)]
    for name, member in api.members.items():
        yield f"public const {member.partition('.')[0]} {name} = {member};"
    for entry in api.macros.values():
        yield from [*summary(entry["comment"]), macro(api, entry)]
    for name, entry in api.functions.items():
        parameters = ", ".join(f"{api.native_type(each['type'])} {identifier(each['name'])}"
                               for each in entry["parameters"])
        yield from summary(entry["comment"])
        yield f'[DllImport("{entry["library"]}", ExactSpelling = true)]'
        yield f"public static extern {api.native_type(entry['returns'])} {name}({parameters});"


def fields(api: Api, struct: Entry) -> Iterator[str]:
    for field in struct["fields"]:
        declaration = f"{api.native_type(field['type'])} {identifier(field['name'])}"
        length = field["type"].get("length")
        yield from summary(field["comment"])
        yield f"public fixed {declaration}[{length}];" if length else f"public {declaration};"
    if struct["options"]:
        yield from summary("The defaults, with the size filled in.")
        yield f"public {struct['name']}() => size = (nuint)sizeof({struct['name']});"


def write(api: Api) -> Iterator[str]:
    yield "using System.Runtime.InteropServices;\n"
    yield from summary("The whole C API, under its own names.")
    yield from block("public static unsafe partial class Ink", members(api))
    for name, handle in api.handles.items():
        yield from [*summary(handle["comment"]), f"public struct {name};", ""]
    for name, struct in api.structs.items():
        if name not in VALUES:
            yield from summary(struct["comment"])
            yield from block(f"public unsafe struct {name}", fields(api, struct))
