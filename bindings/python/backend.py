"""pip's build back end. It links the system's codecs, and gives CMAKE_ARGS to CMake."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from pathlib import Path

from wheel_file import LIBRARIES, ROOT, describe_api, library_files, metadata, write_wheel

SOURCES = (
    "pyproject.toml",
    "LICENSE",
    "CMakeLists.txt",
    "cmake",
    "include",
    "src",
    "bindings/api.py",
    "bindings/python",
    "docs/python.md",
)


def compile_libraries(build: Path, output: Path) -> None:
    if not shutil.which("cmake"):
        sys.exit("Building inkblit needs CMake, a C compiler and the codecs: see docs/python.md")
    options = [f"-DINKBLIT_{part}=OFF" for part in ("CLI", "EXAMPLES", "TESTS", "INSTALL")]
    options += [
        f"-DCMAKE_{kind}_OUTPUT_DIRECTORY_RELEASE={output}" for kind in ("LIBRARY", "RUNTIME")
    ]
    options += ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_SKIP_BUILD_RPATH=ON"]
    options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    subprocess.run(["cmake", "-S", str(ROOT), "-B", str(build), *options], check=True)
    subprocess.run(
        [
            "cmake",
            "--build",
            str(build),
            "--config",
            "Release",
            "--parallel",
            jobs,
            "--target",
            *(f"{name}-shared" for name in LIBRARIES),
        ],
        check=True,
    )


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    with tempfile.TemporaryDirectory() as build:
        output = Path(build, "libraries")
        compile_libraries(Path(build), output)
        return write_wheel(
            Path(wheel_directory), library_files(output, sys.platform), [], sysconfig.get_platform()
        ).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    version = describe_api()["version"]
    stem = f"inkblit-{version}"
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(
        Path(sdist_directory, f"{stem}.tar.gz"), "w:gz"
    ) as archive:
        Path(scratch, "PKG-INFO").write_bytes(metadata(version))
        archive.add(Path(scratch, "PKG-INFO"), f"{stem}/PKG-INFO")
        for name in SOURCES:
            archive.add(
                ROOT / name,
                f"{stem}/{name}",
                filter=lambda entry: None if "__pycache__" in entry.name else entry,
            )
    return f"{stem}.tar.gz"
