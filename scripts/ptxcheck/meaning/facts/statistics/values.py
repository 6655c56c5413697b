"""The values that a sentence gives to quantities, by their symbols or by their names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.facts.statistics.models import just_believed
from ptxcheck.meaning.likelihood.names import estimated_by, head_named, without_hats
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.givens import Quoted
from ptxcheck.meaning.statistics.problem import belief_in, is_bayesian
from ptxcheck.meaning.statistics.quantities import (
    IN_WORDS,
    Quantity,
    Whose,
    quantity_named,
    spelling,
)
from ptxcheck.meaning.statistics.quotes import Quote, equal_sides, numbers_in, quote_in, quote_of
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import CHANCE_OPS, ONE, Term, num
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import MATH, has_cue

# These words are too common to overrule a symbol.
_VAGUE = (Quantity.MEAN, Quantity.VARIANCE, Quantity.DEVIATION, Quantity.TOTAL, Quantity.SIZE)
# A z may be a critical value, and a p a p-value, if the words say so.
_OVERRULED = (Quantity.STATISTIC, Quantity.PARAMETER, Quantity.CORRELATION, Quantity.GROUPS)
# Only these are spelt out: the "two" of "the mean of two numbers" is no mean.
_COUNTS = (Quantity.SIZE, Quantity.FREEDOM, Quantity.PARAMETERS, Quantity.GROUPS)
_ESTIMATES = (Quantity.ESTIMATE, Quantity.BY_MOMENTS)
_CLAUSE_START = re.compile(r"[,;] | and ")


def values_in(sentence: Sentence) -> list[Quoted]:
    """In reading order. A hatted symbol is an estimate, whatever else it is."""
    if not sentence.cued("numeral"):
        return []
    hatted = [each for statement in sentence.statements for each in _hatted(statement)]
    found = {each.span: each for each in filter(None, map(_by_symbol, sentence.statements))}
    for each in _in_words(sentence):
        known = found.get(each.span)
        if known is None or (known.quantity in _OVERRULED and each.quantity not in _VAGUE):
            found[each.span] = each
    named = (each for each in found.values() if not (hatted and each.quantity in _ESTIMATES))
    owned = (_with_owner(each, sentence) for each in named)
    return sorted([*hatted, *owned], key=lambda each: each.span.start)


def _clause(words: str) -> str:
    return _CLAUSE_START.split(words)[-1]


def _hatted(statement: Statement) -> Iterator[Quoted]:
    """`θ̂ = x̄ = 2` gives a general formula and a number. `e^{-θ̂}` estimates `e^{-θ}`."""
    first = statement.first or ONE
    is_function = letters(first) and all(map(estimated_by, letters(first)))
    if statement.links and is_function and not has_op(first, "call", *CHANCE_OPS):
        target = without_hats(first)
        general, lead = equal_sides(statement)[1:2], _clause(statement.before)
        formulas = [
            Quote(side.term, side.term, side.span, Precision.EXACT, f"{statement.span}")
            for side in general
            if side.term and letters(side.term) and not has_op(side.term, "call", "prob")
        ]
        for quote in filter(None, [*formulas, quote_of(statement)]):
            yield Quoted(quote.span, Quantity.ESTIMATE, quote, statement.first, lead, target=target)


def _by_symbol(statement: Statement) -> Quoted | None:
    tabled = re.fullmatch(r"(?:t|χ²?)_(\d+)²?", spelling(statement.term or ONE))
    if tabled and has_cue(
        "naming-a-table", f"{statement.before}{MATH}{statement.after[:13].partition(MATH)[0]}"
    ):
        count = num(int(tabled[1]))
        return Quoted(
            statement.span, Quantity.FREEDOM, Quote(count, count, statement.span, Precision.EXACT)
        )
    if statement.first is None or len(equal_sides(statement)) < 2:
        return None
    quantity, target = _meaning(likeliest(statement.first))
    quote = quote_of(statement) if quantity else None
    if not (quantity and quote):
        return None
    lead = _clause(statement.before)
    return Quoted(quote.span, quantity, quote, statement.first, lead, target=target)


def _meaning(symbol: Term) -> tuple[Quantity | None, Term | None]:
    """The quantity, and the θ of `SE(θ̂)`."""
    head = head_named(symbol)
    if head and head.arguments and all(map(estimated_by, head.arguments)):
        return Quantity.AT_THE_PEAK, None
    is_applied = symbol.op in ("call", "index") and len(symbol.args) == 2
    if is_applied and quantity_named(symbol.args[0]) is Quantity.ERROR:
        return Quantity.ERROR, without_hats(symbol.args[1])
    return quantity_named(symbol), None


def _in_words(sentence: Sentence) -> Iterator[Quoted]:
    """In "the standard error of the sample mean is 2", the value goes to the first name."""
    given = ((each, phrase) for each in IN_WORDS for phrase in sentence.cued(f"gives-{each}"))
    taken = set()
    for quantity, phrase in sorted(given, key=lambda pair: pair[1].found.start()):
        for item in numbers_in(phrase, "value"):
            if (quoted := _worded(quantity, phrase, item)) and quoted.span not in taken:
                taken.add(quoted.span)
                yield quoted


def _worded(quantity: Quantity, phrase: Phrase, item: Phrase) -> Quoted | None:
    quote, before = quote_in(item, "value"), phrase.sentence.text[: item.found.start()]
    before = before[: phrase.found.start("aside")] if phrase.words("aside") else before
    if quote is None or quote.term.op == "tuple":
        return None
    if quantity in _COUNTS:
        is_other = not quote.result.name.isdigit()
    elif phrase.words().startswith(f"{MATH}-value"):
        is_other = phrase.statements()[0].latex.strip() not in ("p", "P")
    else:
        is_other = item.words().isalpha() or has_cue("before-operands", before)
    first = next((each.first for each in item.statements() if each.links), None)
    is_other |= first is not None and first.op in CHANCE_OPS
    symbol = first if first and is_letter(first) else None
    named = symbol if symbol and quantity is Quantity.ESTIMATE else phrase.term("target")
    target = named and without_hats(named)
    quoted = Quoted(quote.span, quantity, quote, symbol, _clause(before), target=target)
    return None if is_other else quoted


def _with_owner(quoted: Quoted, sentence: Sentence) -> Quoted:
    """Whether a mean or a spread is the sample's or the population's."""
    told = sentence.text.partition(quoted.lead or MATH)[0] + quoted.lead
    if not (quoted.symbol and quantity_named(quoted.symbol)) and is_bayesian(sentence.frame):
        if (whose := belief_in(told)) and not has_cue("from-the-sample", quoted.lead):
            return replace(quoted, whose=whose)
        if has_cue("its-summary", sentence.text) and (belief := just_believed(sentence)):
            return replace(quoted, whose=belief.whose)
        # It follows a law such as `θ | x ~ Beta(3, 4)`.
        earlier = (each.term for each in sentence.statements if each.span < quoted.span)
        if any({"∣", "~"} <= {p.name for p in subterms(each)} for each in earlier if each):
            return replace(quoted, whose=Whose.POSTERIOR)
    if quoted.symbol and quantity_named(quoted.symbol):
        is_greek = not quoted.name[0].isascii() or quoted.quantity is Quantity.PARAMETER
        return replace(quoted, whose=Whose.POPULATION if is_greek else Whose.SAMPLE)
    if has_cue("of-a-population", quoted.lead):
        return replace(quoted, whose=Whose.POPULATION)
    return replace(quoted, whose=Whose.SAMPLE) if has_cue("from-the-sample", told) else quoted
