"""Writes inkblit/types.py: each enum and struct as a Python type."""

from __future__ import annotations

import keyword
import re
from typing import Iterator

from .kinds import REQUIRED, Api, class_name, options_name
from .low_level import Entry

# Fields that the package fills in from parameters of its own.
POSITIONAL = {
    "ink_canvas_options": "width height",
    "ink_cells_options": "width height",
    "ink_tilemap_options": "tileset columns rows cells",
    "ink_load_options": "data",
    "ink_tileset_options": "sheet tile_width tile_height",
    "ink_check_options": "picture machine",
    "ink_pack_options": "machine",
    "ink_graphics_options": "machine",
    "ink_font_options": "sheet",
    "ink_zx_sprites_options": "sheet",
    "ink_zx_tape_options": "screen",
    "ink_zx_packing": "part",
    "ink_zx_view": "screen bytes",
    "ink_text_style": "color",
}
# Options of which it fills in every field.
PRIVATE = {
    "ink_animation_options",
    "ink_aseprite_view",
    "ink_body",
    "ink_mesh",
    "ink_nes_options",
    "ink_palette_builder_options",
    "ink_palette_options",
    "ink_surface_options",
    "ink_text_style",
    "ink_zx_options",
    "ink_zx_palette_options",
}

PREAMBLE = '''"""Names, options and plain values. Generated from api.json."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, Literal, NamedTuple, Sequence, TypedDict

from ._objects import Flip, Record

if TYPE_CHECKING:
    import inkblit

    from ._hints import Color, Items, PaletteLike, Path, Picture
'''


def members(api: Api, struct: Entry) -> dict[str, str]:
    """The lines of a struct's class, by field."""
    name, role = struct["name"], api.role(struct["name"])
    lines = {}
    for number, (field, kind, _) in enumerate(api.fields(struct)):
        hint = f"{kind.given} | None" if role == "options" else kind.read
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


def module(api: Api) -> Iterator[str]:
    yield PREAMBLE
    for name, values in api.enums.items():
        yield f"{class_name(name)} = Literal{list(values)}"
    for name, struct in api.structs.items():
        if name in PRIVATE:
            continue
        yield {
            "options": f"class {options_name(name)}(TypedDict, total=False):",
            "record": f"class {class_name(name)}(Record):",
            "value": f"class {class_name(name)}(NamedTuple):",
        }[api.role(name)]
        yield f"    {struct['comment']!r}"
        yield from members(api, struct).values()
    yield "class TextOptions(TypedDict, total=False):\n    'A text style and a paint together.'"
    yield from (
        members(api, api.structs["ink_paint"]) | members(api, api.structs["ink_text_style"])
    ).values()
