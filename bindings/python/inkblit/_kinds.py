"""How each kind of value is checked and written for C, and read back."""

from __future__ import annotations

import ctypes
import operator
import os
import re
from typing import Any, Callable, Mapping, Optional

from . import c
from ._objects import Flip, Object, Owner, Record, address_of, target_of

Fields = dict[str, tuple["Kind", Optional[str]]]


class Context:
    """What one call needs beside its arguments."""

    error: c.ink_error | None = None
    failure: BaseException | None = None  # raised by a callback
    warnings: tuple[str, ...] = ()
    count = 0  # of the latest array

    def __init__(self) -> None:
        self.keep: list[object] = []

    def error_pointer(self) -> Any:
        self.error = self.error or c.ink_error()
        return ctypes.pointer(self.error)


class Kind:
    """This one passes values as they are."""

    def write(self, value: Any, context: Context) -> Any:
        return value

    def read(self, raw: Any, owner: Owner | None) -> Any:
        return raw


def name_the_culprit(error: Exception, name: str) -> None:
    if len(error.args) == 1:
        error.args = (f"{name}: {error}",)


class Scalar(Kind):
    def __init__(self, write: Callable[[Any], Any], read: Callable[[Any], Any]) -> None:
        self.to_c, self.from_c = write, read

    def write(self, value: Any, context: Context) -> Any:
        return self.to_c(value)

    def read(self, raw: Any, owner: Owner | None) -> Any:
        return self.from_c(raw)


def within(value: Any, low: int, high: int) -> int:
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(f"{number} is not from {low} to {high}")
    return number


class Integer(Kind):
    """Left alone, ctypes would drop the high bits."""

    def __init__(self, ctype: Any) -> None:
        values = 1 << 8 * ctypes.sizeof(ctype)
        self.low = -values // 2 if ctype(-1).value < 0 else 0
        self.high = self.low + values - 1

    def write(self, value: Any, context: Context) -> int:
        if type(value) is int and self.low <= value <= self.high:
            return value
        return within(value, self.low, self.high)


class Tagged(Kind):
    def __init__(self, macro: Callable[[int], int], high: int) -> None:
        self.macro, self.high = macro, high

    def write(self, value: Any, context: Context) -> int:
        return self.macro(within(value, 0, self.high))


class Enumeration(Kind):
    def __init__(self, values: dict[str, int]) -> None:
        self.values = values
        self.names = {value: name for name, value in values.items()}

    def write(self, value: Any, context: Context) -> int:
        try:
            return self.values[str(value).lower().replace("-", "_")]
        except KeyError:
            raise ValueError(f"{value!r} is not one of {', '.join(self.values)}") from None

    def read(self, raw: Any, owner: Owner | None) -> str:
        return self.names[raw]


def channels(value: Any) -> bytes:
    """Red, green, blue and alpha."""
    if isinstance(value, str):
        if re.fullmatch("#[0-9a-fA-F]{3}", value):
            return bytes(17 * int(digit, 16) for digit in value[1:]) + b"\xff"
        if re.fullmatch("#([0-9a-fA-F]{2}){3,4}", value):
            return bytes.fromhex(value[1:]).ljust(4, b"\xff")
    elif hasattr(value, "__len__") and len(value) in (3, 4):
        return bytes(within(channel, 0, 255) for channel in value).ljust(4, b"\xff")
    raise ValueError(f'{value!r} is not a colour such as "#ff8000" or (255, 128, 0)')


def write_color(value: Any) -> int:
    if value is None:
        return c.INK_UNSET
    if not hasattr(value, "__len__"):
        if isinstance(value, bool) or not 0 <= operator.index(value) <= 255:
            raise ValueError(f'a number is an index from 0 to 255, not {value}. RGB is "#rrggbb"')
        return c.INK_INDEX(operator.index(value))
    red, green, blue, alpha = channels(value)
    if alpha != 255:
        raise ValueError(f"{value!r} is translucent: give the paint an opacity instead")
    return c.INK_RGB3(red, green, blue)


def read_color(raw: int) -> int | str | None:
    if c.INK_IS_INDEX(raw):
        return c.INK_COLOR_VALUE(raw)
    return f"#{c.INK_COLOR_VALUE(raw):06x}" if c.INK_IS_RGB(raw) else None


def write_real(value: Any) -> float:
    return ctypes.c_double(value).value


def write_pair(value: Any) -> c.ink_pair:
    x, y = value if hasattr(value, "__len__") else (value, value)
    return c.INK_PAIR(x, y)


def without_nul(text: bytes) -> bytes:
    if 0 in text:
        raise ValueError("embedded null character")
    return text


def write_text(value: Any) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"expected a str, not {type(value).__name__}")
    return without_nul(value.encode())


def read_text(raw: bytes | None) -> str | None:
    return None if raw is None else raw.decode(errors="replace")


class Nullable(Kind):
    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def write(self, value: Any, context: Context) -> Any:
        return None if value is None else self.kind.write(value, context)


