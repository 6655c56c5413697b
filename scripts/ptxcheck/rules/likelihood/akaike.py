"""Comparing models: AIC, its differences and the Akaike weights."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxcheck.meaning.passage import Frame, Sentence, Table, Voice
from ptxcheck.meaning.statistics.quotes import Quote, numbers_in, quote_at, quote_in
from ptxcheck.meaning.statistics.series import Series, layouts, series_saying
from ptxcheck.meaning.statistics.story import is_about, story_of
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.term import EULER, TWO, ZERO, Term, add, div, fn, mul, neg, num, power, sub
from ptxcheck.rules.registry import frame_rule

_MOST_MODELS = 30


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
                yield from _compared(layout, frame.table)
    elif is_about(frame, "about-akaike"):
        for sentence in (item for item in frame.items if isinstance(item, Sentence)):
            yield from _in_prose(sentence)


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
            yield from column(series, "distance from the smallest score", distances)
        sources = [*distances, *(each.terms for each in shown)]
        yield from column(
            series_saying(layout, "heads-weight"), "Akaike weight", list(map(_weights, sources))
        )


def _listed(sentence: Sentence, cue: str) -> list[Quote]:
    for phrase in sentence.cued(cue):
        return [
            quote for each in numbers_in(phrase, "values") if (quote := quote_in(each, "value"))
        ]
    return []


def _in_prose(sentence: Sentence) -> Iterator[Claim]:
    shown = {cue: _listed(sentence, f"listed-{cue}") for cue in ("distances", "weights", "scores")}
    if not any(shown.values()):
        return
    told = story_of(sentence).sentences
    scores, distances = (
        [quote.result for each in told for quote in _listed(each, cue)]
        for cue in ("listed-scores", "listed-distances")
    )
    slip = f"{sentence.span}"
    sources = [_distances(scores)] if 1 < len(scores) <= _MOST_MODELS else []
    if sources and len(shown["distances"]) == len(scores):
        yield from _column(shown["distances"], "distance from the smallest score", sources, slip)
    sources += [distances] if 1 < len(distances) <= _MOST_MODELS else []
    if sources := [each for each in sources if len(each) == len(shown["weights"])]:
        yield from _column(shown["weights"], "Akaike weight", list(map(_weights, sources)), slip)
    counts = {
        phrase.term("count") or ZERO for each in told for phrase in each.cued("parameter-count")
    }
    heights = [
        quote_in(phrase, "value")
        for each in told
        for phrase in each.cued("fitted-height")
        if not phrase.words("negative")
    ]
    if (
        len(shown["scores"]) == len(counts) == len(heights) == 1
        and heights[0]
        and min(counts).op == "num"
    ):
        yield from _column(shown["scores"], "AIC", [[_score(min(counts), heights[0].result)]], slip)
