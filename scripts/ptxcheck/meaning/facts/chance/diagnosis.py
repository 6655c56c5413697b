"""The probabilities that a prevalence, a sensitivity and a specificity stand for."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import (
    Details,
    detail_fact,
    is_chance,
    meaning_facts,
    meanings,
    sole,
    without_clashes,
)
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import ILL, POSITIVE, Kind, complement, is_capital, prob
from ptxcheck.model.term import Term, div
from ptxcheck.model.trees import exact_value, substitute
from ptxcheck.prose.cue import has_cue

_RATES = {
    "prevalence": prob(ILL),
    "sensitivity": prob(POSITIVE, ILL),
    "specificity": prob(complement(POSITIVE), complement(ILL)),
    "false-positives": prob(POSITIVE, complement(ILL)),
    "false-negatives": prob(complement(POSITIVE), ILL),
}


@learns_from_sentence
def diagnostic_test(sentence: Sentence) -> Iterator[Fact]:
    told = dict(_details(sentence)) if sentence.says("about-diagnosis") else {}
    known = meanings(sentence.scope) if told or sentence.statements else {}
    if not told and known.keys().isdisjoint(_RATES):
        return
    recalled = meanings(sentence.scope, firm=False)
    told = without_clashes(told, known)
    yield from meaning_facts(told, sentence.span)
    # The events' letters may have been chosen in an earlier part, or in the text around.
    letters = {role.name: recalled[role.name] for role in (ILL, POSITIVE) if role.name in recalled}
    standing = {fact.term for fact in sentence.scope.firm_facts("~")}
    unnamed = {role.name: (role,) for role in (ILL, POSITIVE)}
    givens = [
        *_givens(letters | known | told, sentence),
        *_givens(known | told | unnamed, sentence),
    ]
    yield from (fact for fact in givens if fact.term not in standing)


def _givens(details: Details, sentence: Sentence) -> Iterator[Fact]:
    events = {role: details[role.name][0] for role in (ILL, POSITIVE) if details.get(role.name)}
    for name, chance in _RATES.items() if len(events) == 2 else ():
        if name in details:
            yield detail_fact(substitute(chance, events), Kind.GIVEN, sentence.span, *details[name])


def _rate(phrase: Phrase) -> Term | None:
    value, among = phrase.term("value"), phrase.term("among")
    if value is None or exact_value(value) is None:
        return None
    return div(value, among) if among else value


def _details(sentence: Sentence) -> Iterator[tuple[str, tuple[Term, ...]]]:
    for name in _RATES:
        values = {value for phrase in sentence.cued(name) if (value := _rate(phrase))}
        if values:
            yield name, tuple(filter(is_chance, sole(values)))
    for phrase in sentence.cued("names-event") if sentence.statements else ():
        event, what = phrase.term("name"), phrase.words("what")
        if event is not None and is_capital(event) and not has_cue("event-qualified", what):
            if has_cue("event-positive", what):
                yield POSITIVE.name, (event,)
            elif has_cue("event-ill", what):
                yield ILL.name, (event,)
