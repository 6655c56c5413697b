"""Finding the root or the docinfo that an included file belongs to."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from lxml import etree

from ptxcheck.document import vocabulary
from ptxcheck.document.boundary import Boundary
from ptxcheck.document.files import read_bytes
from ptxcheck.document.includes import target_of
from ptxcheck.document.markup import INCLUDE, parse_file
from ptxcheck.model.errors import CannotCheck

# With no project to go by, the search is kept short: a folder above may be anybody's.
_FOLDERS_SEARCHED = 5
_FILES_SEARCHED = 400
_OPENING_BYTES = 8192
_LIKELY_NAME = re.compile("info|main|macro|index", re.IGNORECASE)


def root_including(file: Path, roots: Sequence[Path], boundary: Boundary) -> Path | None:
    return next((root for root in roots if _includes(root, file, boundary)), None)


def docinfo_above(file: Path, top: Path | None) -> Path | None:
    """The nearest file that is a docinfo, or a root that includes `file`, no higher than `top`."""
    for folder in islice(file.parents, _FOLDERS_SEARCHED):
        tags = {candidate: root_tag(candidate) for candidate in _candidates(folder)}
        docinfos = [candidate for candidate, tag in tags.items() if tag == "docinfo"]
        roots = [candidate for candidate, tag in tags.items() if tag in vocabulary.ROOTS]
        if len(docinfos) == 1:
            return docinfos[0]
        if found := root_including(file, roots, Boundary(folder)) or next(iter(docinfos), None):
            return found
        if folder == top or (folder / ".git").exists():
            break
    return None


def _candidates(folder: Path) -> list[Path]:
    files = [*folder.glob("*.ptx"), *folder.glob("*.xml")]
    files.sort(key=lambda file: (not _LIKELY_NAME.search(file.name), file.name))
    return [file for file in files[:_FILES_SEARCHED] if file.is_file() and not file.is_symlink()]


def root_tag(file: Path) -> str | None:
    """The name of the outermost element, from the start of the file alone."""
    parser = etree.XMLPullParser(["start"], resolve_entities=False, no_network=True)
    with suppress(CannotCheck, etree.XMLSyntaxError):
        parser.feed(read_bytes(file)[:_OPENING_BYTES])
    started = (element for _, element in parser.read_events())
    return next((element.tag for element in started if isinstance(element, etree._Element)), None)


def _includes(root: Path, file: Path, boundary: Boundary) -> bool:
    """Whether `root` leads to `file`. Faults on the way are no concern of that file's."""
    seen = {root}
    waiting = deque([root])
    while waiting and file not in seen:
        with suppress(CannotCheck):
            for element in parse_file(waiting.popleft()).walk():
                if element.tag == INCLUDE and element.attributes.get("parse") != "text":
                    target = target_of(element, boundary)
                    if target not in seen:
                        seen.add(target)
                        waiting.append(target)
    return file in seen
