"""Structs: small values, options and records."""

from __future__ import annotations

import ctypes
from typing import Any, Callable

from .. import c
from .._objects import Owner, Record, target_of
from .arrays import Array
from .base import Context, Kind, name_the_culprit
from .callbacks import Callback
from .scalars import channels


class Struct(Kind):
    fields: dict[str, tuple[Kind, str | None]]

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype

    def describe(self, fields: dict[str, tuple[Kind, str | None]]) -> None:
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
        return self.python(
            *(kind.read(getattr(raw, name), owner) for name, (kind, _) in self.fields.items())
        )


class Channels(Value):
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
            context.keep.append(value)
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

    def write_field(
        self, struct: Any, name: str, given: Any, counts: dict[str, int], context: Context
    ) -> None:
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


class RecordPointer(Struct):
    def __init__(self, ctype: Any, python: type[Record]) -> None:
        super().__init__(ctype)
        self.python = python

    def describe(self, fields: dict[str, tuple[Kind, str | None]]) -> None:
        for name, (kind, count) in fields.items():
            setattr(self.python, name, property(self.reader(name, kind, count)))

    @staticmethod
    def reader(name: str, kind: Kind, count: str | None) -> Callable[[Record], Any]:
        def read(record: Record) -> Any:
            raw = getattr(record._struct, name)
            if count and isinstance(kind, Array):
                return [
                    kind.item.read(raw[i], record._owner)
                    for i in range(getattr(record._struct, count))
                ]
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
