"""Events about dice and coins that are put in words: "the sum is even", "at least two heads"."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import detail_fact
from ptxcheck.meaning.learners import learns_from_sentence, notation
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.chance import TALLIES, Kind, is_capital
from ptxcheck.model.term import ONE, TWO, ZERO, Term, fn, rel
from ptxcheck.model.trees import has_op, map_args
from ptxcheck.prose.cue import find_cue
from ptxcheck.prose.numbers import read_number

_SIGNS = {
    **dict.fromkeys(["at least", "or more", "or greater"], "≥"),
    **dict.fromkeys(["at most", "or less", "or fewer"], "≤"),
    **dict.fromkeys(["more than", "greater than", "higher than", "larger than"], ">"),
    **dict.fromkeys(["less than", "fewer than", "lower than", "smaller than"], "<"),
    **{sign: sign for sign in "<≤>≥"},
}
_SYNONYMS = {"total": "sum", "1st": "first", "2nd": "second", "head": "heads", "tail": "tails"}


def _tally(name: str) -> Term:
    return TALLIES[_SYNONYMS.get(name, name)]


def event_in_words(text: str) -> Term | None:
    if any(find_cue("rolls-match", text.strip())):
        return rel(TALLIES["first"], "=", TALLIES["second"])
    for found in find_cue("tally-event", text.strip().lower()):
        said = {name: words for name, words in found.groupdict().items() if words}
        tally = _tally(said["tally"])
        if "parity" in said:
            return rel(fn("mod", tally, TWO), "=", ONE if said["parity"] == "odd" else ZERO)
        value = _tally(said["other"]) if "other" in said else read_number(said.get("value", "0"))
        return value and rel(tally, _SIGNS.get(said.get("sign") or said.get("or", ""), "="), value)
    return None


@notation
def worded_events(term: Term, scope: Scope) -> Term:
    """P(2 heads) is about the number of heads."""
    if not has_op(term, "prob"):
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
