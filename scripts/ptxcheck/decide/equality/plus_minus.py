"""Sides with ± in them, which stand for several values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product, repeat

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.outcomes import every, some, undecided
from ptxcheck.model.goal import Context, Equal, Outcome
from ptxcheck.model.term import Term, neg
from ptxcheck.model.trees import ops_in, rewrite, subterms

_MAX_INDEPENDENT_SIGNS = 3


def linked_values(term: Term) -> list[Term]:
    """The term with every upper sign, and with every lower sign."""
    if "pm" not in ops_in(term):
        return [term]
    return [_signed(term, repeat(upper)) for upper in (True, False)]


def _independent_values(term: Term) -> list[Term]:
    count = sum(part.op == "pm" for part in subterms(term))
    if count > _MAX_INDEPENDENT_SIGNS:
        return linked_values(term)
    return [_signed(term, iter(signs)) for signs in product((True, False), repeat=count)]


def _signed(term: Term, uppers: Iterator[bool]) -> Term:
    def choose(part: Term) -> Term:
        if part.op != "pm":
            return part
        return part.args[0] if next(uppers) == (part.name == "±") else neg(part.args[0])

    return rewrite(term, choose)


def spell_out_members(term: Term, context: Context) -> Term:
    """{±1, 2} is {1, -1, 2}."""

    def spelled(part: Term) -> Term:
        if part.op != "set":
            return part
        return Term("set", tuple(each for member in part.args for each in linked_values(member)))

    return rewrite(term, spelled)


def compare_values(goal: Equal, proceed: Proceed) -> Outcome | None:
    sides = (goal.left, goal.right)
    if not any("pm" in ops_in(side) for side in sides):
        return None

    @cache
    def pair(left: Term, right: Term) -> Outcome:
        return proceed(replace(goal, left=left, right=right))

    def matched(lefts: list[Term], rights: list[Term]) -> Outcome:
        """Each value is among the other side's. A witness is of values in the same place."""
        forth = (some(pair(a, b) for b in rights[i:] + rights[:i]) for i, a in enumerate(lefts))
        back = (some(pair(a, b) for a in lefts) for b in rights)
        return every([*forth, *back])

    plain = next((side for side in sides if "pm" not in ops_in(side)), None)
    if plain is not None and plain.op not in ("set", "tuple"):
        if plain is goal.right:
            # The values are listed one by one: (7 ± 3)/2 = 5 or 2.
            return some(pair(each, plain) for each in _independent_values(goal.left))
        outcome = matched(*map(linked_values, sides))
        return outcome if outcome.holds else undecided("plus-minus")
    return some(
        matched(*(list(side.args) if side is plain else values(side) for side in sides))
        for values in (linked_values, _independent_values)
    )
