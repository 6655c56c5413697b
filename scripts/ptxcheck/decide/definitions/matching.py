"""Matching a term against the head of a definition."""

from __future__ import annotations

from ptxcheck.decide.offsets import exact, shifted, split_offset
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import Term

Bindings = dict[Term, Term]


def match(definition: Definition, term: Term) -> Bindings | None:
    """What the parameters must be for the head to be this term."""
    bindings: Bindings = {}
    return bindings if _match(definition.head, term, definition.parameters, bindings) else None


def _match(pattern: Term, term: Term, parameters: tuple[Term, ...], bindings: Bindings) -> bool:
    if pattern in parameters:
        return bindings.setdefault(pattern, term) == term
    if pattern == term and not parameters:
        return True
    if pattern.op in ("add", "num", "neg", "div"):
        rest, offset = split_offset(pattern)
        if rest is None:
            return exact(term) == offset
        if rest in parameters:
            return _match(rest, shifted(term, -offset), parameters, bindings)
    if (pattern.op, pattern.name, len(pattern.args)) != (term.op, term.name, len(term.args)):
        return False
    pairs = zip(pattern.args, term.args, strict=True)
    return all(_match(part, other, parameters, bindings) for part, other in pairs)
