"""The result that a reply gives, and the claim that it is what the question leads to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Phrase, Sentence, Statement, Voice
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Context, Equal, Goal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import MATH
from ptxcheck.rules.calculus.formulas import offered
from ptxcheck.rules.calculus.questions.givens import Givens, givens_of
from ptxcheck.rules.routes import distinct

# The tags of the frames to call `answered` on.
POSING = ASKING | {"p"}
# A reply with more words than this around its one formula may be saying something else with it.
_MOST_WORDS = 8


class Result(NamedTuple):
    """The side of a statement that carries its value."""

    statement: Statement
    side: Side
    value: Term
    approximate: bool


@lru_cache(maxsize=1)
def answered(frame: Frame) -> list[tuple[Question, Givens]]:
    """Each rule asks for the same frame in turn."""
    questions = _told(frame) if frame.tag == "p" else questions_in(frame)
    setups = ((each, givens_of(each)) for each in questions if each.replies and _has_a_result(each))
    return [(question, givens) for question, givens in setups if givens.has_subject]


def _has_a_result(question: Question) -> bool:
    """To ask whether a series converges is not to put a doubtful formula on show."""
    return question.is_sincere or question.says("whether-it-converges")


def _told(paragraph: Frame) -> list[Question]:
    """Each sentence like "The tangent line to ... is ...", as a question and its answer."""
    if paragraph.voice != Voice.AUTHOR:
        return []
    sentences = (item for item in paragraph.items if isinstance(item, Sentence))
    phrases = (phrase for each in sentences for phrase in each.cued("telling"))
    return [_as_question(paragraph, each) for each in phrases if is_asserted(each.sentence, each)]


def _as_question(paragraph: Frame, phrase: Phrase) -> Question:
    sentence, (value,) = phrase.sentence, phrase.statements("value")
    start, end = phrase.found.span("value")
    wording = replace(
        sentence,
        text=sentence.text[phrase.found.start() : start] + sentence.text[end : phrase.found.end()],
        statements=tuple(each for each in phrase.statements() if each is not value),
    )
    reply = replace(paragraph, items=[replace(sentence, text=MATH, statements=(value,))])
    return Question(replace(paragraph, closing=value.scope), (wording,), (), (reply,))


def result_of(statement: Statement, place: int | None = None) -> Result | None:
    """By default, the first side that is not a name."""
    sides, relations = statement.chain.sides, statement.chain.relations
    if any(relation.symbol not in ("=", "≈") for relation in relations):
        return None
    if place is None:
        named = (side.term is not None and is_name(side.term) for side in sides[:-1])
        place = next((at for at, skip in enumerate(named) if not skip), len(sides) - 1)
    side = sides[place]
    approximate = any(relation.symbol == "≈" for relation in relations[: place % len(sides)])
    return None if side.term is None else Result(statement, side, side.term, approximate)


def sole_statement(reply: Frame) -> Statement | None:
    """The one formula of a short reply. The exponent of a unit does not count."""
    found = [s for s in reply.statements if not s.chain.sides[0].latex.lstrip().startswith("^")]
    return found[0] if len(found) == 1 and len(reply.text.split()) <= _MOST_WORDS else None


def sole_result(reply: Frame) -> Result | None:
    statement = sole_statement(reply)
    return result_of(statement) if statement else None


def named_results(reply: Frame, wanted: Callable[[Term], bool]) -> Iterator[tuple[Term, Result]]:
    for statement in offered(reply.sentences):
        name = statement.first
        if name and statement.chain.relations and wanted(name) and (found := result_of(statement)):
            yield name, found


def context_of(question: Question, *terms: Term, use: Use = Use.NOTHING_MORE) -> Context:
    """Without the values of letters, as the x = 1 of a point would make any two lines agree."""
    return select(question.scope, terms, use).context


def _equality(question: Question, expected: Term, result: Result) -> list[Route]:
    terms = (expected, result.value)
    identity = len(letters(expected) | letters(result.value)) == 1 and bool(letters(expected))

    def goal(use: Use) -> Goal:
        context = context_of(question, *terms, use=use)
        return Equal(*terms, context, result.approximate, identity)

    return [Route(goal(Use.NOTHING_MORE)), guess(goal(Use.BOUNDS))]


def equals(
    rule: str,
    what: str,
    question: Question,
    expected: Term,
    result: Result,
    alternatives: Sequence[Term] = (),
) -> Claim:
    """The claim that the result is `what`. It passes too as one of the `alternatives`."""
    routes = _equality(question, expected, result)
    for alternative in alternatives:
        goal = _equality(question, alternative, result)[0].goal
        routes.append(guess(goal, Basis.SETUP))
    may_be_converted = not letters(result.value) and question.says("other-units")
    return Claim(
        rule,
        result.side.span,
        f"this is not {what}",
        distinct(routes),
        doubts=doubt(Cause.UNITS, when=may_be_converted),
        latex=rf"\text{{{what}}} = {result.side.latex}",
        parts=((result.value, result.side.span), *result.side.parts),
        slip=f"{result.statement.span}",
    )
