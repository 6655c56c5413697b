"""The expressions that a question asks to have worked out."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Role, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.document import BLANK
from ptxcheck.model.formula import Side
from ptxcheck.model.term import Term, add, div, mul, sub
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import MATH

# Operations that are asked for in words: the cue, the operation, and how it is typeset.
_OPERATIONS: tuple[tuple[str, Callable[[Term, Term], Term], str], ...] = (
    ("add-to", add, "+"),
    ("subtract-from", sub, "-"),
    ("multiply-by", mul, r"\cdot"),
    ("divide-by", div, r"\div"),
)


@lru_cache(maxsize=16)
def expressions_asked(question: Question) -> list[Side]:
    """Those to evaluate, simplify or factor. None if any other formula is more than a given."""
    if not question.is_sincere or question.says("other-than-value"):
        return []
    if question.scope.firm_facts("other-arithmetic"):
        return []
    for cue, operation, symbol in _OPERATIONS:
        for phrase in question.cued(cue)[:1]:
            operands = (*phrase.statements("first"), *phrase.statements("second"))
            first, second = map(_expression, operands)
            if not (first and first.term and second and second.term):
                return []
            latex = rf"\left({first.latex}\right) {symbol} \left({second.latex}\right)"
            whole = Side(operation(first.term, second.term), phrase.span(), latex)
            return [whole] if _rest_is_given(question, operands) else []
    subjects = _subjects(question)
    sides = [side for side in map(_expression, subjects) if side and side.term]
    return sides if len(sides) == len(subjects) and _rest_is_given(question, subjects) else []


def _subjects(question: Question) -> tuple[Statement, ...]:
    named = question.cued("rewrite-this")
    own = [phrase for phrase in named if phrase.sentence in question.wording]
    if own:
        return own[0].statements("subjects") if len(own) == 1 else ()
    alone = tuple(
        sentence.statements[0]
        for sentence in question.wording
        if sentence.text.strip(f" .{BLANK}") == MATH and not _is_given(sentence.statements[0])
    )
    if alone:
        return alone if len(alone) == 1 and question.says("rewrite-each") else ()
    # The instructions say "Find f(g(x))", and each item gives its own f and g.
    return named[0].statements("subjects") if len(named) == 1 and question.statements else ()


def _expression(statement: Statement) -> Side | None:
    """An expression alone, before a blank, or as the formula of a name."""
    side, *rest = statement.chain.sides
    if statement.roles == (Role.DEFINITION,) and rest[0].term and letters(rest[0].term):
        return rest[0]
    return side if all(not other.latex.strip() for other in rest) else None


def _is_given(statement: Statement) -> bool:
    """It gives a name its value, or bounds a letter."""
    if statement.term is None or not statement.links:
        return False
    is_bound = all(relation.symbol in "<≤>≥≠" for relation in statement.chain.relations)
    names = (side.term for side in statement.chain.sides)
    return statement.roles == (Role.DEFINITION,) or (
        is_bound and any(name and is_name(name) for name in names)
    )


def _rest_is_given(question: Question, subjects: tuple[Statement, ...]) -> bool:
    return all(each in subjects or _is_given(each) for each in question.statements)
