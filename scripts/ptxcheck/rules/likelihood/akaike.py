"""Comparing models: AIC, its differences and the Akaike weights."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ptxcheck.meaning.passage import Frame, Sentence, Table, Voice
from ptxcheck.meaning.statistics.problem import is_statistical, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import Quote, quote_at
from ptxcheck.meaning.statistics.series import layouts, series_saying
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.term import EULER, TWO, Term, add, div, fn, mul, neg, power, sub
from ptxcheck.rules.cells import with_headings
from ptxcheck.rules.registry import frame_rule

_MOST_MODELS = 30
_HEADINGS = {
    Quantity.PARAMETERS: "heads-count",
    Quantity.HEIGHT: "heads-height",
    Quantity.AIC: "heads-aic",
    Quantity.DISTANCE: "heads-distance",
    Quantity.WEIGHT: "heads-weight",
}


@frame_rule("akaike", ["tabular", "p"])
def akaike(frame: Frame) -> Iterator[Claim]:
    r"""AIC is 2k − 2ℓ, and the differences and Akaike weights follow from it.

    Printed values count as rounded, so a column may come from unrounded ones.

    Wrong:
        <p>The AIC values are 40.0 and 42.0, so the Akaike weights are 0.881 and 0.119.</p>

    Right:
        <p>The AIC values are 40.0 and 42.0, so the Akaike weights are 0.731 and 0.269.</p>
    """
    if frame.voice == Voice.SHOWN or not is_statistical(frame):
        return
    if frame.table is not None:
        yield from with_headings(frame.table, _in_a_table(frame.table))
    for sentence in (item for item in frame.items if isinstance(item, Sentence)):
        problem = problem_at(sentence)
        columns = {name: [each.quote for each in problem.quoted(name)] for name in _HEADINGS}
        own = (
            each
            for each in _claims(columns, f"{sentence.span}")
            if sentence.span.contains(each.span)
        )
        yield from (replace(each, latex=sentence.latex) for each in own)


def _in_a_table(table: Table) -> Iterator[Claim]:
    """Beside a second kind of score, or in an extract, the differences may be of other scores."""
    for layout in layouts(table):
        found = {name: series_saying(layout, cue) for name, cue in _HEADINGS.items()}
        if sum(each.says("heads-score") for each in layout) > 1 or not layout[0].is_whole:
            found[Quantity.DISTANCE] = found[Quantity.WEIGHT] = None
        quotes = {name: map(quote_at, each.cells if each else ()) for name, each in found.items()}
        yield from _claims(
            {name: list(filter(None, each)) for name, each in quotes.items()}, f"{table.span}"
        )


def _claims(columns: Mapping[Quantity, Sequence[Quote]], slip: str) -> Iterator[Claim]:
    """Each column that has an entry for every model follows from those before it."""
    counts, heights, scores, distances, _ = (
        [q.result for q in columns[each]] for each in _HEADINGS
    )
    if not 0 < len(scores) <= _MOST_MODELS:
        return
    pairs = zip(counts, heights, strict=True) if len(counts) == len(heights) == len(scores) else ()
    derived = [sub(mul(TWO, count), mul(TWO, height)) for count, height in pairs]
    gaps = [[sub(x, fn("min", *each)) for x in each] for each in (scores, derived) if len(each) > 1]
    printed = [distances] if gaps and len(distances) == len(scores) else []
    sources = {
        Quantity.AIC: [derived],
        Quantity.DISTANCE: gaps,
        Quantity.WEIGHT: list(map(_weights, gaps + printed)),
    }
    for quantity, lists in sources.items():
        quotes = columns[quantity] if len(columns[quantity]) == len(scores) else ()
        for quote, values in zip(quotes, zip(*lists, strict=True), strict=False):
            route = Route(Agrees(values, quote.term), Basis.PREVIOUS)
            yield Claim(
                "akaike", quote.span, f"this is not the model's {quantity}", (route,), slip=slip
            )


def _weights(distances: Sequence[Term]) -> list[Term]:
    shares = [power(EULER, neg(div(each, TWO))) for each in distances]
    return [div(share, add(*shares)) for share in shares]
