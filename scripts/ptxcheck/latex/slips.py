"""Malformed mathematics that shows in the formula alone, whatever it means."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice, pairwise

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
from ptxcheck.latex.brackets import has_limits, pair_bars
from ptxcheck.latex.chains import Draft
from ptxcheck.latex.commands import KNOWN_COMMANDS
from ptxcheck.latex.macros import Macros
from ptxcheck.latex.probability import OPERATORS
from ptxcheck.latex.reach import is_derivative, is_differential
from ptxcheck.latex.row_slips import rows_without_relation
from ptxcheck.latex.rows import Row
from ptxcheck.latex.tokens import Token

_DIRECTIONS = {"<": 1, "≤": 1, ">": -1, "≥": -1}
_PRODUCTS = ("·", "×", "÷", "/")
_DISTRIBUTIONS = frozenset(
    """bin binom binomial bern bernoulli geom geo geometric poiss pois poisson exp exponential
    unif uniform n norm normal""".split()
)


def find(atoms: Atoms, rows: list[Row], drafts: list[Draft | Atom]) -> list[Flaw]:
    flaws = list(rows_without_relation(rows))
    for draft in drafts:
        if isinstance(draft, Draft):
            flaws += _in_chain(draft)
            for side in draft.sides:
                flaws += _in_list(side)
    flaws += _unpaired_bars(atoms)
    for atom in walk(atoms):
        for content in atom.args if atom.kind != "either" else ():
            flaws += [*_in_list(content), *_unpaired_bars(content)]
    return flaws + list(islice(_lost_backslashes(atoms), 1))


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
        three = draft.sides[index : index + 3]
        if opposed and all(three) and has(between, "letter") and not (first.note or second.note):
            message = f"{first.text} and {second.text} point in opposite directions"
            # The terms of a sequence may well rise and then fall.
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
    kinds = [atom.kind for atom in side[:3]]
    if kinds == ["word", "group", "num"] and side[0].text in OPERATORS and draft.relations:
        message = "a relation such as = is missing before this number"
        yield Flaw("missing-operator", message, side[2].start, side[2].end)
    elif not draft.relations and _multiplies_a_distribution(side):
        message = f"{side[2].text} is a distribution, not a factor; did you mean \\sim?"
        yield Flaw("missing-operator", message, side[1].start, side[1].end)


def _multiplies_a_distribution(side: Atoms) -> bool:
    return (
        [atom.kind for atom in side] == ["letter", "op", "word", "group"]
        and side[0].text.isupper()
        and side[1].text == "×"
        and side[2].text.lower() in _DISTRIBUTIONS
    )


def _over(first: Atom, last: Atom) -> tuple[int, int]:
    return min(first.start, last.start), max(first.end, last.end)


def _in_list(atoms: Atoms) -> Iterator[Flaw]:
    if has(atoms, "dots"):
        yield from _terms_run_together(atoms)
    for index, atom in enumerate(atoms):
        if atom.kind == "dots":
            yield from _beside_dots(atoms, index)
        elif atom.kind == "op" and at(atoms, index + 1).kind == "op":
            yield from _doubled(atoms, index)
        elif is_derivative(atom):
            yield from _unequal_orders(atom)
        elif atom.kind == "big" and atom.text == "int":
            yield from _lone_limit(atoms, index)


def _lost_backslashes(atoms: Atoms) -> Iterator[Flaw]:
    for atom in walk(atoms):
        if atom.is_a("unread", "unknown-command") and atom.note:
            message = f"{atom.note} has no backslash; did you mean \\{atom.note}?"
            yield Flaw("unknown-command", message, atom.start, atom.end, False)


def _unpaired_bars(atoms: Atoms) -> Iterator[Flaw]:
    """A bar where a value must begin is an absolute value's, so it needs a partner."""
    bars = [i for i, atom in enumerate(atoms) if atom.kind == "bar" and not has_limits(atoms, i)]
    if (
        len(bars) % 2 == 0
        or has(atoms, "unread")
        or len(bars) < sum(a.kind == "bar" for a in atoms)
    ):
        return
    paired = pair_bars(ink(atoms))
    for index, bar in enumerate(paired):
        is_alone = bar.is_a("unread", "unbalanced") or bar.is_a("rel", "∣")
        opens = at(paired, index - 1).kind not in ENDS_OPERAND
        if is_alone and opens and at(paired, index + 1).kind in (*STARTS_OPERAND, "op"):
            yield Flaw("bracket", "this bar is never closed", bar.start, bar.end)


def _unequal_orders(fraction: Atom) -> Iterator[Flaw]:
    """d²y/dx³. With other letters below, or more above, d may be a factor."""
    top, bottom = fraction.args
    if at(top, 1).kind != "sup" or len(top) > 3 or bottom[1].text not in "xyztθ":
        return
    if not all(a.kind == "sup" or a.is_a("letter", top[0].text, *"xyztθ") for a in bottom):
        return
    above = _order(top[1])
    below = [_order(at(bottom, i + 2)) for i in range(len(bottom)) if is_differential(bottom, i)]
    if above and all(below) and above != sum(below):
        message = f"this derivative has order {above} above the line and {sum(below)} below it"
        yield Flaw("derivative-order", message, fraction.start, fraction.end)


def _order(script: Atom) -> int:
    """The order that follows a differential, or 0 if it is not a digit."""
    digits = "".join(atom.text for atom in script.args[0]) if script.kind == "sup" else "1"
    return int(digits) if digits in list("123456789") else 0


def _lone_limit(atoms: Atoms, index: int) -> Iterator[Flaw]:
    limit = at(atoms, index + 1)
    if limit.kind == "sub" and at(atoms, index + 2).kind != "sup":
        content = limit.args[0]
        if has(content, "num") and all(atom.kind in ("num", "op") for atom in content):
            message = "this integral has a lower limit and no upper one; is ^ missing?"
            yield Flaw("missing-operator", message, limit.start, limit.end)


def _terms_run_together(series: Atoms) -> Iterator[Flaw]:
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


def _beside_dots(atoms: Atoms, index: int) -> Iterator[Flaw]:
    before, dots, after = at(atoms, index - 1), atoms[index], at(atoms, index + 1)
    runs_on = after.kind in STARTS_OPERAND and after.kind not in ("text", "dots", "unread")
    if before.is_a("op", "+", "-") and runs_on and not is_differential(atoms, index + 1):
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
