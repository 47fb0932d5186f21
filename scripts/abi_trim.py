#!/usr/bin/env python3
"""Usage: abi_trim.py BASELINE.abi TODAY.abi >TRIMMED.abi

Takes out of abidw's description of a library what a release may add at the end of a type, so that
abidiff can treat every remaining difference as a break. Its own suppressions will not do: one that
allows a struct to grow also hides other changes to that struct.
"""
import re
import sys
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

# The library owns these, and programs only read them through pointers.
DESCRIPTIONS = re.compile(
    r"ink_offence"
    r"|ink_aseprite_(info|layer|tag|slice)"
    r"|ink_tiled_(info|layer|object|property|tile|tileset)"
)


def may_grow(struct: Element) -> bool:
    name = struct.attrib["name"]
    first = struct.find("data-member/var-decl")
    is_options = first is not None and first.get("name") == "size"
    # Programs copy an ink_nes_state that the library hands out.
    return (is_options and name != "ink_nes_state") or bool(DESCRIPTIONS.fullmatch(name))


def trim_struct(struct: Element, released: Element) -> None:
    size = int(released.attrib["size-in-bits"])
    for member in struct.findall("data-member")[len(released.findall("data-member")):]:
        if int(member.attrib["layout-offset-in-bits"]) >= size:
            struct.remove(member)
            struct.set("size-in-bits", str(size))


def trim_enum(enum: Element, released: Element) -> None:
    known = released.findall("enumerator")
    highest = max(int(enumerator.attrib["value"]) for enumerator in known)
    for enumerator in enum.findall("enumerator")[len(known):]:
        if int(enumerator.attrib["value"]) > highest:
            enum.remove(enumerator)


def hide_struct(struct: Element) -> None:
    """abidw takes a private header for public if a public one has the same name."""
    struct[:] = []
    struct.attrib.pop("size-in-bits", None)
    struct.set("is-declaration-only", "yes")


def main() -> None:
    baseline, today = (ElementTree.parse(path) for path in sys.argv[1:])
    for released in baseline.iter():
        namesakes = f".//{released.tag}[@name='{released.get('name')}']"
        if released.tag == "class-decl" and released.get("is-declaration-only") == "yes":
            for struct in today.iterfind(namesakes):
                hide_struct(struct)
        elif released.tag == "class-decl" and may_grow(released):
            for struct in today.iterfind(namesakes):
                trim_struct(struct, released)
        elif released.tag == "enum-decl" and released.get("is-anonymous") != "yes":
            for enum in today.iterfind(namesakes):
                trim_enum(enum, released)
    today.write(sys.stdout, encoding="unicode")


if __name__ == "__main__":
    main()
