"""Putting the givens of a statistical problem in the scope."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import meaning_facts
from ptxcheck.meaning.chance.shorthand import with_sides
from ptxcheck.meaning.facts.statistics.data import data_in, tabulated
from ptxcheck.meaning.facts.statistics.models import conditions_in, models_in
from ptxcheck.meaning.facts.statistics.values import values_in
from ptxcheck.meaning.learners import chain_notation, learns_from_sentence, learns_from_table
from ptxcheck.meaning.likelihood.names import PARAMETERS, PROPORTION, head_of
from ptxcheck.meaning.passage import REPLIES, Sentence, Table
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.meaning.statistics.givens import Formula, Wording
from ptxcheck.meaning.statistics.problem import PARTS, is_a_question, is_statistical, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.results import results_in
from ptxcheck.model.formula import Chain
from ptxcheck.model.term import PI, Term, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms

_STATISTICS = Term("word", (), "statistics")
_ASIDES = frozenset(["tabular", "fn", "program"])


@learns_from_sentence
def statistics_in_prose(sentence: Sentence) -> Iterator[Fact]:
    frame = sentence.frame
    if not is_statistical(frame) or frame.within(_ASIDES):
        return
    is_reply, part = frame.within(REPLIES) is not None, frame.within(PARTS)
    asking = part.block.span if part and is_a_question(part) and not is_reply else None
    is_trial, values = sentence.says("trial-value"), values_in(sentence)
    read = [*values, *data_in(sentence, values), *models_in(sentence), *conditions_in(sentence)]
    used = [each.span for each in read] + [each.span() for each in sentence.cued("from-to")]
    numbers = () if is_reply else sentence.cued("number-in-words")
    strays = [each for each in numbers if not any(span.contains(each.span()) for span in used)]
    if strays and any(map(head_of, (*problem_at(sentence).statements, *sentence.statements))):
        # Once the likelihood is written, "three factors" speaks of the working.
        strays = [each for each in strays if not each.words().isalpha()]
    unused = frozenset(size_of(each.term("value")) for each in strays)
    wording = Wording(sentence.span, sentence.text, is_reply, asking, unused)
    formulas = (Formula(each.span, each, is_trial) for each in sentence.statements)
    yield from (Fact(_STATISTICS, each.span, reading=each) for each in (wording, *formulas, *read))


@learns_from_table
def statistics_in_a_table(table: Table) -> Iterator[Fact]:
    if not is_statistical(table.frame):
        return
    # With more rows, it is not clear which of them the words go on to speak of.
    rows = results_in(table)
    rows = rows[1:] if rows and rows[0][0].quantity is Quantity.SLOPE else rows
    is_clear = len(rows) == 1 or (len(rows) == 2 and rows[0][0].quantity is not Quantity.SLOPE)
    for each in [value for row in rows for value in row] if is_clear else tabulated(table):
        yield Fact(_STATISTICS, each.span, reading=each)


@learns_from_sentence
def estimands(sentence: Sentence) -> Iterator[Fact]:
    for phrase in sentence.cued("estimand")[:1] if is_statistical(sentence.frame) else ():
        target = phrase.statements("target")[0].last
        if target and letters(target) and letters(target) <= {*PARAMETERS, *map(sym, "αβσ")}:
            yield from meaning_facts({"estimand": (target,)}, phrase.span())


@chain_notation
def random_pi(chain: Chain, scope: Scope, text: str) -> Chain:
    """A π that is given a law, or is what one is conditional on, is a proportion from then on."""
    terms = [side.term for side in chain.sides if side.term and PI in subterms(side.term)]
    is_distributed = any(each.symbol == "~" for each in chain.relations)
    is_law = terms and is_distributed and not has_op(terms[0], "mul", "div", "pow")
    known = (fact.term for fact in scope.facts("~") if terms)
    if not is_law and not any(PROPORTION in subterms(each) for each in known):
        return chain
    return with_sides(chain, lambda side: substitute(side, {PI: PROPORTION}))
