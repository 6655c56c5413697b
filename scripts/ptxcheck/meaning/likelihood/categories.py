"""A likelihood from a table that gives each category's probability as a formula."""

from __future__ import annotations

from collections.abc import Sequence

from ptxcheck.meaning.likelihood.ranges import ceilings, parameter
from ptxcheck.meaning.passage import Cell
from ptxcheck.meaning.statistics.observations import samples_in
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.forms.likelihood import Likelihood, Parameter
from ptxcheck.model.term import INFINITY, ONE, ZERO, Term, mul, num, power, rel
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue


def categorical(story: Story, unknown: Term) -> Likelihood | None:
    """The counts stand in the same table, or the observations are listed."""
    for lines in (each for table in reversed(story.tables) for each in (table.rows, table.columns)):
        formulas = [line[1:] for line in lines if _holds_chances(line, unknown)]
        counts = _counts(lines, story) if len(formulas) == 1 else None
        if counts is not None and len(counts) == len(formulas[0]):
            chances = filter(None, (cell.term for cell in formulas[0]))
            factor = mul(*map(power, chances, counts))
            return Likelihood(factor, (_range(unknown, factor, story),))
    return None


def _range(unknown: Term, factor: Term, story: Story) -> Parameter:
    stated = parameter(unknown, story)
    tops = ceilings(unknown, factor) or [rel(unknown, "≤", ONE)]
    implied = [rel(ZERO, "≤", unknown), *tops]
    return parameter(unknown, story, implied) if stated.high == INFINITY else stated


def _holds_chances(line: Sequence[Cell], unknown: Term) -> bool:
    terms = [cell.term for cell in line[1:] if cell.term is not None]
    mentioned = frozenset[Term]().union(*map(letters, terms))
    return len(terms) == len(line) - 1 > 1 and mentioned == {unknown}


def _counts(lines: Sequence[Sequence[Cell]], story: Story) -> list[Term] | None:
    numeric = [
        (line[0], [cell.term for cell in line[1:] if cell.term])
        for line in lines
        if all(cell.term and exact_value(cell.term) is not None for cell in line[1:])
    ]
    for heading, values in numeric:
        if has_cue("frequencies", heading.text) or has_cue("counted", heading.text):
            return values
    listed = samples_in(Story(story.sentences, ()))
    if len(numeric) == len(listed) == 1 and len(listed[0].values) > 2:
        observed, values = listed[0].values, numeric[0][1]
        return (
            [num(observed.count(each)) for each in values] if set(observed) <= set(values) else None
        )
    return None
