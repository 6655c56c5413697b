"""Malformed mathematics that shows in the formula alone, whatever it means."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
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
    ink,
    walk,
)
from ptxcheck.latex.brackets import pair_bars
from ptxcheck.latex.chains import Draft
from ptxcheck.latex.commands import KNOWN_COMMANDS
from ptxcheck.latex.macros import Macros
from ptxcheck.latex.probability import OPERATORS
from ptxcheck.latex.rows import Row, Segment, meets_without_sign
from ptxcheck.latex.tokens import Token

_DIRECTIONS = {"<": 1, "≤": 1, ">": -1, "≥": -1}
_PRODUCTS = ("·", "×", "÷", "/")
_DISTRIBUTIONS = frozenset(
    """bin binom binomial bern bernoulli geom geo geometric poiss pois poisson exp exponential
    unif uniform n norm normal""".split()
)


def find(rows: list[Row], drafts: list[Draft | Atom]) -> list[Flaw]:
    flaws = list(_rows_without_relation([row for row in rows if isinstance(row, list)]))
    for draft in drafts:
        if isinstance(draft, Draft):
            flaws += _in_chain(draft)
            for side in draft.sides:
                if len(side) > 1 or (side and side[0].args):
                    flaws += _in_side(side)
    return flaws


def unknown_command(token: Token, macros: Macros) -> Flaw:
    name, start, end = token
    nearest = _nearest_command(name, macros)
    advice = f"; did you mean {nearest}?" if nearest else ""
    return Flaw("unknown-command", f"{name} is not defined{advice}", start, end, False)


@lru_cache(maxsize=256)
def _nearest_command(name: str, macros: Macros) -> str:
    known = sorted(KNOWN_COMMANDS.union(macros.table))
    return next(iter(get_close_matches(name[:40], known, 1, 0.75)), "")


def has_angle_brackets(draft: Draft) -> bool:
    """Whether < and > are typed for the brackets of a vector, as in `v = <1, 2>`."""
    opens = any(
        sign.text == "<" and not side
        for side, sign in zip(draft.sides, draft.relations, strict=False)
    )
    return opens or (
        bool(draft.relations) and draft.relations[-1].text == ">" and not draft.sides[-1]
    )


def _in_chain(draft: Draft) -> Iterator[Flaw]:
    for index, (first, second) in enumerate(pairwise(draft.relations)):
        between = draft.sides[index + 1]
        opposed = _DIRECTIONS.get(first.text, 0) * _DIRECTIONS.get(second.text, 0) < 0
        if opposed and draft.sides[index] and draft.sides[index + 2] and between:
            message = f"{first.text} and {second.text} point in opposite directions"
            yield Flaw("relation", message, second.start, second.end, len(draft.relations) == 2)
        elif not between and first.text == second.text == "=" and first.end < second.start:
            yield Flaw(
                "relation", "nothing stands between these = signs", *_over(first, second), False
            )
    side = draft.sides[0]
    if draft.opening or len(side) < 3:
        return
    kinds = [atom.kind for atom in side[:3]]
    if kinds == ["word", "group", "num"] and side[0].text in OPERATORS and draft.relations:
        message = "a relation such as = is missing before this number"
        yield Flaw("relation", message, side[2].start, side[2].end)
    elif not draft.relations and _multiplies_a_distribution(side):
        message = f"{side[2].text} is a distribution, not a factor; did you mean \\sim?"
        yield Flaw("relation", message, side[1].start, side[1].end)


def _multiplies_a_distribution(side: Atoms) -> bool:
    return (
        [atom.kind for atom in side] == ["letter", "op", "word", "group"]
        and side[0].text.isupper()
        and side[1].text == "×"
        and side[2].text.lower() in _DISTRIBUTIONS
    )


def _over(first: Atom, last: Atom) -> tuple[int, int]:
    return min(first.start, last.start), max(first.end, last.end)


def _in_side(side: Atoms) -> Iterator[Flaw]:
    inner = (part for atom in walk(side) if atom.kind != "either" for part in atom.args)
    for atoms in (side, *inner):
        for index, atom in enumerate(atoms):
            if atom.kind == "dots":
                yield from _beside_dots(atoms, index)
            elif atom.kind == "op" and at(atoms, index + 1).kind == "op":
                yield from _doubled(atoms, index)
        if any(atom.kind == "bar" and atom.note == "open" for atom in atoms):
            for bar in pair_bars(atoms):
                if bar.kind == "unread" and bar.note == "open":
                    yield Flaw("bracket", "this bar is never closed", bar.start, bar.end)


def _beside_dots(atoms: Atoms, index: int) -> Iterator[Flaw]:
    before, dots, after = at(atoms, index - 1), atoms[index], at(atoms, index + 1)
    if before.is_a("op", "+", "-") and after.kind in STARTS_OPERAND - {"text", "dots", "unread"}:
        yield Flaw("missing-operator", "a + or - is missing after the dots", dots.start, dots.end)


def _doubled(atoms: Atoms, index: int) -> Iterator[Flaw]:
    first, second = atoms[index], atoms[index + 1]
    if (
        at(atoms, index - 1).kind not in ENDS_OPERAND
        or at(atoms, index + 2).kind not in STARTS_OPERAND
    ):
        return
    if first.text in (*SIGNS, *_PRODUCTS) and second.text in ("+", *_PRODUCTS):
        message = f"nothing stands between {first.text} and {second.text}"
        # Signed numbers are sometimes written 3 - +2.
        certain = second.text != "+" and first.text != "/"
        yield Flaw("missing-operator", message, *_over(first, second), certain)


def _rows_without_relation(rows: list[list[Segment]]) -> Iterator[Flaw]:
    """A row of a display of equations with two sides and nothing between them."""
    if not any(_relation_at_mark(segment) for row in rows for segment in row):
        return
    for number, row in enumerate(rows):
        segment = row[0]
        if not segment.aligned_at or segment.is_indented or has(segment.atoms, "text"):
            continue
        right = ink(segment.atoms[segment.aligned_at :])
        if not right or has(segment.atoms, "rel") or has(segment.atoms, "unread"):
            continue
        if has(segment.atoms, "arrow") or has(segment.atoms, "punct"):
            continue
        below = rows[number + 1][0] if number + 1 < len(rows) else None
        if below is not None and ink(below.atoms)[0].kind in ("rel", "op") and below.is_indented:
            # A long first side may be aligned anywhere.
            if not (meets_without_sign(segment) and _is_value_of_name(segment)):
                continue
        left = ink(segment.atoms[: segment.aligned_at])
        if left[-1].kind in ENDS_OPERAND and (meets_without_sign(segment) or right[0].text == "-"):
            message = "this row has no relation; is = missing here?"
            yield Flaw("relation", message, right[0].start, right[0].end)


def _relation_at_mark(segment: Segment) -> bool:
    if segment.aligned_at is None:
        return False
    return "rel" in (at(segment.atoms, segment.aligned_at + step).kind for step in (-1, 0))


def _is_value_of_name(segment: Segment) -> bool:
    """Whether the row is like `f(x) & 2x`, which nobody writes for a product."""
    kinds = [atom.kind for atom in ink(segment.atoms)]
    return kinds[0] in ("letter", "word") and kinds[1:3] == ["group", "num"]
