"""Relations and operators that are missing or doubled."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.atoms import (
    ENDS_OPERAND,
    SIGNS,
    STARTS_OPERAND,
    Atom,
    Atoms,
    Flaw,
    at,
    extent,
    has,
    spelling,
)
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.parsing.probability import OPERATORS

_PRODUCTS = ("·", "×", "÷", "/")
_DISTRIBUTIONS = frozenset(
    """bin binom binomial bern bernoulli geom geo geometric poiss pois poisson exp exponential
    unif uniform n norm normal""".split()
)


def in_chain(draft: Draft) -> Iterator[Flaw]:
    for place, sign in enumerate(draft.relations):
        left, right = draft.sides[place : place + 2]
        following = at(draft.relations, place + 1)
        if not right and {sign.text, following.text} <= {"=", "≈"} and sign.end < following.start:
            # More room than one space may be a blank to fill in.
            is_slip = following.start == sign.end + 1 and bool(left and draft.sides[place + 2])
            yield _nothing_between(sign, following, is_slip)
        elif sign.text in "<>" and len(draft.sides) > 3 and _are_alike(left, right):
            message = f"the same thing stands on both sides of this {sign.text}"
            yield Flaw("missing-operator", message, *extent(right))
    side = draft.sides[0]
    if draft.opening or len(side) < 3:
        return
    if draft.relations and _runs_into_its_value(side):
        message = "a relation such as = is missing before this number"
        yield Flaw("missing-operator", message, side[2].start, side[2].end)
    elif not draft.relations and _multiplies_a_distribution(side):
        message = f"{side[2].text} is a distribution, not a factor; did you mean \\sim?"
        yield Flaw("missing-operator", message, side[1].start, side[1].end)


def _are_alike(left: Atoms, right: Atoms) -> bool:
    return has(left, "letter") and not has(left, "unread") and spelling(left) == spelling(right)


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


def _nothing_between(first: Atom, second: Atom, certain: bool) -> Flaw:
    message = f"nothing stands between {first.text} and {second.text}"
    return Flaw("missing-operator", message, *extent([first, second]), certain)


def without_left_side(sign: Atom) -> Flaw:
    return Flaw("missing-operator", f"nothing stands before this {sign.text}", sign.start, sign.end)


def doubled(atoms: Atoms, index: int) -> Iterator[Flaw]:
    first, second = atoms[index], atoms[index + 1]
    before, after = at(atoms, index - 1), at(atoms, index + 2)
    if before.kind not in ENDS_OPERAND or after.kind not in STARTS_OPERAND:
        return
    # `//` is a sign of its own, and two pluses far apart have an empty cell between them.
    if first.text == second.text == "/" or (second.text == "+" and second.start > first.end + 1):
        return
    if (
        first.text in (*SIGNS, *_PRODUCTS)
        and second.text in ("+", *_PRODUCTS)
        and after.text != "∞"
    ):
        # Signed numbers are sometimes written 3 - +2, and a reciprocal ÷x.
        is_certain = second.text not in ("+", "÷") and first.text != "/"
        yield _nothing_between(first, second, is_certain)


def lone_limit(atoms: Atoms, index: int) -> Iterator[Flaw]:
    limit = at(atoms, index + 1)
    if limit.kind == "sub" and at(atoms, index + 2).kind != "sup":
        content = limit.args[0]
        following = at(atoms, index + 2)
        could_be_upper = following.kind in ("num", "constant") or following.text == "π"
        # A path may be named by its number.
        is_path = len(content) == 1 and content[0].text != "0" and not could_be_upper
        if has(content, "num") and all(a.kind in ("num", "op") for a in content) and not is_path:
            message = "this integral has a lower limit and no upper one; is ^ missing?"
            yield Flaw("missing-operator", message, limit.start, limit.end)
