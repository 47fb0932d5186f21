"""Options as safe structs: objects in place of pointers, memory in place of arrays and counts.

A field that no rule here understands is an error, so none is left out in silence.
"""

from __future__ import annotations

from typing import Iterator, NamedTuple

from .api import Api, Entry, block, count_of, identifier, pascal, summary
from .descriptions import DESCRIPTIONS

OPTIONS = """ink_paint ink_effects ink_view ink_text_style ink_font_options ink_mesh ink_body
    ink_floor ink_cells_options ink_palette_builder_options ink_load_options ink_save_options
    ink_tiled_view ink_tiled_actor ink_convert_options ink_check_options ink_pack_options
    ink_graphics_options ink_data_options ink_zx_canvas_options ink_zx_tape_options
    ink_zx_sprites_options ink_zx_packing""".split()

# A paint has effects, which have paints, and structs cannot contain each other.
CLASSES = {"ink_effects"}


class Rule(NamedTuple):
    """A property's type, or None for no property; and the field's value, with {} for it."""
    kind: str | None
    value: str
    comment: str = ""


def memory(element: str) -> Rule:
    return Rule(f"ReadOnlyMemory<{element}>", "call.Pin({})")


WARN = "Hears of what was wrong, lost or assumed. Default: it goes to standard error."

# By `STRUCT.FIELD`, or by the field's name alone.
RULES = {
    "allocator": Rule(None, "ManagedMemory.Allocator"),
    "error": Rule(None, "call.Error"),
    "user": Rule(None, "null"),
    "warn": Rule("Action<string>?", "call.Callbacks.Warn({})", WARN),
    "fetch": Rule("Func<string, byte[]?>?", "call.Callbacks.Fetch({})",
                  "Supplies files in place of the file system, or null for one that is not there."),
    "on_read": Rule("Action<string>?", "call.Callbacks.OnRead({})",
                    "Hears of each file that is read: the ones to watch for changes."),
    "store": Rule("Action<string, byte[]>?", "call.Callbacks.Store({})",
                  "Takes each file's path and bytes, in place of the file system."),
    "progress": Rule("Func<float, bool>?", "call.Callbacks.Progress({})"),
    "parallel": Rule("bool", "Callbacks.Parallel({})", "Shares the work with the thread pool."),
    "ink_convert_options.warn": Rule("Action<InkChange, string>?", "call.Callbacks.Warn({})", WARN),
    "ink_load_options.data": Rule("byte[]?", "call.PinFile({})",
                                  "The file's bytes. The path then only names it, and anchors "
                                  "the files that it refers to."),
    "ink_load_options.length": Rule(None, "(nuint)(Data?.Length ?? 0)"),
    "ink_paint.opacity": Rule("int?", "{} is int alpha ? ink_opacity(alpha) : 0",
                              "Held to the range from 0 to 255, the default."),
    "ink_paint.blend_table": Rule("ReadOnlyMemory<byte>", "call.PinExactly({}, 256 * 256)"),
    "ink_paint.pattern": Rule("ulong?", "(byte*)call.CopyOrNull(Numbers.Pattern({}))",
                              "8x8 bits, from the top bit at the top left. Only pixels whose bit "
                              "is 1 are drawn. See PatternLevel."),
    "ink_paint.zoom": Rule("(float X, float Y)?", "Numbers.Pair({})",
                           "Such as (2, 2) or (2, -1). Zero draws nothing. Default: (1, 1)."),
    "ink_effects.line_transforms": memory("InkLine"),
    "ink_effects.line_scroll": memory("InkPoint"),
    "ink_effects.line_lights": memory("InkColor"),
    "ink_effects.line_paints": Rule("ReadOnlyMemory<InkPaint>", "LinePaintsToNative(call)"),
    "ink_effects.line_count": Rule(None, "(nuint)LineCount()"),
    "ink_effects.column_scroll": memory("int"),
    "ink_effects.column_count": Rule(None, "(nuint)ColumnScroll.Length"),
    "ink_text_style.reveal": Rule("int?", "Numbers.Reveal({})",
                                  "Shows only this many characters, in their final places."),
    "ink_check_options.state": Rule("InkNes?", "{} is null ? null : {}.ToNative(call)"),
    "ink_pack_options.priority": Rule("ReadOnlyMemory<InkSurface?>",
                                      "call.UseAll<ink_surface, InkSurface?>({}.Span)"),
    "ink_data_options.constants": Rule("ReadOnlyMemory<(string Name, int Value)>",
                                       "ConstantsToNative(call)", "To define beside the data."),
    "ink_tiled_view.actors": Rule("ReadOnlyMemory<InkTiledActor>", "ActorsToNative(call)"),
    "ink_tiled_actor.paint": Rule("InkPaint", "{}.ToNative(call)",
                                  "Neither the view's nor the layer's is used."),
}


def array_rule(api: Api, of: Entry) -> Rule:
    base = of["base"]
    if base in api.handles:
        return Rule(f"ReadOnlyMemory<{pascal(base)}?>",
                    f"call.UseAll<{base}, {pascal(base)}?>({{}}.Span)")
    return memory("byte" if base == "void" else api.native_type(of | {"pointers": 0}))


def rule_for(api: Api, struct: Entry, field: Entry) -> Rule:
    name, of = field["name"], field["type"]
    base = of["base"]
    if rule := RULES.get(f"{struct['name']}.{name}", RULES.get(name)):
        return rule
    for array in struct["fields"]:
        if array["type"]["pointers"] and count_of(struct, array["name"]) == name:
            return Rule(None, f"({api.native_type(of)}){pascal(array['name'])}.Length")
    if of["pointers"] == 0 and base not in api.callbacks:
        kind, _, store = api.friendly(field)
        return Rule(kind, store)
    if count_of(struct, name):
        return array_rule(api, of)
    if of["pointers"] == 1:
        if base == "char":
            return Rule("string?", "call.Utf8OrNull({})")
        if base in api.handles or base in DESCRIPTIONS:
            return Rule(f"{pascal(base)}?", "call.UseOrNull({})")
        if base in ("ink_rect", "ink_matrix"):
            return Rule(f"{pascal(base)}?", "call.CopyOrNull({})")
        if base == "ink_paint":
            return Rule("InkPaint", "{}.ToNative(call)")
        if base in OPTIONS:
            return Rule(f"{pascal(base)}?", "{} is {{ }} given ? given.ToNative(call) : null")
    raise ValueError(f"{struct['name']}.{name} needs a rule in {__file__}")


def members(api: Api, struct: Entry) -> Iterator[str]:
    values = []
    for field in struct["fields"]:
        if field["name"] not in ("size", "reserved"):
            rule, name = rule_for(api, struct, field), pascal(field["name"])
            values.append(f"{identifier(field['name'])} = {rule.value.format(name, name)},")
            if rule.kind:
                yield from api.summary(rule.comment or field["comment"])
                yield f"public {rule.kind} {name} {{ get; set; }}"
    modifier = "internal" if struct["name"] in CLASSES else "internal readonly"
    yield f"{modifier} {struct['name']}* ToNative(Call call) => call.Copy(new {struct['name']}"
    yield from ["{", *(f"    {value}" for value in values), "});"]


def write(api: Api) -> Iterator[str]:
    for name in OPTIONS:
        kind = "sealed unsafe partial class" if name in CLASSES else "unsafe partial record struct"
        yield from summary(f"C's {name}. Leave a property alone for its default.")
        yield from block(f"public {kind} {pascal(name)}", members(api, api.structs[name]))
