#!/usr/bin/env python3
"""Usage: bindings/python/backend.py BUILD_FOLDER WHEEL_FOLDER [CMAKE OPTION]...

Builds the wheel. This is also pip's build back end, which takes its options from CMAKE_ARGS.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import shlex
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import generate_calls
import generate_ctypes

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TAG = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")


def describe_api() -> Any:
    return json.loads(subprocess.check_output([sys.executable, HERE.parent / "api.py"]))


def metadata(version: str) -> bytes:
    return (f"Metadata-Version: 2.1\nName: inkblit\nVersion: {version}\n"
            "Summary: Drawing where a pixel is a small number whose colour is chosen late\n"
            "Requires-Python: >=3.9\nClassifier: Typing :: Typed\n"
            "Description-Content-Type: text/markdown\n\n"
            ).encode() + (ROOT / "docs/python.md").read_bytes()


def compile_library(build: Path, options: list[str]) -> Path:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    subprocess.run(["cmake", "-S", str(HERE), "-B", str(build), "-DCMAKE_BUILD_TYPE=Release",
                    *options], check=True)
    subprocess.run(["cmake", "--build", str(build), "--config", "Release", "--parallel", jobs],
                   check=True)
    return next((build / "library").iterdir())


def package(api: Any, library: Path) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in [*(HERE / "inkblit").glob("*.py"), library]}
    generator = generate_calls.Generator(api)
    for name, lines in (("c.py", generate_ctypes.module(api, library.name)),
                        ("types.py", generator.types()), ("_calls.py", generator.calls())):
        files[name] = "".join(line + "\n" for line in lines).encode()
    files["py.typed"] = b""
    return {f"inkblit/{name}": data for name, data in sorted(files.items())}


def licences(options: list[str]) -> list[Path]:
    """Ours, and those of the codecs that are linked in."""
    bundles = [each.partition("=")[2] for each in options if each.startswith("-DINKBLIT_BUNDLE=")]
    return [ROOT / "LICENSE",
            *(path for bundle in bundles for path in sorted((ROOT / bundle).glob("licenses/*")))]


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def write_wheel(build: Path, folder: Path, options: list[str]) -> str:
    api = describe_api()
    stem = f"inkblit-{api['version']}"
    info = f"{stem}.dist-info"
    files = package(api, compile_library(build, options))
    files |= {f"{info}/licenses/{path.name}": path.read_bytes() for path in licences(options)}
    files[f"{info}/METADATA"] = metadata(api["version"])
    files[f"{info}/WHEEL"] = ("Wheel-Version: 1.0\nGenerator: inkblit\nRoot-Is-Purelib: false\n"
                              f"Tag: {TAG}\n").encode()
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    files[f"{info}/RECORD"] = record.encode()

    folder.mkdir(parents=True, exist_ok=True)
    wheel = folder / f"{stem}-{TAG}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    options = shlex.split(os.environ.get("CMAKE_ARGS", ""))
    with tempfile.TemporaryDirectory() as build:
        return write_wheel(Path(build), Path(wheel_directory), options)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    version = describe_api()["version"]
    stem = f"inkblit-{version}"
    with tempfile.TemporaryDirectory() as scratch, \
            tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive:
        Path(scratch, "PKG-INFO").write_bytes(metadata(version))
        archive.add(Path(scratch, "PKG-INFO"), f"{stem}/PKG-INFO")
        for name in ("pyproject.toml", "LICENSE", "CMakeLists.txt", "cmake", "include", "src",
                     "bindings/api.py", "bindings/python", "docs/python.md"):
            archive.add(ROOT / name, f"{stem}/{name}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
    return f"{stem}.tar.gz"


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print("Wrote", Path(sys.argv[2], write_wheel(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])))
