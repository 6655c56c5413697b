"""Distributions that are spelt out: in a table or by a formula."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.formulas import formulas
from ptxcheck.meaning.chance.known import firm_law, law_fact, text_before
from ptxcheck.meaning.chance.listing import Listing
from ptxcheck.meaning.chance.tables import listings
from ptxcheck.meaning.learners import learns_from_sentence, learns_from_table
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Table
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import (
    OUTCOME,
    group,
    table,
)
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
    return listing.is_whole and totals_one and not listing.repeated


@learns_from_sentence
def by_formula(sentence: Sentence) -> Iterator[Fact]:
    """A second description of a variable is a claim, unless the sentence starts afresh."""
    for formula in formulas(sentence):
        if formula.description:
            known = firm_law(formula.statement.scope, formula.variable)
            fact = law_fact(formula.variable, formula.description, formula.statement.span)
            is_old = known == firm_law(sentence.scope, formula.variable)
            is_new = known is None or (is_old and sentence.says("fresh-variable"))
            yield fact if is_new and not sentence.says("one-piece") else fact.guessed()
