"""What a question about chance asks for."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.events_in_words import event_in_words, sign_in
from ptxcheck.meaning.chance.known import firm_law, sole_variable
from ptxcheck.meaning.chance.shorthand import MOMENTS_IN_WORDS
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.chance import ARRIVALS, ILL, POSITIVE, TALLIES, complement, expect, prob
from ptxcheck.model.term import CHANCE_OPS, ZERO, Term, rel
from ptxcheck.model.trees import has_op
from ptxcheck.prose.cue import MATH
from ptxcheck.rules.probability.claims import is_about_one_variable
from ptxcheck.rules.probability.finite_sets import is_of_listed_sets


def values_asked(question: Question) -> list[Term]:
    """What the question wants, in order. Empty if any of that is not understood."""
    asked: list[Term | None] = []
    for sentence in question.wording:
        found = list(_asked_in(sentence))
        found += _asked_before(question) if sentence.says("asks-again") else []
        asked += found or ([None] if sentence.says("asks-anything") else [])
    if len(question.wording) == 1 and question.wording[0].text.rstrip(".") == MATH:
        asked = [question.statements[0].term]
    wanted = [term for term in asked if term and _has_a_value(term, question.scope)]
    return wanted if len(wanted) == len(asked) else []


def _has_a_value(term: Term, scope: Scope) -> bool:
    return term.op != "rel" and (has_op(term, *CHANCE_OPS) or is_of_listed_sets(term, scope))


def _asked_in(sentence: Sentence) -> Iterator[Term | None]:
    for phrase in sentence.cued("asks-value"):
        yield from (statement.term for statement in phrase.statements("asked"))
    for phrase in sentence.cued("asks-chance"):
        yield (event := phrase.statements("asked")[0].term) and prob(event)
    for phrase in sentence.cued("asks-comparison"):
        variable, value = phrase.term("asked"), phrase.term("value")
        yield variable and value and prob(rel(variable, sign_in(phrase.found), value))
    for phrase in sentence.cued("asks-moment"):
        named = [each.term for each in phrase.statements("asked")]
        terms = list(filter(None, named or [_the_variable(sentence)]))
        for moment in filter(None, (phrase.words("moment"), phrase.words("second"))):
            build = MOMENTS_IN_WORDS.get((moment, len(terms)))
            yield build(*terms) if build else None
    for phrase in sentence.cued("asks-count"):
        yield expect(TALLIES[phrase.words("side")])
    for phrase in sentence.cued("asks-diagnosis"):
        result = POSITIVE if phrase.words("result") == "positive" else complement(POSITIVE)
        yield prob(complement(ILL) if phrase.words("not") else ILL, result)
    for phrase in sentence.cued("asks-arrivals") if firm_law(sentence.scope, ARRIVALS) else ():
        yield prob(rel(ARRIVALS, sign_in(phrase.found), phrase.term("value") or ZERO))
    # Words before the question may set a condition.
    for phrase in sentence.cued("asks-in-words"):
        if phrase.found.start() == 0 and (event := event_in_words(phrase.words("event"))):
            yield prob(event)


def _the_variable(sentence: Sentence) -> Term | None:
    problem = [each for each in sentence.frame.lineage() if each.tag in ASKING][-1]
    return sole_variable(sentence.scope) if is_about_one_variable(problem) else None


def _asked_before(question: Question) -> list[Term | None]:
    """A part such as "What if n = 80?" asks again what the last part that asked anything did."""
    task = question.frame.parent
    parts = task.parent.children("task") if task and task.parent else []
    for earlier in reversed(parts[: parts.index(task)]) if task in parts else ():
        sentences = (each for part in earlier.children("statement") for each in part.sentences)
        if found := [term for sentence in sentences for term in _asked_in(sentence)]:
            return found
    return []


def constant_asked(question: Question) -> Term | None:
    asked = [term for sentence in question.wording for term in _asked_in(sentence)]
    return asked[0] if len(asked) == 1 and asked[0] and asked[0].op == "sym" else None
