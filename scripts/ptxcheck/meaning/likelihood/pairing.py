"""Putting a model together with the data that were drawn from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from ptxcheck.meaning.likelihood.models import Model, has_own_formula, model_of
from ptxcheck.meaning.statistics.counts import Count, events_in, meant_outcome, successes_in
from ptxcheck.meaning.statistics.observations import Sample, samples_in
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story, tables_before
from ptxcheck.meaning.statistics.summaries import size_and_mean
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Column
from ptxcheck.model.laws import Law, law
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term, add, mul, num, sym
from ptxcheck.model.trees import exact_value, letters, subterms

_CHANCES = frozenset(map(sym, "pqθπ"))
_RATES = frozenset(map(sym, "λr"))
# Families whose likelihood depends on a sample only through its size and its mean.
_BY_THE_MEAN = frozenset(["Bernoulli", "binomial", "geometric", "Poisson", "exponential"])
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


def pairings(model: Model, story: Story) -> list[Pairing]:
    """The likeliest first. The others are older data, or other ways of taking the same words."""
    if tabulated := _tabulated(model, story):
        return [tabulated]
    samples = samples_in(story)
    drawn = [each for sample in samples if (each := _drawn(model, sample))]
    if len(samples) > 1 and all(each.is_numeric for each in samples):
        pooled = tuple(value for each in samples[::-1] for value in each.values)
        drawn.extend(filter(None, [_drawn(model, replace(samples[0], values=pooled))]))
    counted = list(_counted(model, story))
    found = [*drawn, *counted]
    if drawn and counted and counted[0].span[1:3] >= drawn[0].span[1:3]:
        found = [*counted, *drawn]
    summary = list(_summarised(model, story))
    return [*summary, *found] if not found or found[0].size else [*found, *summary]


def _column_letter(term: Term) -> Term:
    return term.args[0] if term.op == "index" and letters(term.args[1]) else term


def _tabulated(model: Model, story: Story) -> Pairing | None:
    """From the newest table that has a column for the observations and for each covariate."""
    if model.subject is None:
        return None
    response = _column_letter(model.subject)
    mentioned = sorted(letters(model.density) - {VALUE})
    for table in chain(reversed(story.tables), tables_before(story.sentences[-1])):
        for layout in layouts(table):
            named = {each.letter: each for each in layout if each.letter and each.is_whole}
            observed = named.get(response) or named.get(sym(response.name.lower()))
            covariates = {
                each: named[key] for each in mentioned if (key := _column_letter(each)) in named
            }
            if observed and (covariates or table not in story.tables):
                indexed = (each for each in mentioned if _column_letter(each) != each)
                if all(each in covariates for each in indexed):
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
    values = [value for each in sample.values if (value := exact_value(each)) is not None]
    low, high = (exact_value(end) for end in model.support)
    for value in values:
        is_outside = (low is not None and value < low) or (high is not None and value > high)
        if is_outside or (model.discrete and value.denominator != 1):
            return None
    if sample.letter in letters(model.density):
        return None
    letter = sample.letter or (model.subject and _column_letter(model.subject))
    letter = letter if letter and letter.op == "sym" else sym("x")
    if letter in sample.values:
        letter = VALUE
    return Pairing(model, (Column(letter, sample.values),), sample.span, sample.size)


def _once(model: Model, named: Law, count: Count) -> Pairing:
    counted = model_of(named, model.span, model.subject)
    return Pairing(counted, (Column(VALUE, (count.count,)),), count.span)


def _counted(model: Model, story: Story) -> Iterator[Pairing]:
    if model.law is None:
        return
    arguments = model.law.arguments
    if model.family in ("Bernoulli", "binomial"):
        trials = arguments[0] if len(arguments) > 1 and arguments[0].op == "num" else None
        for count in _successes(story, trials):
            yield _once(model, law("binomial", count.out_of, arguments[-1]), count)
    for count in events_in(story) if model.family == "Poisson" else ():
        rates = [part for part in subterms(arguments[0]) if part.op == "sym" and part.name != "t"]
        if len(rates) == 1:
            yield _once(model, law("Poisson", mul(count.out_of, rates[0])), count)
        if arguments != (*rates,) or not story.says("a-rate"):
            yield _once(model, model.law, count)


def _successes(story: Story, trials: Term | None) -> Iterator[Count]:
    counts, meant = successes_in(story, trials), meant_outcome(story)
    counts = [
        each.opposite if meant and each.opposite.outcome == meant else each for each in counts
    ]
    yield from counts
    if len(counts) > 1 and all(each.count.op == each.out_of.op == "num" for each in counts):
        successes, total = (
            add(*each) for each in zip(*((c.count, c.out_of) for c in counts), strict=True)
        )
        yield Count(successes, total, counts[0].span)
    for each in counts[:1]:
        if each.outcome not in (meant or "head", "success"):
            yield each.opposite


def _summarised(model: Model, story: Story) -> Iterator[Pairing]:
    spread_is_known = model.law and model.family == "normal" and not letters(model.law.arguments[1])
    if model.family in _BY_THE_MEAN or spread_is_known:
        for size, mean, span in size_and_mean(story):
            if size <= _MOST_SUMMARISED:
                yield Pairing(
                    model, (Column(sym("x"), (num(mean),) * size),), span, is_summary=True
                )


def implied_pairings(story: Story, unknown: Term) -> list[Pairing]:
    """Coins, arrivals and waiting times have a usual model, which the text need not name."""
    is_unread = any(each.last is None for each in story.statements)
    if is_unread or has_own_formula(story, unknown) or unknown.op != "sym":
        return []
    span = story.sentences[0].span
    laws = []
    if unknown in _CHANCES and story.says("until-the-first"):
        laws = [law("geometric", unknown, row=int(story.says("counting-failures")))]
    elif unknown in _CHANCES:
        laws = [law("Bernoulli", unknown)]
    elif unknown in _RATES and story.says("a-rate") and events_in(story):
        laws = [law("Poisson", unknown)]
    elif unknown in _RATES and story.says("a-rate") and story.says("waiting"):
        laws = [law("exponential", unknown)]
    found = [each for named in laws for each in pairings(model_of(named, span), story)]
    found = [each for each in found if not (each.size and each.model.family == "Bernoulli")]
    return [*found, *_as_arrivals(found[:1])]


def _as_arrivals(found: Sequence[Pairing]) -> Iterator[Pairing]:
    """Rising times may be read off one clock, rather than be separate waits."""
    for each in found:
        times = [exact_value(value) or 0 for value in each.columns[0].values]
        if each.model.family == "exponential" and len(times) > 1 and times == sorted(times):
            waits = (num(later - time) for time, later in zip([0, *times], times, strict=False))
            yield replace(each, columns=(replace(each.columns[0], values=tuple(waits)),))
