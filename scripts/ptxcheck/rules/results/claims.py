"""What every stated result starts as."""

from __future__ import annotations

from ptxcheck.model.claim import Claim
from ptxcheck.model.source import Span

ANSWERS = frozenset(["answer", "solution"])


def underived(span: Span, latex: str) -> Claim:
    return Claim("result", span, "", obstacle="not-derived", latex=latex, is_last_resort=True)
