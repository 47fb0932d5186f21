"""Write inkblit.1, and a page for each of its commands, from what --help prints."""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

# A term and its explanation: two spaces apart, or with the explanation on the lines below.
ENTRY = re.compile(r" {2,6}(\S.*?)(?: {2,}(\S.*))?")
OWN_SECTIONS = ("Commands", "Environment", "Exit status", "Examples")
DATE = time.strftime("%Y-%m-%d", time.gmtime(int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))))


def ask(program: Path, *words: str) -> str:
    return subprocess.run([program, *words], check=True, capture_output=True, text=True).stdout


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    text = re.sub(r"[^\0-\x7f]", lambda match: rf"\[u{ord(match[0]):04X}]", text)
    return rf"\&{text}" if text.startswith(".") else text


def term(text: str) -> str:
    """Set names in bold, and the value of an option in italics."""
    option = re.fullmatch(r"((?:-\w, )?--\S+) (.+)", text)
    if option:
        return rf"\fB{escape(option[1])}\fR \fI{escape(option[2])}\fR"
    return rf"\fB{escape(text)}\fR"


def entries(lines: list[str]) -> Iterator[str]:
    for line in lines:
        entry = ENTRY.fullmatch(line)
        if entry and (entry[2] or entry[1].startswith("-")):
            yield from (".TP", term(entry[1]))
            line = entry[2] or ""
        if line:
            yield escape(line.strip())


def sections(blocks: list[list[str]]) -> Iterator[str]:
    """Turn the paragraphs and titled groups that follow the usage line into roff."""
    section = ""
    for lines in blocks:
        titled = lines[0].endswith(":") and len(lines) > 1 and lines[1].startswith("  ")
        title = lines[0][:-1] if titled else ""
        wanted = title.upper() if title in OWN_SECTIONS else "OPTIONS" if titled else "DESCRIPTION"
        if wanted != section:
            section = wanted
            yield f".SH {section}"
        elif not titled:
            yield ".PP"
        if not titled:
            yield from map(escape, lines)
        elif title == "Examples":
            yield from (".nf", *(escape(line.strip()) for line in lines[1:]), ".fi")
        else:
            if title.upper() != section:
                yield f".SS {escape(title)}"
            yield from entries(lines[1:])


def page(name: str, summary: str, help_text: str, version: str, others: list[str]) -> str:
    usage, *blocks = [block.splitlines() for block in help_text.strip().split("\n\n")]
    summary = summary[0].lower() + summary[1:].rstrip(".")
    lines = [
        f'.TH {name.upper()} 1 {DATE} "inkblit {version}" "User Commands"',
        ".SH NAME",
        rf"{escape(name)} \- {escape(summary)}",
        ".SH SYNOPSIS",
        escape(" ".join(usage).replace("Usage: ", "", 1)),
        *sections(blocks),
        ".SH SEE ALSO",
        ",\n".join(f".BR {escape(other)} (1)" for other in others),
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inkblit", type=Path, help="the built command")
    parser.add_argument("folder", type=Path, help="where the pages go")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)

    program = args.inkblit.resolve()
    version = ask(program, "--version").split()[1]
    overview = ask(program, "--help")
    listing = overview.split("Commands:\n")[1].split("\n\n")[0]
    commands = dict(re.findall(r"^  (\w+) +(.+)", listing, re.MULTILINE))
    names = [f"inkblit-{command}" for command in commands]
    pages = {"inkblit": page("inkblit", overview.split("\n\n")[1], overview, version, names)}
    for name, (command, summary) in zip(names, commands.items()):
        pages[name] = page(name, summary, ask(program, command, "--help"), version, ["inkblit"])
    for name, text in pages.items():
        (args.folder / f"{name}.1").write_text(text, encoding="ascii")


if __name__ == "__main__":
    main()
