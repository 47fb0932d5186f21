"""Measure everything again, and rewrite the tables of docs/performance.md. Use a quiet machine."""

from __future__ import annotations

import argparse
import json
import re
import subprocess
from pathlib import Path
from statistics import median
from typing import TypedDict

BENCH = Path(__file__).resolve().parent
PAGE = BENCH.parent / "docs" / "performance.md"
TIERS = {"portable": "Portable", "sse4": "SSE4", "neon": "NEON", "avx2": "AVX2",
         "avx512": "AVX-512"}


class Row(TypedDict):
    """One row of inkblit-bench --json."""

    workload: str
    tier: str
    us: float
    peer: str
    peer_us: float
    limit_us: float


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def figure(microseconds: float) -> str:
    return f"{microseconds:,.0f}" if microseconds >= 100 else f"{microseconds:.1f}"


def table(headings: list[str], text_columns: int, rows: list[list[str]]) -> str:
    rule = "|---" * text_columns + "|--:" * (len(headings) - text_columns) + "|"
    lines = ["| " + " | ".join(cells) + " |" for cells in [headings, *rows]]
    return "\n".join([lines[0], rule, *lines[1:]])


def native_row(name: str, rows: list[Row], tiers: list[str]) -> list[str]:
    peers = [row["peer"] for row in rows]
    cells = [f"`{name}`", max(peers, key=peers.count),
             figure(median(row["peer_us"] for row in rows)),
             figure(median(row["limit_us"] for row in rows))]
    for tier in tiers:
        own = [row for row in rows if row["tier"] == tier]
        ratio = median(row["peer_us"] / row["us"] for row in own)
        cells.append(f"{figure(median(row['us'] for row in own))} ({ratio:.1f}x)")
    return cells


def native_table(rows: list[Row]) -> str:
    tiers = [tier for tier in TIERS if any(row["tier"] == tier for row in rows)]
    names = dict.fromkeys(row["workload"] for row in rows)
    return table(["Workload", "Fastest peer", "Its time", "Stores", *(TIERS[t] for t in tiers)], 2,
                 [native_row(name, [row for row in rows if row["workload"] == name], tiers)
                  for name in names])


def node_times(folder: Path, *flags: str) -> dict[str, float]:
    lines = output(BENCH / "node" / "run", folder, *flags).splitlines()
    return {name: float(time) for name, time in (line.split() for line in lines)}


def node_table(build: Path) -> str:
    plain = node_times(build / "node-portable")
    simd = node_times(build / "node-simd", "-msimd128")
    return table(["Workload", "Portable build", "With `-msimd128`"], 1,
                 [[f"`{name}`", figure(time), f"{figure(simd[name])} ({time / simd[name]:.1f}x)"]
                  for name, time in plain.items()])


def tables_in(text: str) -> list[str]:
    return [found.strip() for found in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE)]


def replace_table(page: str, new: str) -> str:
    """Put a table in place of the one whose first two headings are the same."""
    start = "|".join(new.split("|")[:3])
    [old] = [found for found in tables_in(page) if found.startswith(start)]
    return page.replace(old, new)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder to build in")
    parser.add_argument("--runs", type=int, default=3, help="take the median of this many")
    parser.add_argument("--sdl3", default="libSDL3.so.0", help="the SDL3 library")
    options = parser.parse_args()

    bench = (BENCH / "run", options.build, "--sdl3", options.sdl3)
    rows: list[Row] = [row for _ in range(options.runs)
                       for row in json.loads(output(*bench, "--json"))]
    # Of the sweep's summary, the page has the rows that are named there already.
    page = PAGE.read_text(encoding="utf-8")
    tier = ["--tier", "avx2"] if any(row["tier"] == "avx2" for row in rows) else []
    shares = tables_in(output(*bench, *tier, "sweep"))[-1].splitlines()
    kept = [line for line in shares if "\n" + "|".join(line.split("|")[:2]) + "|" in page]
    for new in (native_table(rows), tables_in(output(*bench, "growth"))[-1], "\n".join(kept),
                node_table(options.build)):
        page = replace_table(page, new)
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
