"""Write the core library as one inkblit.c and one inkblit.h."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORE_FOLDERS = ("base", "objects", "paint", "raster", "canvas", "text", "backends/cpu", "kernels",
                "machines", "convert")
INCLUDE = re.compile(r'\s*#\s*include\s*(?:<(inkblit/[^>]+)>|"([^"]+)")')
GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1$", re.MULTILINE)
DIRECTIVE = re.compile(r"\s*#\s*(if|endif)")
DEFINE = re.compile(r"^\s*#\s*define\s+(\w+)", re.MULTILINE)

ADVICE = """\
Generated from the library's sources by scripts/single_file.py. Compile inkblit.c as C11 and link
with libm. -O3 gives the published speed, and -ffp-contract=off the same conversions everywhere."""


class Joiner:
    """Replaces each #include of the project's own files by that file."""

    def __init__(self) -> None:
        self.seen: set[Path] = set()

    def lines(self, path: Path, conditional: bool = False) -> Iterator[str]:
        if path in self.seen:
            return
        text = path.read_text(encoding="utf-8")
        guarded = GUARD.search(text) is not None
        # A header met inside an #if may not have been compiled, so it has to appear again.
        if guarded and not conditional:
            self.seen.add(path)
        depth = -1 if guarded else 0
        yield f"\n/* ---- {path.relative_to(ROOT).as_posix()} ---- */\n"
        for line in text.splitlines():
            if directive := DIRECTIVE.match(line):
                depth += 1 if directive[1] == "if" else -1
            if include := INCLUDE.match(line):
                header = find(include[1] or include[2], path)
                yield from self.lines(header, conditional or depth > 0)
            else:
                yield line

    def source(self, path: Path) -> Iterator[str]:
        """Give a .c file, whose macros end with it as they would in a file of its own."""
        yield from self.lines(path)
        for macro in dict.fromkeys(DEFINE.findall(path.read_text(encoding="utf-8"))):
            yield f"#undef {macro}"


def find(name: str, includer: Path) -> Path:
    for folder in (includer.parent, ROOT / "include", ROOT / "src"):
        if (folder / name).is_file():
            return (folder / name).resolve()
    raise SystemExit(f"{includer}: cannot find {name}")


def write(path: Path, lines: list[str]) -> None:
    preface = f"inkblit, the core library.\n\n{ADVICE}\n\n{(ROOT / 'LICENSE').read_text()}"
    comment = "\n".join(f" * {line}".rstrip() for line in preface.splitlines())
    text = "\n".join([f"/*\n{comment}\n */", *lines, ""])
    path.write_text(re.sub(r"\n{3,}", "\n\n", text), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the two files go")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)

    joiner = Joiner()
    write(folder / "inkblit.h", list(joiner.lines(ROOT / "include/inkblit/inkblit.h")))
    sources = [path for name in CORE_FOLDERS for path in sorted((ROOT / "src" / name).rglob("*.c"))]
    body = [line for path in sources for line in joiner.source(path)]
    write(folder / "inkblit.c", ['#include "inkblit.h"', *body])


if __name__ == "__main__":
    main()
