"""The ways of writing down a set of numbers, each read as a condition on the unknown."""

from __future__ import annotations

from collections.abc import Sequence

from ptxcheck.meaning.passage import COMPARISONS, EQUALITIES, Phrase, Statement
from ptxcheck.model.forms.solving import NEVER
from ptxcheck.model.formula import Side
from ptxcheck.model.term import LETTER_I, REALS, ZERO, Term, all_of, any_of, rel
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue

_SET_OPS = ("set", "setbuilder", "union", "intersection", "setminus")
EVERYTHING = all_of()


def is_set(term: Term) -> bool:
    return term.op in _SET_OPS or term == REALS or (term.op == "tuple" and len(term.args) == 2)


def condition_in(phrase: Phrase, slot: str, unknown: Term) -> Term | None:
    """What a slot's formulas say of the unknown, or what the words "none" or "all" do."""
    if phrase.words("none") or phrase.words("all"):
        return NEVER if phrase.words("none") else EVERYTHING
    if phrase.words("excepted"):
        points = [condition_of(each, unknown) for each in phrase.statements("excepted")]
        holes = [each._replace(name="≠") for each in points if each and each.name == "="]
        return all_of(*holes) if len(holes) == len(points) else None
    return joined(listed(phrase, slot), phrase.words(slot), unknown)


def joined(statements: Sequence[Statement], words: str, unknown: Term) -> Term | None:
    """As one condition: "x ≠ 1 and x ≠ 2" asks for both, where "x = 1 and x = 2" offers either."""
    read = [said for each in statements if (said := condition_of(each, unknown))]
    if not read or len(read) < len(statements):
        return None
    are_joint = " or " not in words and any(each.name == "≠" for each in read)
    return all_of(*read) if are_joint else any_of(*read)


def condition_of(statement: Statement, unknown: Term) -> Term | None:
    """From a set, an interval, a bare value, `x = 3`, `x ∈ (0, 1)` or `0 < x < 1`."""
    first, term = statement.first, statement.term
    if first is None or term is None or statement.chain.opening:
        return None
    symbols = [relation.symbol for relation in statement.chain.relations]
    if is_set(first):
        return rel(unknown, "∈", first)
    if symbols and set(symbols) <= {*COMPARISONS, "∈"}:
        return term if unknown in letters(term) else None
    if not set(symbols) <= set(EQUALITIES):
        return None
    if unknown not in letters(first):
        is_named = bool(symbols) and bool(letters(term) - {unknown, LETTER_I} or letters(first))
        return None if is_named else rel(unknown, "=", first)
    opening = term.args[0] if term.op == "and" else term
    return opening if symbols and first == unknown else None


def stated_side(statement: Statement) -> Side:
    """Where a value stands: the 3 of `x = 3 ≈ 3.0`, or the first side of a bare one."""
    is_bare = statement.first and not letters(statement.first)
    is_bare = is_bare and all(each.symbol in EQUALITIES for each in statement.chain.relations)
    return statement.chain.sides[0 if is_bare else min(1, len(statement.chain.relations))]


def repeats(phrase: Phrase, slot: str) -> bool:
    """An item that is listed twice stands where another was meant."""
    terms = [each.term for each in listed(phrase, slot) if each.term]
    return len(set(terms)) < len(terms)


def listed(phrase: Phrase, slot: str) -> tuple[Statement, ...]:
    """A slot's formulas, less a last one that opens a clause: "at x = 1, and f is ..."."""
    statements = phrase.statements(slot)
    if len(statements) < 2:
        return statements
    opens_clause = has_cue("predicate", phrase.sentence.text[phrase.found.end(slot) :])
    is_subject = phrase.found.end(slot) == phrase.found.end() and opens_clause
    *earlier, last = (letters(each.term or ZERO) for each in statements)
    is_foreign = bool(last.difference(*earlier))
    return statements[:-1] if is_subject or is_foreign else statements
