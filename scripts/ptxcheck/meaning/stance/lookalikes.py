"""Notation that looks like ordinary arithmetic and is not."""

from __future__ import annotations

from ptxcheck.meaning.passage import Frame
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import letters, subterms

_DIFFERENTIATION = sym("D")


def is_lookalike(left: Term, right: Term, setting: Frame) -> bool:
    """The link between these two sides cannot be judged as one between numbers."""
    parts = [*subterms(left), *subterms(right)]
    if any(map(_is_digit_string, parts)) or any(map(_applies_an_operator, parts)):
        return True
    if left.op == "tuple":
        # (12, 18) may be a greatest common divisor, and a point has many polar coordinates.
        is_plain = all(entry.name.isdecimal() for entry in left.args) and not letters(right)
        return (is_plain and left != right) or setting.says("other-coordinates")
    return any(part.name == "*" for part in parts) and setting.says("convolution")


def _is_digit_string(term: Term) -> bool:
    """0110 is a word, since no number is written so."""
    return term.op == "num" and term.name.startswith("0") and term.name[1:2].isdecimal()


def _applies_an_operator(term: Term) -> bool:
    """(D - 2) before a function of another letter differentiates it."""
    if term.op != "mul" or not letters(term.args[-1]) - {_DIFFERENTIATION}:
        return False
    sums = (part for factor in term.args[:-1] for part in subterms(factor) if part.op == "add")
    return any(letters(each) == {_DIFFERENTIATION} for each in sums)
