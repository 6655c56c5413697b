"""Putting a model together with the data that were drawn from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, pairwise

from ptxcheck.meaning.likelihood.models import Model, model_of
from ptxcheck.meaning.statistics.arrivals import events_in
from ptxcheck.meaning.statistics.counts import Count, meanings_of, successes_in
from ptxcheck.meaning.statistics.observations import Sample, samples_in, size_and_mean
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story, tables_before
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Column
from ptxcheck.model.laws import Law, law
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term, mul, num, sym
from ptxcheck.model.trees import exact_value, letters, subterms

COINS = frozenset(["Bernoulli", "binomial"])
# Families whose likelihood depends on a sample only through its size and its mean.
_BY_THE_MEAN = COINS | {"geometric", "Poisson", "exponential"}
# The column of each count's number of trials, or its time.
_OUT_OF = sym("out of")
_MOST_SUMMARISED = 10_000


@dataclass(frozen=True, slots=True)
class Pairing:
    model: Model
    columns: tuple[Column, ...]
    # Where the data stand.
    span: Span
    size: Term | None = None
    # Only the size and the mean of the sample are known, so the likelihood's constant is not.
    is_summary: bool = False

    @property
    def observations(self) -> tuple[Term, ...]:
        return self.columns[0].values


def pairings(model: Model, story: Story) -> list[Pairing]:
    """The likeliest first. The others are older data, or other ways of taking the same words."""
    if tabulated := _tabulated(model, story):
        return [tabulated]
    samples = samples_in(story)
    drawn = [each for sample in samples if (each := _drawn(model, sample))]
    if len(samples) > 1 and all(each.numbers for each in samples):
        pooled = tuple(value for each in samples[::-1] for value in each.values)
        drawn.extend(filter(None, [_drawn(model, replace(samples[0], values=pooled))]))
    drawn += _as_arrivals(drawn[0]) if drawn else ()
    counted = list(_counted(model, story))
    found = [*drawn, *counted]
    if drawn and counted and counted[0].span.start >= drawn[0].span.start:
        found = [*counted, *drawn]
    summary = list(_summarised(model, story))
    return [*summary, *found] if not found or found[0].size else [*found, *summary]


def unobserved(model: Model) -> list[Pairing]:
    """With no data, an estimator is a formula in the variable itself, such as S/n."""
    if model.subject is None or model.subject.op != "sym":
        return []
    return [Pairing(model, (Column(VALUE, (model.subject,)),), model.span)]


def column_letter(term: Term) -> Term:
    """The x of `x_i`. A numbered letter such as `x_1` is no column."""
    return term.args[0] if term.op == "index" and letters(term.args[1]) else term


def _tabulated(model: Model, story: Story) -> Pairing | None:
    """From the newest table that has a column for the observations and for each covariate."""
    if model.subject is None:
        return None
    response = column_letter(model.subject)
    mentioned = sorted(letters(model.density) - {VALUE})
    indexed = {each for each in mentioned if column_letter(each) != each}
    # A lone letter may head another problem's table by chance.
    may_borrow = response != model.subject and not any(each.values for each in samples_in(story))
    for table in chain(reversed(story.tables), tables_before(story.sentences[-1])):
        for layout in layouts(table):
            named = {each.letter: each for each in layout if each.letter and each.is_whole}
            observed = named.get(response) or named.get(sym(response.name.lower()))
            covariates = {
                each: named[key] for each in mentioned if (key := column_letter(each)) in named
            }
            is_wanted = covariates or (may_borrow and table not in story.tables)
            if observed and is_wanted and indexed <= set(covariates):
                return _with_columns(model, observed, covariates, table.span)
    return None


def _with_columns(
    model: Model, observed: Series, covariates: dict[Term, Series], span: Span
) -> Pairing | None:
    if any(len(each.cells) != len(observed.cells) for each in covariates.values()):
        return None
    columns = [Column(observed.letter or VALUE, observed.terms)]
    columns += [Column(letter, series.terms) for letter, series in covariates.items()]
    return Pairing(model, tuple(columns), span)


def _drawn(model: Model, sample: Sample) -> Pairing | None:
    low, high = (exact_value(end) for end in model.support)
    for value in sample.numbers:
        is_outside = (low is not None and value < low) or (high is not None and value > high)
        if is_outside or (model.discrete and value.denominator != 1):
            return None
    if sample.letter in letters(model.density) or (sample.is_timed and model.discrete):
        return None
    letter = sample.letter or (model.subject and column_letter(model.subject))
    letter = letter if letter and letter.op == "sym" else sym("x")
    if letter in sample.values:
        letter = VALUE
    return Pairing(model, (Column(letter, sample.values),), sample.span, sample.size)


def _once(model: Model, named: Law, count: Count) -> Pairing:
    counted = model_of(named, model.span, model.subject)
    return Pairing(counted, (Column(VALUE, (count.count,)),), count.span)


def _counted(model: Model, story: Story) -> Iterator[Pairing]:
    if model.law and model.family in COINS:
        yield from _tossed(model, model.law.arguments, story)
    elif model.law and model.family == "Poisson":
        yield from _watched(model, model.law, story)


def _watched(model: Model, named: Law, story: Story) -> Iterator[Pairing]:
    """The counts of events in all the stretches of time, and then each by itself."""
    counts = events_in(story)
    rates = [part for part in subterms(named.arguments[0]) if part.op == "sym" and part.name != "t"]
    if len(rates) == 1 and len(counts) > 1:
        yield _together(model, law("Poisson", mul(_OUT_OF, *rates)), counts)
    for count in counts:
        if len(rates) == 1:
            yield _once(model, law("Poisson", mul(count.out_of, *rates)), count)
        if named.arguments != (*rates,) or not story.says("rate-of-events"):
            yield _once(model, named, count)


def _together(model: Model, named: Law, counts: Sequence[Count]) -> Pairing:
    columns = (
        Column(VALUE, tuple(each.count for each in counts)),
        Column(_OUT_OF, tuple(each.out_of for each in counts)),
    )
    last = max(each.span for each in counts)
    return Pairing(model_of(named, model.span, model.subject), columns, last)


def _tossed(model: Model, arguments: Sequence[Term], story: Story) -> Iterator[Pairing]:
    """Each count of successes by itself, and then all of them together."""
    *size, chance = arguments
    counts = successes_in(story, size[0] if size and size[0].op == "num" else None)
    # A value of the model's own variable is a count of its successes.
    meanings = [
        [each] if _is_a_value_of(model, each) else meanings_of(each, story) for each in counts
    ]
    likeliest = [each[0] for each in meanings]
    others = meanings[0][1:] if meanings else []
    for count in (*likeliest, *others):
        yield _once(model, law("binomial", count.out_of, chance), count)
    if len(counts) > 1 and all(each.is_numeric for each in counts):
        yield _together(model, law("binomial", _OUT_OF, chance), likeliest)


def _is_a_value_of(model: Model, count: Count) -> bool:
    return model.subject in [each.first for each in count.phrase.statements() if each.first]


def _summarised(model: Model, story: Story) -> Iterator[Pairing]:
    spread_is_known = model.law and model.family == "normal" and not letters(model.law.arguments[1])
    summary = size_and_mean(story) if model.family in _BY_THE_MEAN or spread_is_known else None
    if summary and summary.size <= _MOST_SUMMARISED:
        alike = Column(sym("x"), (num(summary.mean),) * summary.size)
        yield Pairing(model, (alike,), summary.span, is_summary=True)


def _as_arrivals(pairing: Pairing) -> Iterator[Pairing]:
    """Rising times may be read off one clock, rather than be separate waits."""
    times = list(map(size_of, pairing.observations))
    if pairing.model.family == "exponential" and len(times) > 1 and times == sorted(times):
        waits = tuple(num(later - time) for time, later in pairwise([Fraction(0), *times]))
        yield replace(pairing, columns=(replace(pairing.columns[0], values=waits),))
