"""What loading and saving share, and saving plain bytes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Mapping, TypeVar

from . import _calls as calls
from ._call import Call
from ._objects import Object
from .errors import UnsupportedError
from .types import DataOptions, FileFormat, SaveOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._hints import Items, Path, Source

T = TypeVar("T")


def read(call: Call[T], source: Source, options: Mapping[str, object], *between: object) -> T:
    """Loads from a path, or from a file's bytes."""
    if isinstance(source, (bytes, bytearray, memoryview)):
        return call(None, *between, {**options, "data": source})
    return call(source, *between, options)


class Saveable(Object):
    _save: Call[None]

    def save(self, path: Path, **options: Unpack[SaveOptions]) -> None:
        """Saves in the format of the path's extension. A failure leaves an old file as it was."""
        self._save(self, path, options)

    def encode(self, format: FileFormat) -> bytes:
        """The bytes of a file of this format."""
        files: list[bytes] = []
        self._save(self, None, {"format": format, "store": lambda _, data: files.append(data)})
        if len(files) > 1:
            raise UnsupportedError(f"{format} takes {len(files)} files: give save a `store`")
        return files[0]


class Transaction(Object, handle="ink_transaction"):
    """Files that are saved to it replace the old ones together, if its `with` block succeeds."""

    def __init__(self) -> None:
        self._become(calls.ink_transaction_create({}))

    def __enter__(self) -> Transaction:
        return self

    def __exit__(self, failure: object, *details: Any) -> None:
        try:
            if failure is None:
                calls.ink_transaction_commit(self)
        finally:
            # Letting go of the old one discards whatever it still holds back.
            self._become(Transaction())


def save_data(
    data: Items[int],
    path: Path,
    *,
    transaction: Transaction | None = None,
    **options: Unpack[DataOptions],
) -> None:
    """Saves bytes as they are or, by the path's extension, as C or assembler source."""
    calls.ink_data_save(data, path, options, {"transaction": transaction})
