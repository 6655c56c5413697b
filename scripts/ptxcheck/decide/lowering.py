"""Preparing a term for evaluation: definitions are expanded, and notation is rewritten.

A pass is given a whole term with no `choice` in it, and returns it unchanged if it finds nothing
to do. It may raise `Undecided`.

    @lowering("diff", "prime")
    def differentiate(term: Term, context: Context) -> Term: ...
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable

from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.model.goal import Context
from ptxcheck.model.term import Op, Term
from ptxcheck.model.trees import ops_in

Lowering = Callable[[Term, Context], Term]


_PASSES: list[tuple[int, frozenset[Op], Lowering]] = []


def lowering(*ops: Op, order: int = 50) -> Callable[[Lowering], Lowering]:
    """Register a pass for terms that hold one of `ops`.

    Passes run from the lowest `order`. Those below zero run before definitions are expanded.
    """

    def register(function: Lowering) -> Lowering:
        insort(_PASSES, (order, frozenset(ops), function), key=lambda p: (p[0], p[2].__module__))
        return function

    return register


def lower(term: Term, context: Context) -> Term:
    term = expand(_run(term, context, early=True), context.definitions)
    lowered = _run(term, context, early=False)
    if lowered == term:
        return term
    # A pass may have brought in defined letters, such as the parameters of a distribution.
    expanded = expand(lowered, context.definitions)
    return lowered if expanded == lowered else _run(expanded, context, early=False)


def _run(term: Term, context: Context, *, early: bool) -> Term:
    for order, ops, function in _PASSES:
        if (order < 0) == early and not ops.isdisjoint(ops_in(term)):
            term = function(term, context)
    return term
