#!/usr/bin/env python3
"""Usage: bindings/api.py [OUTPUT]

Describes the public headers as JSON, for bindings to be generated from. bindings/api.md has the
schema. A declaration that is not understood is an error, so nothing is left out in silence.
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path
from typing import Any, Iterator

INCLUDE = Path(__file__).resolve().parent.parent / "include"
SECTIONS = "headers constants macros aliases enums handles structs callbacks functions".split()

# Macros that only help the C compiler.
PLUMBING = re.compile(r"INKBLIT_\w+_H|INK_(API|BEGIN_DECLS|END_DECLS|OPTIONS|PAINT_VALUE)")

COMMENT = r"/\*(?:[^*]|\*(?!/))*\*/"
# One declaration, with the comments and blank lines before it and the comment on its last line.
ITEM = (rf"(?P<before>(?:\s|{COMMENT})*)(?P<code>#[^\n]*?(?=\n| */\*)|"
        rf"(?:[^{{/END]|{COMMENT}|\{{[^}}]*\}})+[END])(?P<after> *{COMMENT})?")

Entry = dict[str, Any]


def prose(comment: str) -> str:
    """A comment's words. Paragraphs and indented examples keep their own lines."""
    text = ""
    example = False
    for line in comment.strip()[2:-2].split("\n"):
        line = re.sub(r"^ \*( |$)", "", line) if re.match(r" \*( |$)", line) else line.strip()
        was_example, example = example, line.startswith("    ") or not line
        breaks = example or was_example or line.startswith("- ")
        text += "\n" + line if breaks else " " + line.strip()
    return text.strip()


def items(text: str, end: str) -> Iterator[tuple[str, str]]:
    """Each declaration that ends with `end`, and its comment.

    A comment above a declaration also covers those that follow it with no blank line between.
    """
    pattern = re.compile(ITEM.replace("END", end))
    shared = ""
    at = 0
    while not re.fullmatch(rf"(?:\s|{COMMENT})*", text[at:]):
        item = pattern.match(text, at)
        if not item:
            raise ValueError(f"cannot read: {text[at:].strip()[:80]}")
        at = item.end()
        above = re.search(rf"({COMMENT})\n *\Z", item["before"])
        if above or "\n\n" in item["before"]:
            shared = prose(above[1]) if above else ""
        yield item["code"].strip().rstrip(end), prose(item["after"]) if item["after"] else shared


def as_seen_by_c(text: str) -> str:
    """A header without its guard, its includes and what it has for C++ alone."""
    text = re.sub(r" *\\\n *", " ", text)
    lines = []
    hidden: list[bool] = []
    for line in text.split("\n"):
        if line.startswith("#if"):
            hidden.append("__cplusplus" in line)
        elif line.startswith("#else"):
            hidden[-1] = False
        elif line.startswith("#endif"):
            hidden.pop()
        elif not any(hidden) and not re.match(r"#include|#elif|INK_\w+_DECLS", line):
            lines.append(line)
    return "\n".join(lines) + "\n"


def parse_type(text: str) -> Entry:
    words = [word for word in re.findall(r"\w+", text) if word not in ("const", "struct")]
    if len(words) != 1:
        raise ValueError(f"cannot read the type: {text}")
    return {"base": words[0], "pointers": text.count("*"), "const": text.startswith("const")}


def parse_variables(text: str) -> list[Entry]:
    """`const char *name, *text` or `uint8_t reserved[6]`."""
    base, rest = re.findall(r"^((?:const |struct )*\w+)(.*)", text)[0]
    variables = []
    for declarator in rest.split(","):
        stars, name, length = re.findall(r"^(.*?)(\w+)(?:\[(\d+)\])?$", declarator)[0]
        array = {"length": int(length)} if length else {}
        variables.append({"name": name, "type": parse_type(base + stars) | array})
    return variables


def parse_signature(returns: str, parameters: str) -> Entry:
    listed = [] if parameters == "void" else parameters.split(",")
    return {"returns": parse_type(returns.strip()),
            "parameters": [parse_variables(each.strip())[0] for each in listed]}


