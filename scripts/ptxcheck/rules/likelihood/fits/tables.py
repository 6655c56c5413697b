"""Tables that report a fit: a row for each parameter, or for each model."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ptxcheck.meaning.likelihood.names import without_hats
from ptxcheck.meaning.likelihood.setups import Setup, derived_at
from ptxcheck.meaning.passage import PROBLEMS, Cell, Table, Voice
from ptxcheck.meaning.statistics.levels import USUAL_LEVELS, levels_at
from ptxcheck.meaning.statistics.quotes import interval_of, quote_at
from ptxcheck.meaning.statistics.series import heading_of, layouts, series_saying
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about, section_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import Term, div, num
from ptxcheck.prose.cue import find_cue, has_cue
from ptxcheck.rules.cells import with_headings
from ptxcheck.rules.likelihood.fits.claims import HEIGHTS, fit_claim, of_parameter, standard_error
from ptxcheck.rules.likelihood.fits.wald import wald_ends
from ptxcheck.rules.likelihood.routes import setups_at
from ptxcheck.rules.registry import table_rule


@table_rule("fit-table")
def fit_table(table: Table) -> Iterator[Claim]:
    r"""A table of estimates, standard errors or log-likelihoods agrees with a new fit.

    In a table of models, a row is fitted if an example of the section has its name in the title.

    Wrong:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.</p>
        <tabular><row><cell/><cell>Estimate</cell><cell>SE</cell></row>
        <row><cell><m>\lambda</m></cell><cell>5.00</cell><cell>0.45</cell></row></tabular>

    Right:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.</p>
        <tabular><row><cell/><cell>Estimate</cell><cell>SE</cell></row>
        <row><cell><m>\lambda</m></cell><cell>5.00</cell><cell>1.00</cell></row></tabular>
    """
    if table.frame.voice != Voice.SHOWN and is_about(table.frame, "about-likelihood"):
        claims = [*_estimates(table), *_fitted_rows(table)]
        yield from with_headings(table, (replace(c, rule="fit-table") for c in claims if c.routes))


def _estimates(table: Table) -> Iterator[Claim]:
    for headings, *lines in filter(None, (table.rows, table.columns)):
        words = list(map(heading_of, headings))
        if not any(has_cue("heads-estimate", each) for each in words):
            continue
        setups = setups_at(table)
        named = (found["percent"] for each in words for found in find_cue("heads-level", each))
        levels = [div(num(each), num(100)) for each in named] or levels_at(story_of(table))
        for label, *cells in lines:
            if label.statements and (name := label.statements[0].first):
                for heading, cell in zip(words[1:], cells, strict=False):
                    yield from _entry(
                        setups, without_hats(name), levels or USUAL_LEVELS, heading, cell
                    )


def _entry(
    setups: Sequence[Setup], target: Term, levels: Sequence[Term], heading: str, cell: Cell
) -> Iterator[Claim]:
    ends = wald_ends(target, levels)
    columns = {
        "heads-estimate": of_parameter(target, lambda parameter: [parameter]),
        "heads-error": of_parameter(target, lambda parameter: [standard_error(parameter)]),
        "heads-lower": ends[0],
        "heads-upper": ends[1],
    }
    interval = interval_of(cell.statements[0]) if cell.statements else None
    if interval and has_cue("heads-interval", heading):
        yield fit_claim(setups, "interval", (interval.low, ends[0]), (interval.high, ends[1]))
    elif quote := quote_at(cell):
        meant = (values for cue, values in columns.items() if has_cue(cue, heading))
        yield from (fit_claim(setups, "value", (quote, values)) for values in meant)


def _fitted_rows(table: Table) -> Iterator[Claim]:
    layout = next(iter(layouts(table)), ())
    heights, counts = series_saying(layout, "heads-height"), series_saying(layout, "heads-count")
    for row in table.rows[1:] if heights else ():
        setups = _fitted_as(row[0].text, table) if row and not row[0].statements else []
        for cell in row:
            quote = quote_at(cell)
            if quote and heights and cell in heights.cells:
                yield fit_claim(setups, "log-likelihood", (quote, lambda _: HEIGHTS))
            if quote and counts and cell in counts.cells:
                size = (quote, lambda model: [num(len(model.parameters))])
                yield fit_claim(setups, "number of parameters", size)


def _fitted_as(name: str, table: Table) -> list[Setup]:
    """The model of the last example before the table whose title has this name in it."""
    wanted = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
    named = [
        frame
        for frame in section_of(table.frame).frames()
        if frame.tag in PROBLEMS and frame.block.span.start < table.span.start
        if len(name) > 2 and any(wanted.search(title.text) for title in frame.children("title"))
    ]
    return next(filter(None, (derived_at(each.sentences[-1], ()) for each in reversed(named))), [])
