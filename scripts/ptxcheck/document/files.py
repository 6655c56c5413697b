"""Reading a source file as text."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ptxcheck.model import limits
from ptxcheck.model.errors import CannotCheck

# XML names its encoding by its first bytes or in its declaration, and is otherwise UTF-8.
_SIGNATURES = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"<\0", "utf-16-le"),
    (b"\0<", "utf-16-be"),
)
# Python knows these too, and some take quadratic time.
_NOT_FOR_FILES = frozenset(["idna", "punycode", "unicode-escape", "raw-unicode-escape"])
_DECLARATION = re.compile(rb"""<\?xml[^>]{0,200}?encoding\s*=\s*["']([\w.-]+)["']""")


@contextmanager
def file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotCheck(f"cannot read it: {error.strerror}", str(error.filename)) from error


def read_bytes(file: Path) -> bytes:
    with file_errors():
        # Opening a pipe or a device could wait for ever.
        if not file.is_file():
            raise CannotCheck("not a file" if file.exists() else "no such file", str(file))
        if file.stat().st_size > limits.FILE_BYTES:
            limit = limits.FILE_BYTES // limits.MEGABYTE
            raise CannotCheck(f"the file is larger than the limit of {limit} MB", str(file))
        return file.read_bytes()


def read_text(file: Path) -> str:
    return decode_text(read_bytes(file), file)


def decode_text(data: bytes, file: Path, encoding: str | None = None) -> str:
    encoding = encoding or _encoding_of(data)
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError(encoding)
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"the text is not valid {encoding}; save the file as UTF-8"
        raise CannotCheck(cause, str(file), line) from error
    except (LookupError, ValueError) as error:
        raise CannotCheck(f"unknown encoding {encoding!r}", str(file), 1) from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def source_lines(file: str) -> list[str]:
    """The lines that a span counts, without their ends. Each character is one column."""
    return read_text(Path(file)).split("\n")


def _encoding_of(data: bytes) -> str:
    for signature, encoding in _SIGNATURES:
        if data.startswith(signature):
            return encoding
    declared = _DECLARATION.match(data)
    return declared[1].decode() if declared else "utf-8"
