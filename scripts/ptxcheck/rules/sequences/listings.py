"""A formula or a generating function that is found for a listed sequence."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.facts.relations import defining
from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Voice
from ptxcheck.meaning.questions import Question
from ptxcheck.meaning.sequences import Sequence, is_rule
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Context, Equal, Goal, Some
from ptxcheck.model.term import DOTS, ZERO, Term, div, fn, num
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.tasks.replies import bare_answer

FEWEST_TERMS = 3
# Where a sequence given by a formula may start.
STARTS = (1, 0, 2)
_MOST_COEFFICIENTS = 6


def numbers_listed(phrase: Phrase) -> list[Term]:
    """The terms before any dots, or none if they are too few or are not all numbers."""
    listed = phrase.terms("terms")
    listed = listed[: listed.index(DOTS)] if DOTS in listed else listed
    return listed if len(listed) >= FEWEST_TERMS and not any(map(letters, listed)) else []


def begins_with(sequence: Sequence, listed: list[Term], context: Context) -> Goal:
    starts = STARTS
    if sequence.is_recursive:
        first = min(sequence.initial, default=0)
        starts = (first, first + 1, first + sequence.order)

    def from_place(start: int) -> Goal:
        members = tuple(sequence.member(start + place) for place in range(len(listed)))
        return Equal(
            Term("tuple", members, "()"), Term("tuple", tuple(listed), "()"), context, repair=False
        )

    return Some(tuple(map(from_place, dict.fromkeys(starts))))


@sentence_rule("sequence-formula")
def sequence_formula(sentence: Sentence) -> Iterator[Claim]:
    r"""The closed formula or generating function of a listed sequence gives its terms.

    Wrong:
        <p>The generating function for <m>2, 6, 18, 54, \ldots</m> is <m>\frac{2}{1 + 3x}</m>.</p>

    Right:
        <p>The generating function for <m>2, 6, 18, 54, \ldots</m> is <m>\frac{2}{1 - 3x}</m>.</p>
    """
    if len(sentence.statements) > FEWEST_TERMS and sentence.voice == Voice.AUTHOR:
        for phrase in sentence.cued("formula-of-listing"):
            yield from _claims("sequence-formula", phrase, phrase.statements("formula")[0])


@question_rule("sequence-answer")
def sequence_answer(question: Question) -> Iterator[Claim]:
    r"""The answer to "find a closed formula" or "find the generating function" gives the terms.

    Wrong:
        <exercise><statement><p>Find a closed formula for <m>5, 8, 11, 14, \ldots</m></p>
        </statement><answer><p><m>a_n = 5n + 3</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find a closed formula for <m>5, 8, 11, 14, \ldots</m></p>
        </statement><answer><p><m>a_n = 3n + 5</m></p></answer></exercise>
    """
    asked = question.cued("asked-formula") if len(question.statements) >= FEWEST_TERMS else []
    if not asked or not question.is_sincere or question.says("derived-sequence"):
        return
    if any(statement.links for statement in question.statements):
        # Such as a_3 = 0, which says where the terms start.
        return
    listings = [each for sentence in question.wording for each in sentence.cued("listing")]
    for answer in map(bare_answer, question.replies if len(listings) == 1 else ()):
        if answer:
            yield from _claims("sequence-answer", listings[0], answer, asked[0])


def _claims(
    rule: str, listing: Phrase, formula: Statement, asked: Phrase | None = None
) -> Iterator[Claim]:
    listed, result = numbers_listed(listing), formula.last
    if not listed or formula.first is None or result is None or has_op(result, "dots"):
        return
    if (asked or listing).words("generating"):
        goal = _generates(result, listed)
    else:
        sequence = Sequence(defining(formula.first, result), {})
        is_formula = is_rule(sequence.rule) and not sequence.is_recursive
        goal = begins_with(sequence, listed, Context(sequence.definitions)) if is_formula else None
    if goal:
        span, message = formula.chain.sides[-1].span, "this does not give the terms listed"
        yield Claim(
            rule, span, message, (Route(goal),), latex=formula.latex, slip=f"{formula.span}"
        )


def _generates(function: Term, listed: list[Term]) -> Goal | None:
    if len(letters(function)) != 1:
        return None
    (variable,) = letters(function)
    listed = listed[:_MOST_COEFFICIENTS]

    def coefficient(power: int) -> Term:
        derivative = Term("diff", (function, variable, num(power))) if power else function
        return div(Term("at", (derivative, variable, ZERO)), fn("factorial", num(power)))

    def from_power(start: int) -> Goal:
        found = tuple(coefficient(start + place) for place in range(len(listed)))
        return Equal(Term("tuple", found, "()"), Term("tuple", tuple(listed), "()"), repair=False)

    return Some((from_power(0), from_power(1)))
