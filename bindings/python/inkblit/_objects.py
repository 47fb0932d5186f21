"""Native objects and memory, and how long they live."""

from __future__ import annotations

import ctypes
import enum
import threading
from typing import Any, Callable, ClassVar, NoReturn, Sized, TypeVar

from . import c

Self = TypeVar("Self", bound="Object")


class Flip(enum.IntFlag):
    """The eight orientations. Transposing comes first, then the mirrors. Turns are clockwise."""

    X = c.INK_FLIP_X
    Y = c.INK_FLIP_Y
    DIAGONAL = c.INK_FLIP_DIAGONAL
    ROTATE_90 = c.INK_ROTATE_90
    ROTATE_180 = c.INK_ROTATE_180
    ROTATE_270 = c.INK_ROTATE_270


class Buffer(ctypes.Structure):
    """Python's Py_buffer, of which only the address is needed."""

    _fields_ = [("address", ctypes.c_void_p), ("rest", ctypes.c_void_p * 10)]


def python_function(name: str, returns: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(returns, *parameters)((name, ctypes.pythonapi))


untrack = python_function("PyObject_GC_UnTrack", None, ctypes.py_object)
get_buffer = python_function(
    "PyObject_GetBuffer", ctypes.c_int, ctypes.py_object, ctypes.POINTER(Buffer), ctypes.c_int
)
release_buffer = python_function("PyBuffer_Release", None, ctypes.POINTER(Buffer))
STRIDED = 0x18


def address_of(view: memoryview) -> int:
    """Where a view's first item is. Unlike from_buffer, it takes read-only and strided views."""
    buffer = Buffer()
    get_buffer(view, buffer, STRIDED)
    address: int = buffer.address or 0
    release_buffer(buffer)
    return address


def position(index: int, sequence: Sized) -> int:
    """A negative index counts from the end."""
    count = len(sequence)
    if not -count <= index < count:
        raise IndexError(f"index {index} is out of range: there are {count}")
    return index % count


def target_of(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


def refuse_to_pickle(self: object) -> NoReturn:
    raise TypeError("inkblit's objects cannot be pickled, or copied by the copy module")


class Owner:
    """Destroys a native object when nothing refers to it, and only then lets go of what it borrows.

    The cycle collector finalises in any order, and may do so while another object's __del__ can
    still draw. An owner hides from it, so only its reference count can end it.
    """

    __slots__ = ("pointer", "destroy", "borrowed", "lock")

    def __init__(
        self, pointer: Any, destroy: Callable[[Any], None], borrowed: tuple[object, ...] = ()
    ) -> None:
        self.pointer, self.destroy, self.borrowed = pointer, destroy, borrowed
        self.lock = threading.RLock()
        untrack(self)

    def __del__(self) -> None:
        self.destroy(self.pointer)

    __reduce__ = refuse_to_pickle


def memory(address: int, length: int, owner: Owner, readonly: bool = False) -> memoryview:
    """Native bytes, which keep their owner alive."""
    if not length:
        return memoryview(b"")
    block: Any = (ctypes.c_uint8 * length).from_address(address)
    block.owner = owner
    view = memoryview(block).cast("B")
    return view.toreadonly() if readonly else view


class Object:
    """One of the library's opaque structs, which is either its owner's object or a part of it."""

    _classes: ClassVar[dict[str, type[Object]]] = {}
    _pointer: Any
    _owner: Owner
    _readonly: bool

    def __init_subclass__(cls, handle: str = "") -> None:
        if handle:
            Object._classes[handle] = cls

    @classmethod
    def _wrap(cls: type[Self], pointer: Any, owner: Owner, readonly: bool = False) -> Self:
        made = cls.__new__(cls)
        made._pointer, made._owner, made._readonly = pointer, owner, readonly
        return made

    @classmethod
    def _borrow(cls, pointer: Any, owner: Owner, readonly: bool) -> Any:
        """What Python gets for a pointer into another object."""
        return cls._wrap(pointer, owner, readonly)

    @classmethod
    def _coerce(cls, value: Any, const: bool) -> Object:
        """Makes one from what a caller gave in its place. If `const`, it will only be read."""
        raise TypeError(f"expected a {cls.__name__}, not {type(value).__name__}")

    def _become(self, made: Object) -> None:
        self._pointer, self._owner, self._readonly = made._pointer, made._owner, made._readonly

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Object) and target_of(other._pointer) == target_of(self._pointer)

    def __hash__(self) -> int:
        return hash(target_of(self._pointer))

    __reduce__ = refuse_to_pickle

    @property
    def _as_parameter_(self) -> Any:
        """Lets the object be passed to the functions of inkblit.c."""
        return self._pointer


class Record:
    """A struct that an object describes itself with. Its fields are read as they are now."""

    def __init__(self, struct: ctypes.Structure, owner: Owner | None) -> None:
        self._struct, self._owner = struct, owner

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and hash(other) == hash(self)

    def __hash__(self) -> int:
        return ctypes.addressof(self._struct)

    def __repr__(self) -> str:
        fields = ((name, getattr(self, name)) for name in type(self).__annotations__)
        shown = (
            f"{name}={value!r}"
            for name, value in fields
            if isinstance(value, (int, float, str, tuple))
        )
        return f"{type(self).__name__}({', '.join(shown)})"
