"""What an interval or a test is built on: a mean, a proportion, or a difference of two."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product, starmap
from typing import NamedTuple

from ptxcheck.meaning.statistics.counts import successes_in, trials_in
from ptxcheck.meaning.statistics.mentions import Mention
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, mul, num, power, sub
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.sheet import Sheet, exactly, results

_SAMPLE_SPREADS = (Quantity.VARIANCE, Quantity.DEVIATION)
_SQUARED = (Quantity.VARIANCE, Quantity.SOME_VARIANCE, Quantity.KNOWN_VARIANCE)
_SPREADS = (*_SQUARED, Quantity.DEVIATION, Quantity.SOME_DEVIATION, Quantity.KNOWN_DEVIATION)


@dataclass(frozen=True, slots=True)
class Estimator:
    # None where the problem has no data yet, as when it asks for the power of a test.
    centre: Term | None
    # None for such a proportion too.
    error: Term | None
    # Of Student's t, where the spread is estimated.
    freedom: Term | None = None
    # Set for one proportion, whose error under a hypothesis is another.
    trials: Term | None = None
    is_difference: bool = False
    # It is the share of the trials that were not counted.
    is_complement: bool = False


def proportion_error(share: Term, trials: Term) -> Term:
    return fn("sqrt", div(mul(share, sub(ONE, share)), trials))


def estimators(sheet: Sheet) -> list[Estimator]:
    """Each way in which the problem's numbers can be put together."""
    if sheet.says("other-target") or sheet.says("other-test") or sheet.says("paired"):
        return []
    differences = [*_two_proportions(sheet), *_two_means(sheet)]
    if sheet.says("two-samples"):
        return differences
    return [*(list(_means(sheet)) or _proportions(sheet)), *differences]


def is_of_the_sample(mention: Mention) -> bool:
    told = mention.sentence.text.partition(mention.lead)[0] + mention.lead
    is_other = has_cue("of-a-population", mention.lead) or has_cue("of-the-truth", told)
    return has_cue("from-the-sample", told) and not is_other


def sample_means(sheet: Sheet) -> list[Term]:
    vague = sheet.mentions_of(Quantity.SOME_MEAN)
    return sheet.stated(Quantity.MEAN) or results(filter(is_of_the_sample, vague))


class _Spread(NamedTuple):
    variance: Term
    # It may come from the sample.
    is_estimated: bool


def _spreads(sheet: Sheet) -> list[_Spread]:
    """Each stated one. s² and then s are one spread."""
    found = []
    for each in sheet.mentions_of(*_SPREADS):
        value = exactly(each.quote.result)
        is_known = each.quantity in (Quantity.KNOWN_VARIANCE, Quantity.KNOWN_DEVIATION) or (
            each.quantity not in _SAMPLE_SPREADS and has_cue("of-a-population", each.lead)
        )
        found.append(
            _Spread(value if each.quantity in _SQUARED else power(value, TWO), not is_known)
        )
    return list(dict.fromkeys(found))


def _means(sheet: Sheet) -> Iterator[Estimator]:
    return _means_of_data(sheet) if sheet.samples else _means_as_summarised(sheet)


def _means_of_data(sheet: Sheet) -> Iterator[Estimator]:
    stated, means = _spreads(sheet), sample_means(sheet)
    known = [each for each in stated if not each.is_estimated]
    # A plain "standard deviation" beside the data may be the population's.
    is_vague = sheet.stated(Quantity.SOME_DEVIATION, Quantity.SOME_VARIANCE)
    vague = [_Spread(each.variance, False) for each in stated if is_vague]
    for data in sheet.samples:
        centre = means[-1] if sheet.trusting and means else num(statistics.mean(data))
        derived = known or [_Spread(num(statistics.variance(data)), True)]
        spreads = stated[-1:] if sheet.trusting and stated else derived
        yield from (_mean(centre, each, num(len(data))) for each in (*spreads, *vague))


def _means_as_summarised(sheet: Sheet) -> Iterator[Estimator]:
    stated, means, sizes = _spreads(sheet), sample_means(sheet), sheet.sizes
    known = [each for each in stated if not each.is_estimated]
    centres: Sequence[Term | None] = means or [None]
    yield from starmap(_mean, product(centres, known or stated, sizes))
    for centre, error in () if stated else product(means, sheet.stated(Quantity.ERROR)):
        yield Estimator(centre, error, sub(sizes[0], ONE) if sizes else None)


