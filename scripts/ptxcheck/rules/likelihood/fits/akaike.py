"""Comparing models: AIC, its differences and the Akaike weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ptxcheck.meaning.passage import Frame, Sentence, Statement, Table, Voice
from ptxcheck.meaning.statistics.quantities import spelling
from ptxcheck.meaning.statistics.quotes import Quote, numbers_in, quote_at, quote_in, quote_of
from ptxcheck.meaning.statistics.series import Series, layouts, series_saying
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.term import EULER, TWO, Term, add, div, fn, mul, neg, num, power, sub
from ptxcheck.model.trees import exact_value, whole_number
from ptxcheck.rules.cells import with_headings
from ptxcheck.rules.registry import frame_rule

_MOST_MODELS = 30
_DISTANCE = "distance from the smallest score"
# What a symbol stands for. Each kind has a cue "listed-..." for the same in words.
_KINDS = {
    "AIC": "scores",
    "Δ": "distances",
    "ΔAIC": "distances",
    "w": "weights",
    "ℓ": "heights",
    "hat(ℓ)": "heights",
    "k": "counts",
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
    if frame.voice == Voice.SHOWN:
        return
    if frame.table is not None:
        for layout in layouts(frame.table):
            if series_saying(layout, "heads-score") and len(layout[0].cells) <= _MOST_MODELS:
                yield from with_headings(frame.table, _compared(layout, frame.table))
    elif is_about(frame, "about-akaike") or any(
        "AIC" in each.chain.sides[0].latex for each in frame.statements
    ):
        for sentence in (item for item in frame.items if isinstance(item, Sentence)):
            yield from (replace(each, latex=sentence.latex) for each in _in_prose(sentence))


def _score(count: Term, height: Term) -> Term:
    return sub(mul(TWO, count), mul(TWO, height))


def _distances(scores: Sequence[Term]) -> list[Term]:
    return [sub(each, fn("min", *scores)) for each in scores]


def _weights(distances: Sequence[Term]) -> list[Term]:
    shares = [power(EULER, neg(div(each, TWO))) for each in distances]
    return [div(share, add(*shares)) for share in shares]


def _column(
    quotes: Sequence[Quote | None], what: str, sources: Sequence[Sequence[Term]], slip: str
) -> Iterator[Claim]:
    for quote, values in zip(quotes, zip(*sources, strict=True), strict=False):
        if quote is not None:
            route = Route(Agrees(values, quote.term), Basis.PREVIOUS)
            yield Claim(
                "akaike", quote.span, f"this is not the model's {what}", (route,), slip=slip
            )


def _heights(layout: Sequence[Series]) -> list[Term] | None:
    for cue, factor in (
        ("heads-depth", div(num(-1), TWO)),
        ("heads-negative", num(-1)),
        ("heads-height", num(1)),
    ):
        if series := series_saying(layout, cue):
            return [mul(factor, each) for each in series.terms]
    return None


def _compared(layout: Sequence[Series], table: Table) -> Iterator[Claim]:
    def column(
        series: Series | None, what: str, sources: Sequence[Sequence[Term]]
    ) -> Iterator[Claim]:
        quotes = [quote_at(cell) for cell in series.cells] if series else []
        return _column(quotes, what, sources, f"{table.span}")

    printed = [each for each in layout if each.says("heads-score")]
    plain = next((each for each in printed if each.says("heads-aic")), None)
    counts, heights = series_saying(layout, "heads-count"), _heights(layout)
    scores: list[Sequence[Term]] = [each.terms for each in printed]
    if plain and counts and heights:
        scores.append(list(map(_score, counts.terms, heights)))
        yield from column(plain, "AIC", scores[-1:])
    if all(each.is_whole for each in layout) and not story_of(table).says("some-models"):
        distances = [_distances(each) for each in scores]
        shown = [each for each in layout if each.says("heads-distance")]
        for series in shown:
            yield from column(series, _DISTANCE, distances)
        sources = [*distances, *(each.terms for each in shown)]
        yield from column(
            series_saying(layout, "heads-weight"), "Akaike weight", list(map(_weights, sources))
        )


def _listed(sentence: Sentence, kind: str) -> list[Quote]:
    """The scores, distances or weights that it lists in words, or gives to symbols."""
    items = (
        each
        for phrase in sentence.cued(f"listed-{kind}")[:1]
        for each in numbers_in(phrase, "values")
    )
    named = (
        quote_of(each) for each in sentence.statements if each.links and _kind_of(each) == kind
    )
    quotes = [*named] or [quote_in(each, "value") for each in items]
    return [each for each in quotes if each]


def _kind_of(statement: Statement) -> str:
    name = spelling(statement.first) if statement.first else ""
    return _KINDS.get(name.partition("_")[0], "")


def _in_prose(sentence: Sentence) -> Iterator[Claim]:
    own = {kind: _listed(sentence, kind) for kind in ("scores", "distances", "weights")}
    if not any(own.values()):
        return
    story, slip = story_of(sentence), f"{sentence.span}"
    scores, distances, counts, heights = (
        [quote.result for each in story.sentences for quote in _listed(each, kind)]
        for kind in ("scores", "distances", "counts", "heights")
    )
    if len(scores) == len(counts) == len(heights) and all(map(whole_number, counts)):
        derived = list(map(_score, counts, heights))
        yield from _column(
            own["scores"], "AIC", [derived[len(scores) - len(own["scores"]) :]], slip
        )
    sources = [_distances(scores)] if 1 < len(scores) <= _MOST_MODELS else []
    yield from _among(own["distances"], _DISTANCE, sources, slip)
    if len(distances) > 1 and any(exact_value(each) == 0 for each in distances):
        sources.append(distances)
    yield from _among(own["weights"], "Akaike weight", list(map(_weights, sources)), slip)


def _among(
    quotes: Sequence[Quote], what: str, sources: Sequence[Sequence[Term]], slip: str
) -> Iterator[Claim]:
    """A whole list is in the order of the models. Part of one may be any of them."""
    whole = [each for each in sources if len(each) == len(quotes)]
    any_of_them = [
        [value] * len(quotes) for each in sources if len(each) > len(quotes) for value in each
    ]
    return _column(quotes, what, whole or any_of_them, slip)
