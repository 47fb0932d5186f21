"""Writes inkblit/c.py: the C API as it is, for ctypes."""

from __future__ import annotations

from typing import Any, Iterator

Entry = dict[str, Any]

PREAMBLE = '''"""The whole C API under its C names, for ctypes. Generated from api.json.

Nothing here checks a length or keeps an object alive: the headers' rules apply as they do in C.
"""

import ctypes
import os
from typing import Any

_libraries = {{
    name: ctypes.CDLL(os.path.join(os.path.dirname(__file__), file))
    for name, file in {files!r}.items()
}}


def _function(library: str, name: str, comment: str, returns: Any, *parameters: Any) -> Any:
    function = _libraries[library][name]
    function.restype, function.argtypes, function.__doc__ = returns, parameters, comment
    return function
'''


def ctype(type_: Entry, module: str = "") -> str:
    base, pointers = type_["base"], type_["pointers"]
    if base in ("void", "char") and pointers:
        name, pointers = f"ctypes.c_{base}_p", pointers - 1
    elif base == "void":
        name = "None"
    elif base.startswith("ink_"):
        name = module + base
    else:
        name = "ctypes.c_" + (base if base == "size_t" else base.removesuffix("_t"))
    spelling: str = "ctypes.POINTER(" * pointers + name + ")" * pointers
    return f"{spelling} * {type_['length']}" if "length" in type_ else spelling


def signature(call: Entry) -> str:
    return ", ".join([ctype(call["returns"]), *(ctype(p["type"]) for p in call["parameters"])])


def macros(api: Entry) -> Iterator[str]:
    for macro in api["macros"]:
        returns = macro["returns"].replace("integer", "int")
        number = "float" if returns.startswith("ink_") else "int"
        parameters = ", ".join(f"{name}: {number}" for name in macro["parameters"])
        yield f"def {macro['name']}({parameters}) -> {returns}:"
        yield f"    {macro['comment']!r}\n    return {macro['expression']}"
    for struct in api["structs"]:
        if struct["macro"]:
            name = struct["name"]
            yield f"def {struct['macro']}(**fields: Any) -> {name}:"
            yield f"    return {name}(size=ctypes.sizeof({name}), **fields)"


def module(api: Entry, files: dict[str, str]) -> Iterator[str]:
    yield PREAMBLE.format(files=files)
    for constant in api["constants"] + [value for enum in api["enums"] for value in enum["values"]]:
        yield f"{constant['name']} = {constant['value']!r}"
    for enum in api["enums"]:
        yield f"{enum['name']} = ctypes.c_int"
    for alias in api["aliases"]:
        yield f"{alias['name']} = {ctype(alias['type'])}"
    for struct in api["handles"] + api["structs"]:
        yield f"class {struct['name']}(ctypes.Structure):\n    {struct['comment']!r}"
    for callback in api["callbacks"]:
        yield f"{callback['name']} = ctypes.CFUNCTYPE({signature(callback)})"
    for struct in api["structs"]:
        yield f"{struct['name']}._fields_ = ["
        for field in struct["fields"]:
            yield f"    ({field['name']!r}, {ctype(field['type'])}),"
        yield "]"
    yield from macros(api)
    for call in api["functions"]:
        about = ", ".join(repr(call[key]) for key in ("library", "name", "comment"))
        yield f"{call['name']} = _function({about}, {signature(call)})"