def _mean(centre: Term | None, spread: _Spread, size: Term) -> Estimator:
    error = div(by_hand(fn("sqrt", spread.variance)), fn("sqrt", size))
    return Estimator(centre, error, sub(size, ONE) if spread.is_estimated else None)


def _shares(sheet: Sheet) -> list[tuple[Term, Term]]:
    """Each sample proportion with its number of trials, in reading order."""
    counts = [each for each in reversed(successes_in(sheet.story)) if each.is_numeric]
    stated = sheet.stated(Quantity.PROPORTION)
    if not stated or (counts and not (sheet.trusting and len(counts) == 1)):
        return list(dict.fromkeys((div(each.count, each.out_of), each.out_of) for each in counts))
    sizes = [each.out_of for each in counts] or sheet.stated(Quantity.SIZE)
    return list(
        zip(stated, sizes, strict=True) if len(stated) == len(sizes) else product(stated, sizes)
    )


def _proportions(sheet: Sheet) -> list[Estimator]:
    found = []
    for share, trials in _shares(sheet):
        error = proportion_error(by_hand(share), trials)
        found.append(Estimator(share, error, trials=trials))
        found.append(Estimator(sub(ONE, share), error, trials=trials, is_complement=True))
    planned = trials_in(sheet.story.sentences)
    is_planned = not found and planned is not None and planned.op == "num"
    return [Estimator(None, None, trials=planned)] if is_planned else found


def _both_ways(
    first: Term, second: Term, errors: Sequence[tuple[Term, Term | None]]
) -> Iterator[Estimator]:
    for (error, freedom), pair in product(errors, ((first, second), (second, first))):
        yield Estimator(sub(*map(by_hand, pair)), fn("sqrt", error), freedom, is_difference=True)


def _two_proportions(sheet: Sheet) -> Iterator[Estimator]:
    if len(shares := _shares(sheet)) == 2:
        (p, n), (q, m) = shares
        apart = add(*(power(proportion_error(*each), TWO) for each in shares))
        common = by_hand(div(add(mul(p, n), mul(q, m)), add(n, m)))
        pooled = mul(common, sub(ONE, common), add(div(ONE, n), div(ONE, m)))
        yield from _both_ways(p, q, [(apart, None), (pooled, None)])


def _two_means(sheet: Sheet) -> Iterator[Estimator]:
    means = sample_means(sheet)
    spreads = _one_or_two([each.variance for each in _spreads(sheet)])
    sizes = _one_or_two(sheet.stated(Quantity.SIZE))
    if len(sheet.samples) == 2:
        means = [num(statistics.mean(each)) for each in sheet.samples]
        spreads = _one_or_two([num(statistics.variance(each)) for each in sheet.samples])
        sizes = _one_or_two([num(len(each)) for each in sheet.samples])
    if len(means) != 2 or not (spreads and sizes):
        return
    shares = [div(*each) for each in zip(spreads, sizes, strict=True)]
    freedoms = [sub(each, ONE) for each in sizes]
    apart = add(*shares)
    welch = div(
        power(apart, TWO),
        add(*(div(power(s, TWO), f) for s, f in zip(shares, freedoms, strict=True))),
    )
    common = div(add(*map(mul, spreads, freedoms)), add(*freedoms))
    pooled = mul(by_hand(common), add(*(div(ONE, each) for each in sizes)))
    errors = [
        (apart, welch),
        (apart, fn("floor", welch)),
        (apart, fn("min", *freedoms)),
        (pooled, add(*freedoms)),
    ]
    yield from _both_ways(means[0], means[1], errors)


def errors_of(estimator: Estimator, sheet: Sheet) -> list[Term]:
    """The standard error to go on with."""
    return sheet.taken(Quantity.ERROR, [by_hand(estimator.error)] if estimator.error else [])


def freedoms_of(estimator: Estimator, sheet: Sheet) -> list[Term | None]:
    """None stands for the normal distribution, which courses use for an estimated spread too."""
    if estimator.freedom is None:
        return [None]
    student: list[Term | None] = [*sheet.taken(Quantity.FREEDOM, [estimator.freedom])]
    return student if asks_for_t(sheet) else [None, *student]


def asks_for_t(sheet: Sheet) -> bool:
    named = (
        phrase for phrase in sheet.story.cued("student") if not phrase.sentence.says("no-student")
    )
    return any(all(each.latex.strip() == "t" for each in phrase.statements()) for phrase in named)


def _one_or_two(values: Sequence[Term]) -> tuple[Term, Term] | None:
    """A value for each of two samples, which may share it."""
    return (values[0], values[-1]) if 0 < len(values) <= 2 else None
