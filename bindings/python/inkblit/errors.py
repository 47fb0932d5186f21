"""Failures. Each carries the library's own message."""

from __future__ import annotations

from . import c


class Error(Exception):
    """Any failure in the library."""


class ArgumentError(Error, ValueError):
    """The call itself is wrong."""


class LimitError(Error, ValueError):
    """Something is larger than a stated limit."""


class PaletteError(Error, ValueError):
    """A palette is missing, or has no entry that can be matched."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class DataError(Error, ValueError):
    """The bytes are damaged, or the picture is one that the machine cannot show."""


class UnsupportedError(Error):
    """Valid, but something that inkblit does not do."""


class InkblitWarning(UserWarning):
    """Something was dropped, cropped or changed unasked."""


BY_STATUS: dict[int, type[Exception]] = {
    c.INK_ERROR_ARGUMENT: ArgumentError,
    c.INK_ERROR_MEMORY: MemoryError,
    c.INK_ERROR_LIMIT: LimitError,
    c.INK_ERROR_PALETTE: PaletteError,
    c.INK_ERROR_FILE: FileError,
    c.INK_ERROR_DATA: DataError,
    c.INK_ERROR_UNSUPPORTED: UnsupportedError,
}