class Description:
    def __init__(self) -> None:
        self.sections: dict[str, list[Entry]] = {section: [] for section in SECTIONS}
        self.values: dict[str, Any] = {}
        self.place: Entry = {}

    def add(self, section: str, name: str | None, comment: str, **facts: Any) -> None:
        self.sections[section].append({"name": name, **facts, **self.place, "comment": comment})

    def find(self, section: str, name: str) -> Entry | None:
        return next((entry for entry in self.sections[section] if entry["name"] == name), None)

    def read_header(self, name: str) -> None:
        """Reads what a header includes first, so that types come before their uses."""
        if self.find("headers", name):
            return
        text = (INCLUDE / name).read_text(encoding="utf-8")
        for included in re.findall(r"#include <(inkblit/.*)>", text):
            self.read_header(included)
        part = re.match(r"inkblit/(io|gl)\b", name)
        library = f"inkblit-{part[1]}" if part else "inkblit"
        self.place = {"library": library}
        self.add("headers", name, prose(re.findall(COMMENT, text)[0]))
        self.place = {"library": library, "header": name}
        for code, comment in items(as_seen_by_c(text), ";"):
            self.read_declaration(code, comment)

    def read_declaration(self, code: str, comment: str) -> None:
        line = " ".join(code.split())
        if found := re.fullmatch(r"#define (\w+)(?:\((.*?)\))? ?(.*)", line):
            self.read_macro(found[1], found[2], found[3], comment)
        elif found := re.fullmatch(r"(?:typedef )?enum (\w+)? ?\{(.*)\}[ \w]*", code, re.S):
            self.read_enum(found[1], found[2], comment)
        elif found := re.fullmatch(r"(?:typedef )?struct (\w+) \{(.*)\}[ \w]*", code, re.S):
            self.read_struct(found[1], found[2], comment)
        elif found := re.fullmatch(r"typedef struct (\w+) \1", line):
            self.add("handles", found[1], comment)
        elif found := re.fullmatch(r"typedef (.*?)(?:\(\*(\w+)\)|(\w+))\((.*)\)", line):
            self.add("callbacks", found[2] or found[3], comment,
                     **parse_signature(found[1], found[4]))
        elif found := re.fullmatch(r"typedef (\w+) (\w+)", line):
            self.add("aliases", found[2], comment, type=parse_type(found[1]))
        elif found := re.fullmatch(r"INK_API (.*?)(\w+)\((.*)\)", line):
            self.add("functions", found[2], comment, **parse_signature(found[1], found[3]))
        else:
            raise ValueError(f"cannot read: {line}")

    def evaluate(self, name: str, expression: str) -> Any:
        self.values[name] = eval(expression, {"__builtins__": {}}, self.values)
        return self.values[name]

    def read_macro(self, name: str, parameters: str | None, body: str, comment: str) -> None:
        if PLUMBING.fullmatch(name):
            return
        if found := re.fullmatch(r"INK_OPTIONS\((\w+), __VA_ARGS__\)", body):
            (self.find("structs", found[1]) or {})["macro"] = name
            return
        body = re.sub(r"\((?:\w+_t|ink_color|float)\)|(?<=[0-9A-F])U\b", "", body)
        if parameters is None:
            self.add("constants", name, comment, value=self.evaluate(name, body))
            return
        returns = "integer"
        if found := re.fullmatch(r"\(\((\w+)\)\{(.*)\}\)", body):
            returns, body = found[1], f"{found[1]}({found[2]})"
        elif (found := re.match(r"\w+", body)) and (inner := self.find("macros", found[0])):
            returns = inner["returns"]
        elif "==" in body:
            returns = "bool"
        self.add("macros", name, comment, parameters=parameters.split(", "), returns=returns,
                 expression=body)

    def read_enum(self, name: str | None, body: str, comment: str) -> None:
        # The last value has no comma of its own.
        body = re.sub(rf"(\w)((?:\s|{COMMENT})*)\Z", r"\1,\2", body, count=1)
        values = []
        value = -1
        for code, about in items(body, ","):
            key, _, given = code.partition(" = ")
            value = self.evaluate(key, given or str(value + 1))
            values.append({"name": key, "value": value, "comment": about})
            if not name:
                self.add("constants", key, about or comment, value=value)
        if name:
            self.add("enums", name, comment, values=values)

    def read_struct(self, name: str, body: str, comment: str) -> None:
        fields = []
        for code, about in items(body, ";"):
            line = " ".join(code.split())
            if found := re.fullmatch(r"(.*)\(\*(\w+)\)\((.*)\)", line):
                callback = f"{name}_{found[2]}"
                self.add("callbacks", callback, about, **parse_signature(found[1], found[3]))
                line = f"{callback} {found[2]}"
            fields += [field | {"comment": about} for field in parse_variables(line)]
        self.add("structs", name, comment, options=fields[0]["name"] == "size", macro=None,
                 fields=fields)

    def finish(self) -> Entry:
        self.sections["handles"] = [handle for handle in self.sections["handles"]
                                    if not self.find("structs", handle["name"])]
        destroyers = {call["parameters"][0]["type"]["base"]: call["name"]
                      for call in self.sections["functions"] if call["name"].endswith("_destroy")}
        for handle in self.sections["handles"]:
            handle["destroy"] = destroyers.get(handle["name"])
        # C spells a pointer to a function in two ways. Here the callback's name is the pointer.
        for owner in self.sections["structs"] + self.sections["callbacks"]:
            for variable in owner.get("fields") or owner["parameters"]:
                if self.find("callbacks", variable["type"]["base"]):
                    variable["type"]["pointers"] = 0
        return {"version": self.values["INK_VERSION"], **self.sections}


def describe() -> Entry:
    description = Description()
    for header in [INCLUDE / "inkblit/inkblit.h", *sorted(INCLUDE.rglob("*.h"))]:
        description.read_header(header.relative_to(INCLUDE).as_posix())
    return description.finish()


if __name__ == "__main__":
    output = json.dumps(describe(), indent=1) + "\n"
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(output, encoding="utf-8")
    else:
        sys.stdout.write(output)
