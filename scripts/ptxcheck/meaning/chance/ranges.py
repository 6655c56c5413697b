"""The range on which a density, mass function or cdf has its formula."""

from __future__ import annotations

from collections.abc import Sequence

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.chance import Kind, is_capital, spelt_out
from ptxcheck.model.term import DOTS, INFINITY, ONE, ZERO, Term, neg, num
from ptxcheck.model.trees import exact_value, letters

Ends = tuple[Term, Term]
_WHOLE_LINE = (neg(INFINITY), INFINITY)


def stated_range(sentence: Sentence, variable: Term, argument: Term) -> Ends | None:
    """The sentence's one range. Where it has several, it is not clear which is meant."""
    found = {
        ends
        for statement in sentence.statements
        for letter in (argument, variable)
        if statement.term and (ends := _ends_of(statement.term, letter))
    }
    for phrase in sentence.cued("values-in"):
        match phrase.term("interval"):
            case Term("tuple", (low, high)):
                found.add((low, high))
    return found.pop() if len(found) == 1 else None


def _ends_of(condition: Term, letter: Term) -> Ends | None:
    """The interval that `0 < x ≤ 1` or `x ∈ [0, 1]` confines the letter to."""
    low, high = _WHOLE_LINE
    for part in condition.args if condition.op == "and" else (condition,):
        if part.op != "rel" or letter not in part.args:
            return None
        left, right = part.args
        if part.name == "∈" and right.op == "tuple" and len(right.args) == 2:
            low, high = right.args
        elif part.name not in ("<", "≤", ">", "≥"):
            return None
        elif (left == letter) == (part.name in "<≤"):
            high = right if left == letter else left
        else:
            low = right if left == letter else left
    return None if letter in letters(low) | letters(high) else (low, high)


def sole_case(body: Term, kind: Kind, argument: Term) -> tuple[Term, Ends | None]:
    """The one case in which there is probability, and its range. A cdf of steps has none."""
    flat = (ZERO, ONE) if kind is Kind.CUMULATIVE else (ZERO,)
    cases = zip(body.args[::2], body.args[1::2], strict=False)
    match [(formula, condition) for formula, condition in cases if formula not in flat]:
        case [(formula, condition)] if kind is Kind.DENSITY or argument in letters(formula):
            return formula, None if kind is Kind.MASS else _ends_of(condition, argument)
    return body, None


def listed_range(sentence: Sentence, statement: Statement, argument: Term) -> Ends | None:
    """The ends of `k = 1, 2, ..., 6` or `k ∈ {0, 1, 2}`, where they count by ones."""
    later = sentence.statements[sentence.statements.index(statement) + 1 :]
    for place, each in enumerate(later):
        if each.first == argument and each.last is not None and len(each.chain.relations) == 1:
            rest = [s.term for s in later[place + 1 :] if s.math is each.math and s.term]
            return _counting(each.last.args if each.last.op == "set" else [each.last, *rest])
    return None


def _counting(listed: Sequence[Term]) -> Ends | None:
    if len(listed) < 3:
        return None
    is_open = listed[-1] == DOTS or (listed[-2] == DOTS and bool(letters(listed[-1])))
    shown = listed[: listed.index(DOTS)] if is_open else spelt_out(listed)
    start = exact_value(listed[0])
    if not shown or start is None or start.denominator != 1:
        return None
    if [exact_value(each) for each in shown] != [start + place for place in range(len(shown))]:
        return None
    return num(start), INFINITY if listed[-1] == DOTS else listed[-1]


def variables_named(sentence: Sentence) -> list[Term]:
    """The variables that the sentence names, or gives a range or a law."""
    firsts = (
        statement.first
        for statement in sentence.statements
        if all(relation.symbol in "∈~" for relation in statement.chain.relations)
    )
    return list(dict.fromkeys(term for term in firsts if term and is_capital(term)))
