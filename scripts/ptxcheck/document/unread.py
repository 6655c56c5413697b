"""The files with mathematics that lie among a project's source, and that no target reads."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from ptxcheck.document import vocabulary
from ptxcheck.document.files import read_text
from ptxcheck.document.manifest import MANIFEST
from ptxcheck.document.surroundings import root_tag
from ptxcheck.model.errors import CannotCheck

_MADE_BY_TOOLS = frozenset("output generated generated-assets node_modules".split())
_MATH_TAG = re.compile(rf"<(?:{'|'.join(sorted(vocabulary.MATH))})[\s>]")


def unread_files(roots: Collection[Path], read: Collection[str]) -> list[str]:
    files = {file for folder in {root.parent for root in roots} for file in _files_under(folder)}
    return sorted(str(file) for file in files if str(file) not in read and _has_math(file))


def _files_under(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if _may_hold_source(Path(folder, name))]
        files = (Path(folder, name) for name in names if name.endswith((".ptx", ".xml")))
        yield from (file for file in files if not file.is_symlink() and file.is_file())


def _may_hold_source(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in _MADE_BY_TOOLS:
        return False
    return not os.path.lexists(folder / MANIFEST)


def _has_math(file: Path) -> bool:
    if root_tag(file) not in vocabulary.FILE_ROOTS - vocabulary.DROPPED:
        return False
    with suppress(CannotCheck):
        return bool(_MATH_TAG.search(read_text(file)))
    return True
