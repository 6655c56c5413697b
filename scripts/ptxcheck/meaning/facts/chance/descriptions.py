"""Distributions that are spelt out: in a table, by a formula, or as equally likely outcomes."""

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
