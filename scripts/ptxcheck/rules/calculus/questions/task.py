"""A question with one of its replies, and the claim that the reply is right."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Phrase, Sentence, Statement
from ptxcheck.meaning.questions import Question, questions_in
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Claim, Origin, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term, add
from ptxcheck.model.trees import letters, subterms
from ptxcheck.prose.cue import MATH
from ptxcheck.rules.calculus.formulas import offered
from ptxcheck.rules.calculus.questions.givens import Givens, givens_of
from ptxcheck.rules.routes import distinct

RULE = "calculus-answer"
# A reply with more words than this around its one formula may be saying something else with it.
_MOST_WORDS = 8


class Result(NamedTuple):
    """The side of a statement that carries its value."""

    statement: Statement
    side: Side
    value: Term
    approximate: bool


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


def sole_result(reply: Frame, place: int | None = None) -> Result | None:
    """That of the one formula of a short reply. The exponent of a unit does not count."""
    found = [s for s in reply.statements if not s.chain.sides[0].latex.lstrip().startswith("^")]
    is_short = len(found) == 1 and len(reply.text.split()) <= _MOST_WORDS
    return result_of(found[0], place) if is_short else None


@dataclass(frozen=True, slots=True)
class Task:
    question: Question
    givens: Givens
    reply: Frame

    def says(self, cue: str) -> bool:
        return self.question.says(cue)

    def named_results(self) -> Iterator[tuple[Term, Result]]:
        """Each formula such as `R = 3` that the reply puts forward, with its left side."""
        for statement in offered(self.reply.sentences):
            if statement.first and statement.links and (found := result_of(statement)):
                yield statement.first, found

    def claim(self, what: str, result: Result, expected: Term, *alternatives: Term) -> Claim:
        """That the result is `what`. It passes too as one of the `alternatives`.

        It can fail only if every number that the question gives has gone into `expected`.
        """

        def goal(value: Term, use: Use = Use.NOTHING_MORE) -> Equal:
            identity = len(letters(add(value, result.value))) == 1 and bool(letters(value))
            context = select(self.question.scope, (value, result.value), use).context
            return Equal(value, result.value, context, result.approximate, identity)

        is_understood = self.givens.numbers <= set(subterms(expected))
        routes = (
            Route(goal(expected), origin=Origin.stated_if(is_understood)),
            *(guess(goal(each, Use.BOUNDS)) for each in (expected, *alternatives)),
        )
        return Claim(
            RULE,
            result.side.span,
            f"this is not {what}",
            distinct(routes),
            doubts=doubt(Cause.UNITS, when=not letters(result.value) and self.says("other-units")),
            latex=rf"\text{{{what}}} = {result.side.latex}",
            parts=((result.value, result.side.span), *result.side.parts),
            slip=f"{result.statement.span}",
        )


def tasks_in(frame: Frame) -> Iterator[Task]:
    """In a paragraph, a sentence such as "The derivative of ... is ..." is a task and its reply."""
    sentences = (item for item in frame.items if isinstance(item, Sentence))
    phrases = (phrase for each in sentences for phrase in each.cued("telling"))
    told = (_as_question(frame, each) for each in phrases if is_asserted(each.sentence, each))
    for question in told if frame.tag == "p" else questions_in(frame):
        # To ask whether a series converges is not to put a doubtful formula on show.
        if question.replies and (question.is_sincere or question.says("whether-it-converges")):
            givens = givens_of(question)
            yield from (Task(question, givens, r) for r in question.replies if givens.has_subject)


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
