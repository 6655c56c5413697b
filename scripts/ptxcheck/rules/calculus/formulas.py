"""What several rules ask of a formula as it is written."""

from __future__ import annotations

from ptxcheck.meaning.passage import Statement
from ptxcheck.model.customary_letters import THETA, T, X, Y
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, subterms

# A decimal with no more digits than this is taken to be exact.
_EXACT_DIGITS = 2


def first_sides(statement: Statement) -> tuple[Term, Term] | None:
    """The sides of its first link, if that is a plain equality."""
    links = statement.links
    if not links or links[0].relation.symbol != "=" or links[0].relation.mark:
        return None
    left, right = links[0].left.term, links[0].right.term
    return None if left is None or right is None else (left, right)


def variable_of(body: Term) -> Term | None:
    """Its only letter, or else the likeliest."""
    found = letters(body)
    if len(found) == 1:
        return next(iter(found))
    return next((each for each in (X, T, THETA, Y) if each in found), None)


def looks_rounded(*terms: Term) -> bool:
    numerals = (part.name for term in terms for part in subterms(term) if part.op == "num")
    decimals = (each.replace(".", "").strip("0") for each in numerals if "." in each)
    return any(len(digits) > _EXACT_DIGITS for digits in decimals)
