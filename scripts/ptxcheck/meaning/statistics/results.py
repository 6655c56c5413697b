"""Tables of results: an analysis of variance, a regression's coefficients, or groups in summary."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.meaning.statistics.givens import Quoted
from ptxcheck.meaning.statistics.quantities import Quantity, Whose
from ptxcheck.meaning.statistics.quotes import quote_at
from ptxcheck.meaning.statistics.series import heading_of, is_number
from ptxcheck.model.term import sym
from ptxcheck.prose.cue import find_cue, has_cue

_OF_A_TEST = {"heads-statistic": Quantity.STATISTIC, "heads-p-value": Quantity.P_VALUE}
# Each kind of table is known by its first two columns here.
_KINDS = (
    {
        "heads-freedom": Quantity.MODEL_FREEDOM,
        "heads-squares": Quantity.MODEL_SQUARES,
        "heads-mean-square": Quantity.MODEL_MEAN,
        **_OF_A_TEST,
    },
    {"heads-coefficient": Quantity.SLOPE, "heads-error": Quantity.ERROR, **_OF_A_TEST},
    {"heads-mean": Quantity.MEAN, "heads-spread": Quantity.DEVIATION, "heads-size": Quantity.SIZE},
)
RESIDUALS = {
    Quantity.MODEL_FREEDOM: Quantity.RESIDUAL_FREEDOM,
    Quantity.MODEL_SQUARES: Quantity.RESIDUAL_SQUARES,
    Quantity.MODEL_MEAN: Quantity.RESIDUAL_MEAN,
}


def results_in(table: Table) -> list[list[Quoted]]:
    """The values of each row, or of each column if the headings run down, but not the totals."""
    for headings, *lines in filter(None, (table.rows, table.columns)):
        texts = [heading_of(each).strip() for each in headings]
        for kind in _KINDS:
            if all(any(has_cue(cue, text) for text in texts) for cue in list(kind)[:2]):
                own = (e for e in lines if e and not has_cue("row-of-totals", e[0].text))
                return [found for line in own if (found := list(_values(line, texts, kind)))]
    return []


def _values(line: Sequence[Cell], texts: list[str], kind: dict[str, Quantity]) -> Iterator[Quoted]:
    own = RESIDUALS if has_cue("row-of-residuals", line[0].text) else {}
    for (cue, quantity), (text, cell) in product(kind.items(), zip(texts, line, strict=False)):
        found = next(find_cue(cue, text), None)
        if found and is_number(cell) and (quote := quote_at(cell)):
            symbol = sym(found["letter"]) if found.lastgroup else None
            yield Quoted(quote.span, own.get(quantity, quantity), quote, symbol, whose=Whose.SAMPLE)
