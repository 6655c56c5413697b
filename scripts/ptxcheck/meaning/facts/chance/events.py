"""Events that are put in words, inside a probability or where a letter is chosen for them."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.events_in_words import event_in_words
from ptxcheck.meaning.chance.known import detail_fact
from ptxcheck.meaning.learners import learns_from_sentence, notation
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.chance import Kind, is_capital
from ptxcheck.model.term import Term
from ptxcheck.model.trees import has_op, map_args
from ptxcheck.prose.cue import find_cue


@notation
def worded_events(term: Term, scope: Scope) -> Term:
    """P(2 heads) is about the number of heads."""
    if not has_op(term, "prob") or not has_op(term, "word"):
        return term
    if term.op != "prob":
        return map_args(term, lambda part: worded_events(part, scope))
    return map_args(term, lambda part: (part.op == "word" and event_in_words(part.name)) or part)


@learns_from_sentence
def named_events(sentence: Sentence) -> Iterator[Fact]:
    for phrase in sentence.cued("names-event") if sentence.statements else ():
        name = phrase.term("name")
        event = event_in_words(phrase.words("what").removesuffix(" and ").removesuffix(" and let "))
        # Mathematics or a further clause may go on with the description.
        is_whole = phrase.words("what").endswith((" and ", " and let ")) or any(
            find_cue("clause-ends", sentence.text[phrase.found.end() :])
        )
        if name is not None and is_capital(name) and event and is_whole:
            yield detail_fact(name, Kind.EVENT, phrase.span(), event)
