"""Distributions that are spelt out: in a table, by a formula, in words, or as equally likely."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.formulas import Formula, formulas
from ptxcheck.meaning.chance.known import firm_law, law_fact, text_before
from ptxcheck.meaning.chance.listing import Listing
from ptxcheck.meaning.chance.tables import listings
from ptxcheck.meaning.learners import learns_from_sentence, learns_from_table
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Table
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import (
    OUTCOME,
    SAMPLE_SPACES,
    Kind,
    Piece,
    group,
    is_capital,
    kind_of,
    pieces_of,
    table,
)
from ptxcheck.model.term import pred
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue


@learns_from_table
def tabulated(tabular: Table) -> Iterator[Fact]:
    for listing in filter(_is_distribution, listings(tabular)):
        is_joint = len(listing.subjects) > 1
        rows = table(
            (group(*e.values) if is_joint else e.values[0], e.chance) for e in listing.entries
        )
        subjects = [group(*listing.subjects)] if is_joint else [*listing.subjects, listing.implied]
        is_numeric = not any(letters(value) for entry in listing.entries for value in entry.values)
        for subject in subjects:
            if subject == OUTCOME or (subject and is_numeric and (is_joint or is_letter(subject))):
                fact = law_fact(subject, rows, tabular.span)
                is_imagined = has_cue("hypothetical", text_before(tabular.frame))
                yield fact.guessed() if is_imagined else fact


def _is_distribution(listing: Listing) -> bool:
    """A table that is at fault, or rounded, is not built upon."""
    chances = [exact_value(entry.chance) for entry in listing.entries]
    totals_one = None in chances or sum(each or 0 for each in chances) == 1
    return listing.is_whole and listing.relation == "=" and totals_one and not listing.repeated


@learns_from_sentence
def by_formula(sentence: Sentence) -> Iterator[Fact]:
    """A second description of a variable is a claim, unless the sentence starts afresh."""
    for formula in (each for each in formulas(sentence) if each.pieces):
        known = firm_law(formula.statement.scope, formula.variable)
        earlier = _pieces_before(formula, known)
        pieces = pred(formula.kind.value, *(group(*each) for each in (*earlier, *formula.pieces)))
        fact = law_fact(formula.variable, pieces, formula.statement.span)
        is_old = known is not None and known == firm_law(sentence.scope, formula.variable)
        is_new = known is None or (is_old and sentence.says("fresh-variable"))
        yield fact if earlier or (is_new and not sentence.says("one-piece")) else fact.guessed()


def _pieces_before(formula: Formula, known: Fact | None) -> list[Piece]:
    """The pieces that earlier sentences gave, if this formula starts where they end."""
    if known is None or kind_of(known.term.args[1]) is not formula.kind:
        return []
    pieces = pieces_of(known.term.args[1])
    return pieces if pieces[-1].high == formula.pieces[0].low else []


@learns_from_sentence
def equally_likely(sentence: Sentence) -> Iterator[Fact]:
    if sentence.says("equally-likely") and not sentence.says("doubting-fairness"):
        scope = sentence.statements[-1].scope if sentence.statements else sentence.scope
        named = [statement.first for statement in sentence.statements]
        spaces = (each for each in SAMPLE_SPACES if each in named or scope.firm_definitions(each))
        space = next(spaces, SAMPLE_SPACES[0])
        yield law_fact(OUTCOME, pred(Kind.EQUALLY_LIKELY.value, space), sentence.span)


@learns_from_sentence
def values_in_words(sentence: Sentence) -> Iterator[Fact]:
    """As in "X is 5 with probability 0.2 and 0 with probability 0.8", or in two lists."""
    lists = sentence.cued("takes-values") if sentence.statements else []
    naming = lists or (sentence.cued("is-by-chance") if sentence.statements else [])
    if len(naming) != 1 or (name := naming[0].term("name")) is None or not is_capital(name):
        return
    phrases = lists or sentence.cued("with-chance")
    values, chances = (
        [term for each in phrases for term in each.terms(slot)] for slot in ("values", "chances")
    )
    is_whole = sum(exact_value(each) or 0 for each in chances) == 1
    if is_whole and len(set(values)) == len(values) == len(chances):
        yield law_fact(name, table(zip(values, chances, strict=True)), naming[0].span())
