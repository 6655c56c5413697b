"""The places where a text gives a statistic a value, by its symbol or by its name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.quantities import IN_WORDS, Quantity, quantity_named, spelling
from ptxcheck.meaning.statistics.quotes import Quote, bare_reply, equal_sides, quote_in, quote_of
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.model.term import Term, sym
from ptxcheck.prose.cue import MATH, has_cue

_VAGUE = (Quantity.SOME_MEAN, Quantity.SOME_VARIANCE, Quantity.SOME_DEVIATION, Quantity.TOTAL)
# A z may be a critical value, and a p a p-value, if the words say so.
_OVERRULED = (*_VAGUE, Quantity.STATISTIC, Quantity.PARAMETER)


@dataclass(frozen=True, slots=True)
class Mention:
    quantity: Quantity
    quote: Quote
    sentence: Sentence
    # What stands before the `=`, if anything does.
    symbol: Term | None = None
    # The words that lead up to it, within its clause.
    lead: str = ""

    @property
    def name(self) -> str:
        """Its symbol as one word. Empty if it has none."""
        return spelling(self.symbol) if self.symbol else ""

    @property
    def letter(self) -> str:
        """The x of `x̄` or of `s_x`."""
        found = re.match(r"bar\((.)|s_([xy])", self.name)
        return (found[1] or found[2]).lower() if found else ""


@lru_cache(maxsize=256)
def mentions_in(sentence: Sentence) -> tuple[Mention, ...]:
    """In reading order. The words decide what a symbol beside them means."""
    if not sentence.cued("any-number"):
        return ()
    named = (_by_symbol(sentence, statement) for statement in sentence.statements)
    found = {each.quote.span: each for each in named if each}
    for each in _in_words(sentence):
        known = found.get(each.quote.span)
        if known is None or (known.quantity in _OVERRULED and each.quantity not in _VAGUE):
            found[each.quote.span] = replace(each, symbol=known.symbol if known else None)
        elif known.quantity is each.quantity:
            found[each.quote.span] = replace(known, lead=each.lead)
    return tuple(
        sorted(found.values(), key=lambda each: each.quote.span.start) or _as_asked(sentence)
    )


def _by_symbol(sentence: Sentence, statement: Statement) -> Mention | None:
    symbol = statement.first if len(equal_sides(statement)) > 1 else None
    quantity = symbol and quantity_named(symbol)
    quote = quote_of(statement) if quantity else None
    if not (quantity and quote):
        return None
    if symbol == sym("p") and sentence.says("names-p-value"):
        quantity = Quantity.P_VALUE
    return Mention(quantity, quote, sentence, symbol, _clause(statement.before))


def _clause(words: str) -> str:
    return words.replace(" and ", ",").replace(";", ",").rpartition(",")[2]


def _in_words(sentence: Sentence) -> Iterator[Mention]:
    """In "the standard error of the sample mean is 2", the value goes to the first name."""
    given = ((each, phrase) for each in IN_WORDS for phrase in sentence.cued(f"gives-{each}"))
    first: dict[int, tuple[Quantity, Phrase]] = {}
    for quantity, phrase in sorted(given, key=lambda pair: pair[1].found.start()):
        first.setdefault(phrase.found.start("value"), (quantity, phrase))
    for start, (quantity, phrase) in first.items():
        quote = quote_in(phrase, "value")
        if quote and quote.term.op != "tuple" and not _is_something_else(phrase, quote):
            yield Mention(quantity, quote, sentence, lead=_clause(sentence.text[:start]))


def _is_something_else(phrase: Phrase, quote: Quote) -> bool:
    """The 3 of "the mean of 3 and 5", or of "the mean and the variance are 3 and 5".

    Nor is a y-value a p-value.
    """
    words, lead = phrase.words(), phrase.sentence.text[: phrase.found.start("value")].lower()
    if words.startswith(f"{MATH}-value"):
        return phrase.statements()[0].latex.strip() not in ("p", "P")
    is_second = lead[: phrase.found.start()].endswith((" and ", " and the ")) and " are" in words
    return is_second or (quote.term.op == "num" and has_cue("before-operands", lead))


def _as_asked(sentence: Sentence) -> Iterator[Mention]:
    """A bare answer is the one quantity that its question asks for."""
    reply = bare_reply(sentence)
    quote = reply and quote_in(reply, "value")
    asking = story_of(sentence).cued("asking") if quote else []
    if quote and len(asking) == 1:
        question, start = asking[0].sentence, asking[0].found.end()
        named = {
            quantity
            for quantity in IN_WORDS
            for phrase in question.cued(f"names-{quantity}")
            if question.text[start : phrase.found.start()].strip() in ("", "the", "its", "their")
        }
        if len(named) == 1 and " and " not in question.text[start:]:
            yield Mention(named.pop(), quote, sentence)
