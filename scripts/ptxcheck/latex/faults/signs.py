"""Relations and operators that are missing, doubled or turned the wrong way."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ptxcheck.latex.atoms import (
    ENDS_OPERAND,
    SIGNS,
    STARTS_OPERAND,
    Atom,
    Atoms,
    Flaw,
    at,
    has,
    walk,
)
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.parsing.probability import OPERATORS

_DIRECTIONS = {"<": 1, "≤": 1, ">": -1, "≥": -1}
_PRODUCTS = ("·", "×", "÷", "/")
_DISTRIBUTIONS = frozenset(
    """bin binom binomial bern bernoulli geom geo geometric poiss pois poisson exp exponential
    unif uniform n norm normal""".split()
)


def in_chain(draft: Draft) -> Iterator[Flaw]:
    for index, (first, second) in enumerate(pairwise(draft.relations)):
        between = draft.sides[index + 1]
        opposed = _DIRECTIONS.get(first.text, 0) * _DIRECTIONS.get(second.text, 0) < 0
        three = draft.sides[index : index + 3]
        if opposed and not (first.note or second.note) and _bounds_one_value(*three):
            message = f"{first.text} and {second.text} point in opposite directions"
            certain = len(draft.relations) == 2 and len(between) == 1
            yield Flaw("direction", message, second.start, second.end, certain)
        elif not between and {first.text, second.text} <= {"=", "≈"} and first.end < second.start:
            yield Flaw(
                "missing-operator",
                f"nothing stands between {first.text} and {second.text}",
                *_over(first, second),
                False,
            )
    side = draft.sides[0]
    if draft.opening or len(side) < 3:
        return
    if draft.relations and _runs_into_its_value(side):
        message = "a relation such as = is missing before this number"
        yield Flaw("missing-operator", message, side[2].start, side[2].end)
    elif not draft.relations and _multiplies_a_distribution(side):
        message = f"{side[2].text} is a distribution, not a factor; did you mean \\sim?"
        yield Flaw("missing-operator", message, side[1].start, side[1].end)


def _bounds_one_value(before: Atoms, between: Atoms, after: Atoms) -> bool:
    """Not so for two statements run together, or a sequence or subgroups that rise and fall."""
    if not (before and after and has(between, "letter")):
        return False
    if any(atom.spaced or atom.kind in ("unread", "word") or atom.text == "∪" for atom in between):
        return False
    firsts = [side[0].text for side in (before, between, after)]
    return len(set(firsts)) > 1 and not all(first.isupper() for first in firsts)


def _runs_into_its_value(side: Atoms) -> bool:
    """As in E(X) 2(0.5) + 1. A power or a percentage there is a factor."""
    kinds = [atom.kind for atom in side[:3]]
    is_factor = at(side, 3).kind in ("sup", "suffix")
    return kinds == ["word", "group", "num"] and side[0].text in OPERATORS and not is_factor


def _multiplies_a_distribution(side: Atoms) -> bool:
    return (
        [atom.kind for atom in side] == ["letter", "op", "word", "group"]
        and side[0].text.isupper()
        and side[1].text == "×"
        and side[2].text.lower() in _DISTRIBUTIONS
    )


def _over(first: Atom, last: Atom) -> tuple[int, int]:
    return min(first.start, last.start), max(first.end, last.end)


def terms_run_together(series: Atoms) -> Iterator[Flaw]:
    """Two fractions that differ only in their numbers and powers, where no other term has two."""
    pairs = [(a, b) for a, b in pairwise(series) if a.kind == b.kind == "frac"]
    if len(pairs) != 1 or not any(atom.is_a("op", "+", "-") for atom in series):
        return
    shapes = [[a.kind if a.kind == "num" else a[:2] for a in walk([part])] for part in pairs[0]]
    tops = [[atom.text for atom in walk(part.args[0])] for part in pairs[0]]
    numerator = pairs[0][0].args[0]
    if shapes[0] == shapes[1] and tops[0] != tops[1] and has(numerator, "sup"):
        message = "a + or - is missing before this term of the series"
        yield Flaw("missing-operator", message, pairs[0][1].start, pairs[0][1].end)


def doubled(atoms: Atoms, index: int) -> Iterator[Flaw]:
    first, second = atoms[index], atoms[index + 1]
    if (
        at(atoms, index - 1).kind not in ENDS_OPERAND
        or at(atoms, index + 2).kind not in STARTS_OPERAND
    ):
        return
    # `//` is a sign of its own, and two pluses far apart have an empty cell between them.
    if first.text == second.text == "/" or (second.text == "+" and second.start > first.end + 1):
        return
    if first.text in (*SIGNS, *_PRODUCTS) and second.text in ("+", *_PRODUCTS):
        message = f"nothing stands between {first.text} and {second.text}"
        # Signed numbers are sometimes written 3 - +2.
        certain = second.text != "+" and first.text != "/"
        yield Flaw("missing-operator", message, *_over(first, second), certain)
