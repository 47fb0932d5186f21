"""Enums and small structs. They have C's layout, so a span of them needs no copy."""

from __future__ import annotations

from typing import Iterator

from .api import VALUES, Api, Entry, block, camel, pascal

# The fields that a constructor may leave out.
DEFAULTS = {
    "ink_rgba": {"a": "255"},
    "ink_cell": {"blink": "false"},
    "ink_sprite": {"paint": "0", "bank": "0", "flip": "InkFlip.None"},
    "ink_map_cell": {"bank": "0", "flip": "InkFlip.None"},
    "ink_graphics_cell": {"subpalette": "0", "flip": "InkFlip.None", "priority": "false"},
}


def enum_members(api: Api, enum: Entry) -> Iterator[str]:
    for value in enum["values"]:
        yield from api.summary(value["comment"])
        yield f"{api.members[value['name']].partition('.')[2]} = {value['value']},"


def struct_members(api: Api, struct: Entry) -> Iterator[str]:
    defaults = DEFAULTS.get(struct["name"], {})
    parameters, assignments = [], []
    for field in struct["fields"]:
        name = field["name"]
        kind, read, store = api.friendly(field)
        parameters.append(f"{kind} {camel(name)}" + (f" = {defaults[name]}"
                                                     if name in defaults else ""))
        assignments.append(f"_{name} = {store.format(camel(name))};")
        yield f"private {api.native_type(field['type'])} _{name};"
        yield from api.summary(field["comment"])
        yield (f"public {kind} {pascal(name)} {{ readonly get => {read.format('_' + name)}; "
               f"set => _{name} = {store.format('value')}; }}")
    yield from block(f"public {pascal(struct['name'])}({', '.join(parameters)})", assignments)
    names = [field["name"] for field in struct["fields"]]
    outputs = ", ".join(f"out {each.partition(' = ')[0]}" for each in parameters)
    yield from block(f"public readonly void Deconstruct({outputs})",
                     (f"{camel(name)} = {pascal(name)};" for name in names))


def write(api: Api) -> Iterator[str]:
    for name, enum in api.enums.items():
        yield from api.summary(enum["comment"])
        yield from block(f"public enum {pascal(name)}", enum_members(api, enum))
    for name in VALUES:
        yield from api.summary(api.structs[name]["comment"])
        yield from block(f"public partial record struct {pascal(name)}",
                         struct_members(api, api.structs[name]))
