"""Read-only classes over the structs in which an object describes itself, such as a map's layers.

Strings and arrays are copied once. Numbers are read at each use, so they follow an edit.
"""

from __future__ import annotations

from typing import Iterator

from .api import VALUES, Api, Entry, block, count_of, identifier, pascal, summary

DESCRIPTIONS = """ink_machine_info ink_graphics_info ink_offence ink_aseprite_info
    ink_aseprite_layer ink_aseprite_tag ink_aseprite_slice ink_atlas_info ink_atlas_frame
    ink_tiled_info ink_tiled_layer ink_tiled_object ink_tiled_tile ink_tiled_tileset
    ink_tiled_property ink_tiled_room""".split()

LINKS = ("next", "next_item")
NEVER_NULL = {"ink_tiled_tile.tileset", "ink_tiled_room.map", "ink_atlas_frame.picture"}


def link_of(struct: Entry) -> str | None:
    return next((field["name"] for field in struct["fields"] if field["name"] in LINKS), None)


def reference(api: Api, struct: Entry, field: Entry) -> Iterator[str]:
    """A property that leads to another object, or to a list where its name is a plural."""
    name, base = pascal(field["name"]), field["type"]["base"]
    kind, pointer = pascal(base), f"Fields.{identifier(field['name'])}"
    if base in DESCRIPTIONS and field["name"].endswith("s"):
        follow = f"each => (nint)(({base}*)each)->{link_of(api.structs[base])}"
        cache = f"_{field['name']}"
        yield f"private ImmutableArray<{kind}> {cache};"
        yield (f"public ImmutableArray<{kind}> {name} => !{cache}.IsDefault ? {cache} : "
               f"{cache} = Owner!.Parts<{kind}>({pointer}, {follow});")
    elif base == "ink_tiled_properties":
        yield f"public {kind} {name} => Owner!.Part<{kind}>({pointer}) ?? {kind}.None;"
    else:
        maybe, sure = ("", "!") if f"{struct['name']}.{field['name']}" in NEVER_NULL else ("?", "")
        if base != "ink_palette":
            yield from api.summary(field["comment"].partition(":")[0])
        yield f"public {kind}{maybe} {name} => Owner!.Part<{kind}>({pointer}){sure};"


def members(api: Api, struct: Entry) -> Iterator[str]:
    kind = pascal(struct["name"])
    counts = [count_of(struct, field["name"]) for field in struct["fields"]
              if field["type"]["pointers"]]
    copies = []
    for field in struct["fields"]:
        name, of, source = pascal(field["name"]), field["type"], identifier(field["name"])
        if field["name"] in ("reserved", *LINKS, *counts):
            continue
        if of["pointers"] == 0:
            friendly, read, _ = api.friendly(field)
            declaration = f"{friendly} {name} => {read.format('Fields.' + source)};"
        elif of["base"] == "char":
            declaration = f"string {name} {{ get; }}"
            copies.append(f"{name} = Call.Text(native->{source});")
        elif of["base"] in VALUES:
            element, count = pascal(of["base"]), count_of(struct, field["name"])
            declaration = f"ImmutableArray<{element}> {name} {{ get; }}"
            copies.append(f"{name} = new Span<{element}>(native->{source}, (int)native->{count})"
                          ".ToImmutableArray();")
        else:
            yield from reference(api, struct, field)
            continue
        yield from [*api.summary(field["comment"]), f"public {declaration}"]
    yield from block(f"internal {kind}(InkHandle? owner, {struct['name']}* native) "
                     ": base(owner, native)", copies)
    yield (f"static {kind} IPart<{kind}>.Of(InkHandle owner, void* native) => "
           f"new(owner, ({struct['name']}*)native);")


def write(api: Api) -> Iterator[str]:
    for name in DESCRIPTIONS:
        kind = pascal(name)
        yield from summary(f"C's {name}. It can be read until its owner is disposed.")
        yield from block(f"public sealed unsafe partial class {kind} "
                         f": InkDescription<{name}>, IPart<{kind}>",
                         members(api, api.structs[name]))
