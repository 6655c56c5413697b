"""Reading a source file as text, from the disk or from an overlay that stands in for it."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TypeAlias

from ptxcheck.document.boundary import real_path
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

# What to take some files to hold: text, bytes, a function that fetches them, or None for no file.
Overlay: TypeAlias = Mapping[Path, str | bytes | Callable[[], bytes] | None]

_overlay: ContextVar[Overlay | None] = ContextVar("overlay", default=None)
_observer: ContextVar[Callable[[Path], object] | None] = ContextVar("observer", default=None)


@contextmanager
def overlaid(overlay: Overlay | None) -> Iterator[None]:
    """Within it, this thread reads these files from the overlay, laid over any outer one.

    A file must then be asked for by its real path, as the loader does.
    `with overlaid({file: "<p/>"}): read_text(file)` gives `<p/>`, and the disk is left alone.
    """
    real = {real_path(file): content for file, content in (overlay or {}).items()}
    token = _overlay.set({**(_overlay.get() or {}), **real})
    try:
        yield
    finally:
        _overlay.reset(token)


@contextmanager
def observed(observer: Callable[[Path], object]) -> Iterator[None]:
    """Within it, `observer` is told of each file before this thread reads it or looks for it."""
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


def is_file(file: Path) -> bool:
    if observer := _observer.get():
        observer(file)
    if (overlay := _overlay.get()) and file in overlay:
        return overlay[file] is not None
    return os.path.isfile(file)  # noqa: PTH113 (Path.is_file raises on an overlong name)


@contextmanager
def file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotCheck(f"cannot read it: {error.strerror}", str(error.filename)) from error


def read_bytes(file: Path) -> bytes:
    overlay = _overlay.get()
    content = overlay.get(file) if overlay else None
    content = content() if callable(content) else content
    with file_errors():
        # Opening a pipe or a device could wait for ever.
        if not is_file(file):
            is_other = os.path.exists(file) and not file.is_file()  # noqa: PTH110 (as above)
            raise CannotCheck("not a file" if is_other else "no such file", str(file))
        if (file.stat().st_size if content is None else len(content)) > limits.FILE_BYTES:
            limit = limits.FILE_BYTES // limits.MEGABYTE
            raise CannotCheck(f"the file is larger than the limit of {limit} MB", str(file))
        if content is None:
            return file.read_bytes()
    return _encoded(content) if isinstance(content, str) else content


def read_text(file: Path) -> str:
    return decode_text(read_bytes(file), file)


def decode_text(data: bytes, file: Path, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(data)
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


def encoding_of(data: bytes) -> str:
    for signature, encoding in _SIGNATURES:
        if data.startswith(signature):
            return encoding
    declared = _DECLARATION.match(data)
    return declared[1].decode() if declared else "utf-8"


def _encoded(text: str) -> bytes:
    """Text is decoded already, so a signature overrules the encoding that it declares."""
    data = text.encode(errors="replace")
    return data if encoding_of(data).lower().startswith("utf-8") else codecs.BOM_UTF8 + data