class Handle(Kind):
    def __init__(self, name: str, const: bool) -> None:
        self.name, self.const = name, const

    def write(self, value: Any, context: Context) -> Any:
        cls = Object._classes[self.name]
        given = value if isinstance(value, cls) else cls._coerce(value)
        if given._readonly and not self.const:
            raise ValueError(f"this {cls.__name__} is read-only")
        context.keep.append(given._owner)
        return given._pointer

    def read(self, raw: Any, owner: Owner | None) -> Any:
        assert owner
        # A pointer that was read from a field would follow that field's changes.
        pointer = type(raw)(raw.contents) if raw else None
        cls = Object._classes[self.name]
        empty: Any = {} if self.name == "ink_tiled_properties" else None
        return cls._borrow(pointer, owner, self.const) if pointer else empty


class Made(Kind):
    """The address at which a call leaves a new object."""

    def __init__(self, name: str, destroy: Any) -> None:
        self.name, self.destroy = name, destroy

    def write(self, value: Any, context: Context) -> Any:
        return self.destroy.argtypes[0]()

    def adopt(self, pointer: Any, borrowed: tuple[object, ...] = ()) -> Any:
        return Object._classes[self.name]._wrap(pointer, Owner(pointer, self.destroy, borrowed))


class Struct(Kind):
    fields: Fields

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype

    def describe(self, fields: Fields) -> None:
        self.fields = fields


class Value(Struct):
    """A small struct, as a tuple."""

    def __init__(self, ctype: Any, python: Any, required: int) -> None:
        super().__init__(ctype)
        self.python, self.required = python, required

    def write(self, value: Any, context: Context) -> Any:
        parts = tuple(value)
        if isinstance(value, str) or not self.required <= len(parts) <= len(self.fields):
            raise ValueError(f"expected ({', '.join(self.fields)}), not {value!r}")
        struct = self.ctype()
        for number, ((name, (kind, _)), part) in enumerate(zip(self.fields.items(), parts)):
            if part is not None or number < self.required:
                setattr(struct, name, kind.write(part, context))
        return struct

    def read(self, raw: Any, owner: Owner | None) -> Any:
        return self.python(*(kind.read(getattr(raw, name), owner)
                             for name, (kind, _) in self.fields.items()))


class Rgba(Value):
    def write(self, value: Any, context: Context) -> Any:
        return c.ink_rgba(*channels(value))


class Pointer(Kind):
    def __init__(self, value: Value) -> None:
        self.value = value

    def write(self, value: Any, context: Context) -> Any:
        return None if value is None else ctypes.pointer(self.value.write(value, context))


class Prepared:
    """Options that were written once, to be used many times."""

    _kind: Options
    _pointer: Any


class Options(Struct):
    """An options struct, from keywords. None leaves a field at its default."""

    def write(self, value: Any, context: Context) -> Any:
        if isinstance(value, Prepared) and value._kind is self:
            return value._pointer
        if value is None:
            return None
        if not hasattr(value, "items"):
            raise TypeError(f"expected a dict of options, not {type(value).__name__}")
        struct = self.ctype(ctypes.sizeof(self.ctype))
        counts: dict[str, int] = {}
        for name, given in value.items():
            if name not in self.fields:
                raise TypeError(f"{name!r} is not one of the options {', '.join(self.fields)}")
            if given is not None:
                self.write_field(struct, name, given, counts, context)
        if "warn" in self.fields and not struct.warn:
            self.write_field(struct, "warn", None, counts, context)
        if hasattr(struct, "error"):
            struct.error = context.error_pointer()
        context.keep.append(struct)
        return ctypes.pointer(struct)

    def write_field(self, struct: Any, name: str, given: Any, counts: dict[str, int],
                    context: Context) -> None:
        kind, count = self.fields[name]
        try:
            written = kind.write(given, context)
            if isinstance(kind, Callback):
                written = type(getattr(struct, name))(written)
            setattr(struct, name, written)
            if count:
                if counts.setdefault(count, context.count) != context.count:
                    raise ValueError(f"it needs {counts[count]} entries, like the array before it")
                setattr(struct, count, context.count)
        except (TypeError, ValueError) as error:
            name_the_culprit(error, name)
            raise


def number_family(code: str) -> str:
    """Type codes that differ only in size, or not at all on some systems, are one family."""
    code = code.lstrip("@=")
    return next((family for family in ("bhilq", "BHILQ") if code in tuple(family)), code)


