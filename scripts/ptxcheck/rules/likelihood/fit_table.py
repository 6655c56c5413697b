"""Tables that report a fit: a row for each parameter, or for each model."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ptxcheck.meaning.likelihood.names import without_hats
from ptxcheck.meaning.likelihood.setups import Setup, derived_at, setups_at
from ptxcheck.meaning.passage import PROBLEMS, Table, Voice
from ptxcheck.meaning.statistics.givens import Quoted
from ptxcheck.meaning.statistics.problem import problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import quote_at
from ptxcheck.meaning.statistics.series import heading_of
from ptxcheck.model.claim import Claim
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.cells import with_headings
from ptxcheck.rules.likelihood.claims import with_routes
from ptxcheck.rules.likelihood.fit import fitted
from ptxcheck.rules.registry import table_rule

_OF_A_PARAMETER = {"heads-estimate": Quantity.ESTIMATE, "heads-error": Quantity.ERROR}
_OF_A_MODEL = {"heads-height": Quantity.HEIGHT, "heads-count": Quantity.PARAMETERS}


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
    if table.frame.voice != Voice.SHOWN and table.frame.section.says("about-likelihood"):
        yield from with_headings(table, (each for each in _claims(table) if each.routes))


def _claims(table: Table) -> Iterator[Claim]:
    headings = list(map(heading_of, table.rows[0][1:])) if table.rows else []
    for label, *cells in filter(None, table.rows[1:]):
        name = label.statements[0].first if label.statements else None
        columns = _OF_A_PARAMETER if name else _OF_A_MODEL
        if not any(has_cue(next(iter(columns)), each) for each in headings):
            continue
        setups = setups_at(table) if name else _fitted_as(label.text, table)
        for heading, quote in zip(headings, map(quote_at, cells), strict=False):
            for quantity in (each for cue, each in columns.items() if has_cue(cue, heading)):
                if quote is not None:
                    quoted = Quoted(quote.span, quantity, quote, target=name and without_hats(name))
                    claim = Claim("fit-table", quote.span, f"a fit gives another {quantity}")
                    yield with_routes(
                        claim, problem_at(table), setups, partial(fitted, quoted), is_sure=True
                    )


def _fitted_as(name: str, table: Table) -> list[Setup]:
    """The model of the last example before the table whose title has this name in it."""
    wanted = re.compile(rf"\b{re.escape(name)}\b", re.IGNORECASE)
    named = [
        frame
        for frame in table.frame.section.frames()
        if frame.tag in PROBLEMS and frame.block.span.start < table.span.start
        if len(name) > 2 and any(wanted.search(title.text) for title in frame.children("title"))
    ]
    return next(filter(None, (derived_at(each.sentences[-1], ()) for each in reversed(named))), [])
