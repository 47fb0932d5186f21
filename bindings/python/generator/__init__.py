"""Generates the modules of the package that follow from api.json."""

from __future__ import annotations

from typing import Iterator

from . import calls, low_level, types
from .kinds import Api


def source(lines: Iterator[str]) -> str:
    return "".join("\n\n" * line.startswith(("class ", "def ")) + line + "\n" for line in lines)


def modules(description: low_level.Entry, libraries: dict[str, str]) -> dict[str, str]:
    """The source of each, by its file's name. `libraries` gives the file of each library."""
    api = Api(description)
    return {
        "c.py": source(low_level.module(description, libraries)),
        "types.py": source(types.module(api)),
        "_calls.py": source(calls.module(api)),
    }
