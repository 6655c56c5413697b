"""Preparing a term for evaluation: definitions are expanded, and notation is rewritten.

A pass is given a whole term with no `choice` in it, and returns it unchanged if it finds nothing
to do. It may raise `Undecided`.

    @lowering("diff", "prime")
    def differentiate(term: Term, context: Context) -> Term: ...
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable
from typing import NamedTuple

from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.model.goal import Context
from ptxcheck.model.term import Op, Term
from ptxcheck.model.trees import ops_in

Lowering = Callable[[Term, Context], Term]


class _Pass(NamedTuple):
    order: int
    ops: frozenset[Op]
    function: Lowering


_PASSES: list[_Pass] = []


def lowering(*ops: Op, order: int = 50) -> Callable[[Lowering], Lowering]:
    """Register a pass for terms that hold one of `ops`.

    Passes run from the lowest `order`. Those below zero run before definitions are expanded.
    """

    def register(function: Lowering) -> Lowering:
        entry = _Pass(order, frozenset(ops), function)
        insort(_PASSES, entry, key=lambda each: (each.order, each.function.__module__))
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
