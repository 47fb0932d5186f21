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


def cmake(*arguments: object) -> None:
    if not shutil.which("cmake") or subprocess.call(["cmake", *map(str, arguments)]):
        sys.exit(
            "inkblit needs CMake, a C compiler and the codecs that docs/building.md lists. "
            "Options for CMake go in CMAKE_ARGS."
        )


def compile_libraries(build: Path, output: Path) -> None:
    options = [f"-DINKBLIT_{part}=OFF" for part in ("CLI", "EXAMPLES", "TESTS", "INSTALL")]
    options += [
        f"-DCMAKE_{kind}_OUTPUT_DIRECTORY_RELEASE={output}" for kind in ("LIBRARY", "RUNTIME")
    ]
    options += ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_SKIP_BUILD_RPATH=ON"]
    cmake("-S", ROOT, "-B", build, *options, *shlex.split(os.environ.get("CMAKE_ARGS", "")))
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1
    targets = [f"{name}-shared" for name in LIBRARIES]
    cmake("--build", build, "--config", "Release", "--parallel", jobs, "--target", *targets)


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
