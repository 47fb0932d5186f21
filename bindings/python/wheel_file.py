"""Writes the wheel, from libraries that are already built."""

from __future__ import annotations

import argparse
import base64
import hashlib
import json
import platform
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

import generator

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
# The core is loaded first, so the others take that copy and not one that the system has.
LIBRARIES = ("inkblit", "inkblit-io", "inkblit-gl")


def describe_api() -> Any:
    return json.loads(subprocess.check_output([sys.executable, HERE.parent / "api.py"]))


def library_files(folder: Path, system: str) -> dict[str, Path]:
    pattern = {"win32": "{}.dll", "darwin": "lib{}.1.dylib"}.get(system, "lib{}.so.1")
    return {name: folder / pattern.format(name) for name in LIBRARIES}


def manylinux(libraries: dict[str, Path]) -> str:
    """The platform of libraries that need only glibc, by the newest version that they ask for."""
    minor = max(
        int(version)
        for path in libraries.values()
        for version in re.findall(rb"GLIBC_2\.(\d+)", path.read_bytes())
    )
    return f"manylinux_2_{minor}_{platform.machine()}"


def metadata(version: str) -> bytes:
    return (
        f"Metadata-Version: 2.1\nName: inkblit\nVersion: {version}\n"
        "Summary: Drawing where a pixel is a small number whose colour is chosen late\n"
        "Requires-Python: >=3.9\nClassifier: Typing :: Typed\n"
        "Description-Content-Type: text/markdown\n\n"
    ).encode() + (ROOT / "docs/python.md").read_bytes()


def package(api: Any, libraries: dict[str, Path]) -> dict[str, bytes]:
    files = {
        path.relative_to(HERE).as_posix(): path.read_bytes()
        for path in sorted(HERE.glob("inkblit/**/*.py"))
    }
    names = {name: path.name for name, path in libraries.items()}
    for name, source in {**generator.modules(api, names), "py.typed": ""}.items():
        files[f"inkblit/{name}"] = source.encode()
    return files | {f"inkblit/{path.name}": path.read_bytes() for path in libraries.values()}


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def write_wheel(
    folder: Path, libraries: dict[str, Path], licences: list[Path], system: str
) -> Path:
    api = describe_api()
    stem = f"inkblit-{api['version']}"
    tag = "py3-none-" + re.sub(r"\W", "_", system)
    info = f"{stem}.dist-info"
    files = package(api, libraries)
    for path in [ROOT / "LICENSE", *licences]:
        files[f"{info}/licenses/{path.name}"] = path.read_bytes()
    files[f"{info}/METADATA"] = metadata(api["version"])
    files[f"{info}/WHEEL"] = (
        "Wheel-Version: 1.0\nGenerator: inkblit\nRoot-Is-Purelib: false\n" f"Tag: {tag}\n"
    ).encode()
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()

    folder.mkdir(parents=True, exist_ok=True)
    wheel = folder / f"{stem}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", type=Path, help="their folder; the codecs are linked in")
    parser.add_argument("licences", type=Path, help="the folder of the codecs' licences")
    parser.add_argument("output", type=Path, help="the folder for the wheel")
    parser.add_argument("--windows", action="store_true", help="they are 64-bit DLLs")
    args = parser.parse_args()
    libraries = library_files(args.libraries, "win32" if args.windows else "linux")
    for path in libraries.values():
        if not path.exists():
            parser.error(f"{path} has not been built")
    licences = [
        path for path in sorted(args.licences.iterdir()) if path.stem not in ("cmocka", "libsdl2")
    ]
    system = "win_amd64" if args.windows else manylinux(libraries)
    print("Wrote", write_wheel(args.output, libraries, licences, system))


if __name__ == "__main__":
    main()
