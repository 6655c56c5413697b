"""The range on which a density, mass function or cdf has its formula."""

from __future__ import annotations

from collections.abc import Sequence

from ptxcheck.meaning.chance.known import earlier_sentences
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.chance import Kind, Piece, is_capital, spelt_out
from ptxcheck.model.term import DOTS, INFINITY, ONE, REALS, ZERO, Term, fn, neg, num
from ptxcheck.model.trees import exact_value, letters

Ends = tuple[Term, Term]
_WHOLE_LINE = (neg(INFINITY), INFINITY)


def pieces_in(
    sentence: Sentence, statement: Statement, kind: Kind, variable: Term, argument: Term, body: Term
) -> list[Piece]:
    if body.op == "cases":
        return _by_cases(body, kind, argument)
    if kind is Kind.MASS:
        ends = listed_range(sentence, statement, argument)
    else:
        ends = _range(sentence, variable, argument) or _earlier_range(sentence, variable, argument)
    return [Piece(body, *ends)] if ends else []


def _earlier_range(sentence: Sentence, variable: Term, argument: Term) -> Ends | None:
    """As in "X takes values in [0, 1]. Its pdf is ...", where the formula stands alone."""
    before = [each for each in earlier_sentences(sentence)[-1:] if each.frame is sentence.frame]
    for earlier in before if len(sentence.statements) == 1 else ():
        if variables_named(earlier) == [variable] and len(earlier.statements) <= 2:
            return _range(earlier, variable, argument)
    return None


def _range(sentence: Sentence, variable: Term, argument: Term) -> Ends | None:
    """The sentence's one range. Where it has several, it is not clear which is meant."""
    found = [
        ends
        for statement in sentence.statements
        for letter in (argument, variable)
        if statement.term and (ends := _ends_of(statement.term, letter))
    ]
    for phrase in sentence.cued("values-in"):
        if (
            (interval := phrase.term("interval"))
            and interval.op == "tuple"
            and len(interval.args) == 2
        ):
            found.append((interval.args[0], interval.args[1]))
    for phrase in sentence.cued("values-between"):
        if len(terms := phrase.terms("ends")) == 2:
            found.append((terms[0], terms[1]))
    zero_on = _where_zero(sentence, argument)
    distinct = [ends for ends in dict.fromkeys(found) if ends not in zero_on]
    return distinct[0] if len(distinct) == 1 else None


def _where_zero(sentence: Sentence, argument: Term) -> list[Ends | None]:
    pairs = zip(sentence.statements, sentence.statements[1:], strict=False)
    return [
        _ends_of(then.term, argument)
        for first, then in pairs
        if first.last == ZERO and then.term and first.first and first.first.op == "call"
    ]


def _ends_of(condition: Term, letter: Term) -> Ends | None:
    """The interval that `0 < x ≤ 1`, `|x| < 1` or `x ∈ [0, 1]` confines the letter to."""
    if condition.name in ("<", "≤") and condition.args[0] == fn("abs", letter):
        return neg(condition.args[1]), condition.args[1]
    low, high = _WHOLE_LINE
    for part in condition.args if condition.op == "and" else (condition,):
        if part.op != "rel" or letter not in part.args:
            return None
        left, right = part.args
        if part.name == "∈" and right.op == "tuple" and len(right.args) == 2:
            low, high = right.args
        elif part.name == "∈" and right == REALS:
            continue
        elif part.name not in ("<", "≤", ">", "≥"):
            return None
        elif (left == letter) == (part.name in "<≤"):
            high = right if left == letter else left
        else:
            low = right if left == letter else left
    return None if letter in letters(low) | letters(high) else (low, high)


def _by_cases(body: Term, kind: Kind, argument: Term) -> list[Piece]:
    """The pieces on which there is probability. A cdf that is flat between jumps gives none."""
    pieces = []
    for formula, condition in zip(body.args[::2], body.args[1::2], strict=False):
        if formula == ZERO or (kind is Kind.CUMULATIVE and formula == ONE):
            continue
        ends = _ends_of(condition, argument)
        is_step = kind is Kind.CUMULATIVE and argument not in letters(formula)
        if ends is None or is_step or kind is Kind.MASS:
            return []
        pieces.append(Piece(formula, *ends))
    return pieces


def listed_range(sentence: Sentence, statement: Statement, argument: Term) -> Ends | None:
    """The ends of `k = 1, 2, ..., 6` or `k ∈ {0, 1, 2}`, where they count by ones."""
    later = (
        sentence.statements[sentence.statements.index(statement) + 1 :]
        if statement in sentence.statements
        else ()
    )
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