class Array(Kind):
    """Any sequence. A buffer that is already laid out as C wants it is not copied."""

    def __init__(self, item: Kind, stored: Any, pointer: Any, length: int | None) -> None:
        self.item, self.stored, self.pointer, self.length = item, stored, pointer, length
        parts = [part for _, part in getattr(stored, "_fields_", [("", stored)])]
        codes = [getattr(part, "_type_", None) for part in parts]
        uniform = isinstance(codes[0], str) and len(set(codes)) == 1
        # Colours are tagged on their way, so they are never shared.
        tagged = item is COLOR or stored is c.ink_swap
        self.family = number_family(str(codes[0])) if uniform and not tagged else None
        self.width = len(parts)

    def shares(self, view: memoryview) -> bool:
        size = ctypes.sizeof(self.stored)
        if not view.c_contiguous or address_of(view) % ctypes.alignment(self.stored):
            return False
        if view.format.startswith("T{"):
            return self.stored is c.ink_sprite and view.itemsize == size
        return (number_family(view.format) == self.family and view.itemsize * self.width == size
                and (self.width == 1 or (view.shape or ())[-1:] == (self.width,)))

    def write(self, value: Any, context: Context) -> Any:
        try:
            view = memoryview(value)
        except TypeError:
            view = None
        if view is not None and self.shares(view):
            context.keep.append(view)
            address, count = address_of(view), view.nbytes // ctypes.sizeof(self.stored)
        else:
            items = value.items() if isinstance(value, Mapping) else value
            written = [self.item.write(item, context) for item in items]
            copy = (self.stored * len(written))(*written)
            context.keep.append(copy)
            address, count = ctypes.addressof(copy), len(written)
        if self.length not in (None, count):
            raise ValueError(f"it needs {self.length} entries, not {count}")
        context.count = count
        return ctypes.cast(address, self.pointer)


class Pattern(Array):
    def write(self, value: Any, context: Context) -> Any:
        if hasattr(value, "__len__"):
            return super().write(value, context)
        return c.ink_pattern_level(within(value, 0, 64))


class RecordPointer(Struct):
    def __init__(self, ctype: Any, python: type[Record]) -> None:
        super().__init__(ctype)
        self.python = python

    def describe(self, fields: Fields) -> None:
        for name, (kind, count) in fields.items():
            setattr(self.python, name, property(self.reader(name, kind, count)))

    @staticmethod
    def reader(name: str, kind: Kind, count: str | None) -> Callable[[Record], Any]:
        def read(record: Record) -> Any:
            raw = getattr(record._struct, name)
            if count and isinstance(kind, Array):
                return [kind.item.read(raw[i], record._owner)
                        for i in range(getattr(record._struct, count))]
            return kind.read(raw, record._owner)
        return read

    def write(self, value: Any, context: Context) -> Any:
        if not isinstance(value, self.python):
            raise TypeError(f"expected a {self.python.__name__}, not {type(value).__name__}")
        context.keep.append(value._owner)
        return ctypes.pointer(value._struct)

    def read(self, raw: Any, owner: Owner | None) -> Any:
        return self.python(self.ctype.from_address(target_of(raw)), owner) if raw else None


class Chain(Kind):
    """A linked list of records."""

    def __init__(self, record: RecordPointer, link: str) -> None:
        self.record, self.link = record, link

    def read(self, raw: Any, owner: Owner | None) -> list[Any]:
        records = []
        while raw:
            records.append(self.record.read(raw, owner))
            raw = getattr(raw.contents, self.link)
        return records


class Callback(Kind):
    """An exception cannot pass through C, so it is kept, and raised when the call returns."""

    def __init__(self, adapter: Callable[..., object]) -> None:
        self.adapter = adapter

    def write(self, value: Any, context: Context) -> Any:
        def callback(_user: object, *arguments: Any) -> bool:
            try:
                return not context.failure and self.adapter(value, context, *arguments) is not False
            except BaseException as failure:
                context.failure = failure
                return False
        return callback


def warn(function: Any, context: Context, *arguments: Any) -> None:
    message = arguments[-1].decode(errors="replace")
    if function:
        function(message)
    else:
        context.warnings += (message,)


def fetch(function: Any, context: Context, path: bytes, data: Any, length: Any) -> bool:
    found = function(os.fsdecode(path))
    if found is not None:
        view = memoryview(found).cast("B")
        context.keep.append(view)
        data[0], length[0] = address_of(view), view.nbytes
    return found is not None


def store(function: Any, context: Context, path: bytes | None, data: int, length: int) -> None:
    function(os.fsdecode(path or b""), ctypes.string_at(data, length))


def on_read(function: Any, context: Context, path: bytes) -> None:
    function(os.fsdecode(path))


def progress(function: Any, context: Context, done: float) -> None:
    function(done)


# The last three mark what a call fills in or checks by itself.
RAW, COUNT, ERROR, STATUS = Kind(), Kind(), Kind(), Kind()
BOOLEAN = Scalar(bool, bool)
REAL = Scalar(write_real, float)
COLOR = Scalar(write_color, read_color)
FLIP = Scalar(lambda value: within(value, 0, 15), Flip)
PAIR = Scalar(write_pair, lambda raw: (raw.x, raw.y) if raw.is_set else None)
TEXT = Scalar(write_text, read_text)
PATH = Scalar(lambda value: without_nul(os.fsencode(value)), os.fsdecode)
PATTERN = Pattern(Integer(ctypes.c_uint8), ctypes.c_uint8, ctypes.POINTER(ctypes.c_uint8), 8)
WARN, FETCH, STORE, ON_READ, PROGRESS = map(Callback, (warn, fetch, store, on_read, progress))
