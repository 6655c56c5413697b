"""Finding the element of a file that stands at a place."""

from __future__ import annotations

from pathlib import Path

from ptxcheck.document import vocabulary
from ptxcheck.document.markup import Element, parse_file
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.source import Span


def element_around(span: Span, stop_at: str | None = None) -> Element | None:
    """The smallest that a hint can govern: a row, a formula or a block. None if it is not XML.

    The search does not look inside an element whose tag is `stop_at`.
    """
    try:
        elements = parse_file(Path(span.file)).walk()
    except CannotCheck:
        return None
    found = None
    for element in (each for each in elements if each.span.contains(span)):
        # A hint between the rows of a display governs the next row, even from inside their prose.
        if element.tag == "intertext" or (found and found.tag == stop_at):
            break
        if element.tag not in vocabulary.INLINE:
            found = element
    return found
