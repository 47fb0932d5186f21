"""Pointers to the library's objects."""

from __future__ import annotations

from typing import Any

from .._objects import Object, Owner
from .base import Context, Kind


class Handle(Kind):
    def __init__(self, name: str, const: bool) -> None:
        self.name, self.const = name, const

    def write(self, value: Any, context: Context) -> Any:
        cls = Object._classes[self.name]
        given = value if isinstance(value, cls) else cls._coerce(value, self.const)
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
