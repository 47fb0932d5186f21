"""Write out the C and C++ blocks of Markdown pages, and report dead links and unknown names."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'(?:\]\(|\bsrc=")(?![a-z]+:)([^)"#\s]*)(?:#([^)\s]+))?')
NAME = re.compile(r"\b(?:ink|INK)_\w*[^\W_]\b")


def write_blocks(page: Path, folder: Path) -> None:
    text = page.read_text()
    for block in BLOCK.finditer(text):
        if block[1] in ("c", "cpp"):
            line = text.count("\n", 0, block.start(2)) + 1
            name = f"{'-'.join(page.parts)}-{line}.{block[1]}"
            (folder / name).write_text(f'#line {line} "{page}"\n{block[2]}')


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    broken = []
    for name, anchor in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page))):
        target = page.parent / name if name else page
        if not target.exists():
            broken.append(f"{page}: there is no {target}")
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            broken.append(f"{page}: {target} has no heading #{anchor}")
    return broken


def unknown_names(page: Path, known: set[str]) -> list[str]:
    unknown = set(NAME.findall(page.read_text())) - known
    return [f"{page}: no header has {name}" for name in sorted(unknown)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the blocks go")
    parser.add_argument("pages", type=Path, nargs="*")
    args = parser.parse_args()
    headers = [header.read_text() for header in Path("include").rglob("*.h")]
    known = set(NAME.findall("\n".join(headers)))
    broken = []
    for page in args.pages:
        write_blocks(page, args.folder)
        broken += broken_links(page) + unknown_names(page, known)
    for message in broken:
        print(message, file=sys.stderr)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
