"""The probabilities that a prevalence, a sensitivity and a specificity stand for."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import (
    Details,
    detail_fact,
    is_chance,
    meaning_facts,
    meanings,
    without_clashes,
    word,
)
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import Kind, complement, is_capital, prob
from ptxcheck.model.term import Term
from ptxcheck.model.trees import substitute
from ptxcheck.prose.cue import has_cue

_ILL, _POSITIVE = word("ill"), word("positive")
_RATES = {
    "prevalence": prob(_ILL),
    "sensitivity": prob(_POSITIVE, _ILL),
    "specificity": prob(complement(_POSITIVE), complement(_ILL)),
    "false-positives": prob(_POSITIVE, complement(_ILL)),
    "false-negatives": prob(complement(_POSITIVE), _ILL),
}


@learns_from_sentence
def diagnostic_test(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.says("about-diagnosis") or not (told := dict(_details(sentence))):
        return
    known = meanings(sentence.scope)
    told = without_clashes(told, known)
    yield from meaning_facts(told, sentence.span)
    # An example may carry on from one that has been left behind.
    carried = _givens(meanings(sentence.scope, firm=False) | told, sentence)
    yield from (fact.guessed() for fact in carried)
    yield from _givens(known | told, sentence)


def _givens(details: Details, sentence: Sentence) -> Iterator[Fact]:
    events = {role: details[role.name][0] for role in (_ILL, _POSITIVE) if details.get(role.name)}
    for name, chance in _RATES.items() if len(events) == 2 else ():
        if name in details:
            yield detail_fact(substitute(chance, events), Kind.GIVEN, sentence.span, *details[name])


def _details(sentence: Sentence) -> Iterator[tuple[str, tuple[Term, ...]]]:
    for name in _RATES:
        values = {value for phrase in sentence.cued(name) if (value := phrase.term("value"))}
        if values:
            yield name, tuple(filter(is_chance, values)) if len(values) == 1 else ()
    for phrase in sentence.cued("names-event") if sentence.statements else ():
        event, what = phrase.term("name"), phrase.words("what")
        if event is not None and is_capital(event) and not has_cue("event-qualified", what):
            if has_cue("event-positive", what):
                yield _POSITIVE.name, (event,)
            elif has_cue("event-ill", what):
                yield _ILL.name, (event,)
