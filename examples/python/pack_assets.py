"""An asset script: converts pictures for a console, and packs each into that console's bytes.

    python3 pack_assets.py md build/art title.jpg forest.png

For each picture it writes the tiles, the map and the palette, and a PNG of what they show. The
pictures are converted side by side, and the files are replaced only if all of them succeed.
"""

from __future__ import annotations

import argparse
import sys
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import inkblit
from inkblit.types import Machine, Part

CONSOLES = [name for name in typing.get_args(Machine) if name != "zx"]
PARTS: list[Part] = ["tiles", "map", "attributes", "palette"]


def pack(path: Path, console: Machine) -> inkblit.Graphics:
    def tell(message: str) -> None:
        sys.stderr.write(f"{path}: {message}\n")

    picture = inkblit.load(path)
    report = inkblit.check(picture, console, pack={})
    if not report.legal:
        tell(f"converting, because {report.offences[0].message}")
        picture = inkblit.convert(picture, console, warn=tell)
    return inkblit.pack(picture, console, warn=tell)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("console", choices=CONSOLES)
    parser.add_argument("folder", type=Path, help="where the files go")
    parser.add_argument("pictures", type=Path, nargs="+")
    parser.add_argument("--to", default="bin", choices=["bin", "c", "h", "s", "inc"])
    args = parser.parse_args()
    if len({path.stem for path in args.pictures}) < len(args.pictures):
        parser.error("two pictures have the same name")

    with ThreadPoolExecutor() as threads:
        packed = list(threads.map(lambda path: pack(path, args.console), args.pictures))
    args.folder.mkdir(parents=True, exist_ok=True)
    with inkblit.Transaction() as files:
        for path, graphics in zip(args.pictures, packed):
            stem = args.folder / path.stem
            for part in PARTS:
                if graphics.part(part):
                    graphics.save(part, f"{stem}_{part}.{args.to}", transaction=files)
            graphics.render().save(f"{stem}_preview.png", transaction=files)
            info = graphics.info
            print(f"{path}: {info.tile_count} tiles, {info.subpalette_count} sub-palettes")


if __name__ == "__main__":
    try:
        main()
    except (inkblit.Error, OSError) as error:
        sys.exit(str(error))
