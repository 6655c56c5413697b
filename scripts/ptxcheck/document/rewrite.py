"""Changing a file, and nothing else about it."""

from __future__ import annotations

import codecs
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from ptxcheck.document.files import encoding_of
from ptxcheck.model.fix import Edit


def with_edits(data: bytes, edits: Iterable[Edit]) -> bytes:
    """Every other byte is kept. The edits do not overlap, and add only ASCII."""
    marks = {
        codecs.BOM_UTF8: "utf-8",
        codecs.BOM_UTF16_LE: "utf-16-le",
        codecs.BOM_UTF16_BE: "utf-16-be",
    }
    mark = next((each for each in marks if data.startswith(each)), b"")
    encoding = marks.get(mark) or encoding_of(data)
    text = data[len(mark) :].decode(encoding)
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
    for span, old, new in sorted(edits, reverse=True):
        start = len(mark + text[: starts[span.line - 1] + span.column - 1].encode(encoding))
        data = data[:start] + new.encode(encoding) + data[start + len(old.encode(encoding)) :]
    return data


def replace_file(file: Path, data: bytes) -> None:
    """In one step, so that a crash or a full disk leaves the old file. Its mode is kept."""
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        with draft.open("xb") as stream:
            if file.exists():
                shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
