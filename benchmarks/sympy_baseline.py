"""The obvious way to check a book: SymPy's `parse_latex` and `simplify` on each link of a chain."""

from __future__ import annotations

import html
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from sympy import simplify
from sympy.parsing.latex import parse_latex

from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.document.files import source_lines
from ptxcheck.document.load import load_documents
from ptxcheck.meaning.sections import sections_of
from ptxcheck.model.source import Span
from ptxcheck.rules.collect import claims_of

SECONDS_FOR_A_LINK = 2.0

_LAYOUT = re.compile(r"</?\w[^<>]*>|\\amp\b|&amp;|\\ds\b")
_lines = cache(source_lines)


def seconds_for_baseline(root: Path) -> tuple[float, int]:
    """The time that one process takes, and the number of links. Finding them is not counted."""
    links = list(_links(root))
    start = time.perf_counter()
    for left, right in links:
        # Much of a real book cannot be parsed, and the baseline just goes on.
        with suppress(Exception):
            guarded(partial(_difference, left, right), SECONDS_FOR_A_LINK)
    return time.perf_counter() - start, len(links)


def _difference(left: str, right: str) -> object:
    return simplify(parse_latex(left) - parse_latex(right))


def _links(root: Path) -> Iterator[tuple[str, str]]:
    """The two sides of every step that ptxcheck itself tries to decide."""
    for section in sections_of(load_documents(root)[0]):
        for claim in claims_of(section):
            if claim.rule == "step" and claim.routes and claim.against:
                yield _latex_at(claim.against), _latex_at(claim.span)


def _latex_at(span: Span) -> str:
    lines = _lines(span.file)[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    lines[0] = lines[0][span.column - 1 :]
    return html.unescape(_LAYOUT.sub(" ", " ".join(lines)))
