"""Preparing a term for evaluation: definitions are expanded, and notation is rewritten.

A pass is given a whole term with no `choice` in it, and returns it unchanged if it finds nothing
to do. It may raise `Undecided`. `hooks` lists the passes in order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.model.goal import Context
from ptxcheck.model.term import Op, Term
from ptxcheck.model.trees import ops_in

Pass = tuple[Callable[[Term, Context], Term], Iterable[Op]]


def lower(term: Term, context: Context) -> Term:
    # Imported here because the passes lower the parts of their terms.
    from ptxcheck.decide.hooks import AFTER_EXPANDING, BEFORE_EXPANDING

    term = expand(_run(BEFORE_EXPANDING, term, context), context.definitions)
    lowered = _run(AFTER_EXPANDING, term, context)
    if lowered == term:
        return term
    # A pass may have brought in defined letters, such as the parameters of a distribution.
    expanded = expand(lowered, context.definitions)
    return lowered if expanded == lowered else _run(AFTER_EXPANDING, expanded, context)


def _run(passes: Iterable[Pass], term: Term, context: Context) -> Term:
    for function, ops in passes:
        if not ops_in(term).isdisjoint(ops):
            term = function(term, context)
    return term
