"""Comments of the form `<!-- ptxcheck: KIND ARGUMENT -->`."""

from __future__ import annotations

import re
from typing import get_args, get_type_hints

from ptxcheck.document.markup import Comment, pieces_of
from ptxcheck.document.text import join_pieces, pinned
from ptxcheck.model.document import Hint
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.source import Span

_HINT = re.compile(r"\s*ptxcheck\s*:\s*(?P<kind>\w*)[\s:]*", re.IGNORECASE)
_KINDS = get_args(get_type_hints(Hint)["kind"])


def hint_in(comment: Comment, file: str) -> Hint | None:
    match = _HINT.match(comment.text)
    if not match:
        return None
    kind = next((kind for kind in _KINDS if kind == match["kind"].lower()), None)
    if kind is None:
        cause = f"unknown hint {match['kind']!r}; the hints are assume, data, false, model and skip"
        raise CannotCheck(cause, file, comment.line)
    argument = comment.text[match.end() :].rstrip()
    if comment.from_entity:
        at = comment.line, comment.column
        return Hint(kind, join_pieces(pinned(argument, *at), file, at), Span(file, *at, *at))
    start = _after("<!--" + match[0], comment.line, comment.column)
    source = join_pieces(pieces_of(argument, *start), file, _after(argument, *start))
    end = _after(f"<!--{comment.text}-->", comment.line, comment.column)
    return Hint(kind, source, Span(file, comment.line, comment.column, *end))


def _after(text: str, line: int, column: int) -> tuple[int, int]:
    if "\n" in text:
        return line + text.count("\n"), len(text) - text.rindex("\n")
    return line, column + len(text)
