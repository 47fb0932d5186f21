"""Fail if a folder under src includes one that depends on it, or one that it must not know."""

from __future__ import annotations

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
INCLUDE = re.compile(r'^\s*#\s*include "([^"]+)/[^"/]+"', re.MULTILINE)
PUBLIC_PAINT = re.compile(r"\bink_paint\b")


def main() -> int:
    needs: dict[str, set[str]] = {}
    faults = []
    for path in sorted(SOURCE.rglob("*.[ch]")):
        name = path.relative_to(SOURCE)
        text = path.read_text(encoding="utf-8")
        folders = set(INCLUDE.findall(text)) - {name.parent.as_posix()}
        needs.setdefault(name.parent.as_posix(), set()).update(folders)
        if name.parts[0] in ("io", "kernels"):
            strangers = {folder.split("/")[0] for folder in folders} - {"base", name.parts[0]}
            faults += [f"{name} includes {folder}/" for folder in sorted(strangers)]
        if name.parts[0] in ("backends", "kernels") and PUBLIC_PAINT.search(text):
            faults.append(f"{name} uses ink_paint, where only the private paint may go")
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        faults.append("These folders depend on each other: " + " <- ".join(error.args[1]))
    print("\n".join(faults) or f"{len(needs)} folders, with no cycle")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
