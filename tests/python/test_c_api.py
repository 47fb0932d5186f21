"""The generated low level, against the libraries' symbols and the C compiler."""

import ctypes
import re
import subprocess
from pathlib import Path

import inkblit
import pytest
from inkblit import c

# What only a C compiler has a use for. INK_PAINT_VALUE is INK_PAINT, since ctypes has no dangling.
SYNTAX = {"INK_API", "INK_BEGIN_DECLS", "INK_END_DECLS", "INK_OPTIONS", "INK_PAINT_VALUE"}
HEADERS = "".join(f"#include <inkblit/{name}.h>\n" for name in ("inkblit", "io", "gl"))


@pytest.fixture
def gcc(root):
    def run(source, *flags):
        command = ["gcc", "-I", root / "include", "-xc", "-", *flags]
        return subprocess.check_output(command, input=HEADERS + source, text=True)

    return run


def test_every_exported_function_is_there():
    libraries = list(Path(inkblit.__file__).parent.glob("*.so.1"))
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", *libraries], text=True)
    exported = set(re.findall(r" T (ink_\w+)", symbols))
    bound = {name for name, value in vars(c).items() if isinstance(value, ctypes._CFuncPtr)}
    assert len(libraries) == 3 and exported == bound


def test_every_macro_and_enum_is_there(gcc):
    names = set(re.findall(r"\bINK_\w+", gcc("", "-E", "-dD")))
    assert names - set(vars(c)) == SYNTAX


def test_layouts_constants_and_macros_match_the_compilers(gcc):
    facts = {}
    for name, value in vars(c).items():
        if name.startswith("INK_") and isinstance(value, int):
            facts[name] = value
        elif name.startswith("ink_") and hasattr(value, "_fields_"):
            facts[f"sizeof({name})"] = ctypes.sizeof(value)
            for field, _ in value._fields_:
                facts[f"offsetof({name}, {field})"] = getattr(value, field).offset
                facts[f"sizeof((({name} *)0)->{field})"] = getattr(value, field).size
        elif getattr(value, "__annotations__", {}).get("return") in (int, bool):
            for numbers in (5, 7, 9), (9, 150, 77):
                numbers = numbers[slice(value.__code__.co_argcount)]
                facts[f"{name}({', '.join(map(str, numbers))})"] = value(*numbers)
    assert "INK_ZX_PIXEL_OFFSET(9, 150)" in facts and "sizeof(ink_paint)" in facts
    checks = (f'_Static_assert({fact} == {int(value)}, "{fact}");' for fact, value in facts.items())
    gcc("\n".join(checks), "-fsyntax-only")


def test_the_packages_objects_pass_as_pointers():
    canvas = inkblit.Canvas(4, 4)
    paint = c.INK_PAINT(opacity=c.INK_OPACITY(128), pivot=c.INK_ZOOM(0))
    c.ink_draw_pixel(canvas, 1, 2, c.INK_RGB(0x102030), paint)
    assert canvas.target.color_at(1, 2) == (16, 32, 48, 128)
    assert c.ink_version().decode() == inkblit.__version__
