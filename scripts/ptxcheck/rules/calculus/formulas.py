"""What several rules ask of a formula as it is written."""

from __future__ import annotations

from collections.abc import Iterable

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.customary_letters import THETA, T, X, Y
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, subterms
from ptxcheck.prose.cue import has_cue

# A decimal with no more digits than this is taken to be exact.
_EXACT_DIGITS = 2


def first_sides(statement: Statement) -> tuple[Term, Term] | None:
    """The sides of its first link, if that is a plain equality."""
    links = statement.links
    if not links or links[0].relation.symbol != "=" or links[0].relation.mark:
        return None
    left, right = links[0].left.term, links[0].right.term
    return None if left is None or right is None else (left, right)


def offered(sentences: Iterable[Sentence]) -> list[Statement]:
    """The formulas that are put forward as results, and not mentioned or set beside the working."""
    return [
        statement
        for sentence in sentences
        if sentence.statements and not sentence.says("digressing")
        for statement in sentence.statements
        if statement.math.display or has_cue("leading-up", statement.before)
    ]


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


def degree(term: Term) -> int:
    """The degree in all its letters together, or 2 if it is no polynomial."""
    if not letters(term) or term.op == "sym":
        return len(letters(term))
    degrees = list(map(degree, term.args))
    if term.op in ("add", "neg", "mul"):
        return sum(degrees) if term.op == "mul" else max(degrees)
    if term.op == "choice":
        return min(degrees)
    return degrees[0] if term.op == "div" and not degrees[1] else 2
