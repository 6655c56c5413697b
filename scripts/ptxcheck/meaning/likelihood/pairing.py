"""Putting a model together with the data that were drawn from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.statistics.givens import (
    DATA,
    Events,
    Grid,
    Sample,
    Stretch,
    Successes,
    Wording,
)
from ptxcheck.meaning.statistics.problem import Problem
from ptxcheck.meaning.statistics.quantities import Quantity, Whose
from ptxcheck.meaning.statistics.quotes import exactly, size_of
from ptxcheck.model.chance import observed
from ptxcheck.model.claim import Origin
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Column, Model
from ptxcheck.model.laws import law
from ptxcheck.model.notation import undress
from ptxcheck.model.source import Span
from ptxcheck.model.term import EULER, ONE, Term, add, div, mul, num, power, sub, sym
from ptxcheck.model.trees import exact_value, letters, subterms
from ptxcheck.prose.cue import find_cue
from ptxcheck.prose.units import unit_named, unit_ratio

COINS = frozenset(["Bernoulli", "binomial"])
_BY_THE_MEAN = frozenset(["normal", "Poisson", "exponential", "Bernoulli"])
# The column of each count's number of trials, or its time.
_OUT_OF = sym("out of")
_SIZE = sym("n")
_OPPOSITES = ({"head", "tail"}, {"succ", "fail"})


class Pairing(NamedTuple):
    model: Model
    columns: tuple[Column, ...]
    # Where the data stand.
    span: Span
    size: Term | None = None
    origin: Origin = Origin.STATED


def pairings(
    model: Model, subject: Term | None, problem: Problem, section: Problem
) -> list[Pairing]:
    """The newest data first, and last all of them together."""
    if tabulated := subject and _tabulated(model, subject, problem, section):
        return [tabulated]
    samples = problem.samples or _implied(model, subject, problem)
    found = [*_tossed(model, problem), *_watched(model, problem)]
    found += filter(None, (_drawn(model, subject, each, problem) for each in samples))
    found.sort(key=lambda each: each.span.end, reverse=True)
    if len(samples) > 1 and all(each.numbers for each in samples):
        pooled = Sample(samples[-1].span, tuple(value for each in samples for value in each.values))
        found += filter(None, [_drawn(model, subject, pooled, problem)])
    return found


def _implied(model: Model, subject: Term | None, problem: Problem) -> list[Sample]:
    """Working in `x_i` or `x̄`, with no data and no covariate, is that of a general sample."""
    used: dict[Term, Span] = {}
    for statement in problem.statements:
        for part in subterms(add(*(each.term for each in statement.chain.sides if each.term))):
            accent, name = undress(part.name)
            if part.op == "index" and part.args[1:] == (sym("i"),):
                used.setdefault(observed(part.args[0]), statement.span)
            elif part.op == "sym" and accent == "bar":
                used.setdefault(observed(sym(name)), statement.span)
    has_data = problem.quoted(Quantity.MEAN, Quantity.TOTAL, Quantity.SIZE)
    is_other = has_data or any(isinstance(each, DATA) for each in problem.givens)
    # The law may be that of something worked out from the observations.
    is_other = is_other or problem.says("transformed-data")
    is_other = is_other or bool(subject and observed(_column_letter(subject)) not in used)
    if is_other or len(used) != 1 or _SIZE in letters(model.density) or model.family == "binomial":
        return []
    return [Sample(span, (), letter, _SIZE) for letter, span in used.items()]


def summarised(model: Model, problem: Problem) -> Iterator[Pairing]:
    """For a family whose one parameter the mean is sufficient for, n observations at that mean."""
    sums = [e for e in problem.quoted(Quantity.MEAN, Quantity.TOTAL) if e.whose is Whose.SAMPLE]
    sizes, is_alone = problem.stated(Quantity.SIZE), len(letters(model.density) - {VALUE}) == 1
    if len(sums) == len(sizes) == 1 and is_alone and model.family in _BY_THE_MEAN:
        count = ONE if sums[0].quantity is Quantity.MEAN else sizes[0]
        mean = div(exactly(sums[0].quote.result), count)
        whole = replace(model, density=power(model.density, sizes[0]))
        yield Pairing(whole, (Column(VALUE, (exactly(mean),)),), sums[0].span)


def _column_letter(term: Term) -> Term:
    """The x of `x_i`. A numbered letter such as `x_1` is no column."""
    return term.args[0] if term.op == "index" and letters(term.args[1]) else term


def _tabulated(model: Model, subject: Term, problem: Problem, section: Problem) -> Pairing | None:
    """From the section's newest table with a column for the observations and each covariate."""
    response, mentioned = _column_letter(subject), sorted(letters(model.density) - {VALUE})
    indexed = {each for each in mentioned if _column_letter(each) != each}
    # A lone letter may head another problem's table by chance.
    needs_none = response != subject and not any(each.values for each in problem.samples)
    for grid in reversed(section.all(Grid)):
        named = {each.letter: each.terms for each in grid.layout if each.letter and each.is_whole}
        letter = response if response in named else sym(response.name.lower())
        used = {each: named[key] for each in mentioned if (key := _column_letter(each)) in named}
        if letter in named and (used or needs_none) and indexed <= set(used):
            columns = (Column(letter, named[letter]), *map(Column, used, used.values()))
            is_even = len({len(each.values) for each in columns}) == 1
            return Pairing(model, columns, grid.span) if is_even else None
    return None


def _drawn(model: Model, subject: Term | None, sample: Sample, problem: Problem) -> Pairing | None:
    low, high = (exact_value(end) for end in model.support)
    for value in sample.numbers:
        is_outside = (low is not None and value < low) or (high is not None and value > high)
        if is_outside or (model.discrete and (value.denominator != 1 or sample.is_timed)):
            return None
    if sample.letter in letters(model.density):
        return None
    letter = sample.letter or (subject and _column_letter(subject))
    letter = letter if letter and letter.op == "sym" else sym("x")
    column = Column(VALUE if letter in sample.values else letter, sample.values)
    # Waits in minutes, or counts in windows of two hours, do not estimate an hourly rate.
    windows = {size_of(each.length) for each in problem.all(Stretch)} - {1, len(sample.values)}
    is_mixed = len(units_in(problem, "unit-of-time") | units_in(problem, "unit-of-rate")) > 1
    is_unsure = {"exponential": is_mixed, "Poisson": is_mixed or windows}.get(model.family)
    # A value or two may be a misread part of some other report.
    is_a_part = 0 < len(sample.values) <= 2 and problem.all(Successes)
    origin = Origin.stated_if(not (is_unsure or is_a_part))
    return Pairing(model, (column,), sample.span, sample.size, origin)


def units_in(problem: Problem, cue: str) -> set[str]:
    found = (match for each in problem.all(Wording) for match in find_cue(cue, each.text))
    return {unit_named(each["unit"].lower()) for each in found}


def _counted(
    family: str, parameter: Term, counts: Sequence[tuple[Term, Term]], span: Span
) -> Pairing:
    """Binomial counts with their trials, or Poisson counts with their times."""
    out_of = counts[0][1] if len(counts) == 1 else _OUT_OF
    arguments = (out_of, parameter) if family == "binomial" else (mul(out_of, parameter),)
    columns = tuple(map(Column, (VALUE, _OUT_OF), zip(*counts, strict=True)))
    return Pairing(Model.of(law(family, *arguments)), columns[: min(len(counts), 2)], span)


def _tossed(model: Model, problem: Problem) -> Iterator[Pairing]:
    """Each count of successes, and all together. It may be the other outcome that is meant."""
    if model.law is None or model.family not in COINS:
        return
    chance, counts = model.law.arguments[-1], []
    said = (match for each in problem.all(Wording) for match in find_cue("chance-of", each.text))
    meant = {each["what"][:4].lower() for each in said}
    for each in problem.all(Successes):
        rest = sub(each.trials, each.count)
        if each.count.op == "num":
            rest = num(size_of(each.trials) - size_of(each.count))
        is_opposite = each.outcome not in meant and {each.outcome, *meant} in _OPPOSITES
        count, other = (rest, each.count) if is_opposite else (each.count, rest)
        counts.append((count, each.trials))
        yield _counted("binomial", chance, counts[-1:], each.span)
        if not (meant and each.outcome) and each.outcome not in ("head", "succ"):
            opposite = _counted("binomial", chance, [(other, each.trials)], each.span)
            yield opposite._replace(origin=Origin.CUSTOMARY)
        if len(set(counts)) > 1 and all(trials.op == "num" for _, trials in counts):
            yield _counted("binomial", chance, counts, each.span)


def _watched(model: Model, problem: Problem) -> Iterator[Pairing]:
    """The counts of events in all their stretches of time, in the unit of the rate."""
    events = {each.count: each.span for each in problem.all(Events)}
    stretches = dict.fromkeys((each.length, each.unit) for each in problem.all(Stretch))
    units = units_in(problem, "unit-of-rate") or {unit for _, unit in stretches}
    rates = letters(model.density) - {VALUE, EULER, sym("t")}
    if model.family != "Poisson" or not (len(rates) == len(units) == 1 <= len(events)):
        return
    scales = [(length, unit_ratio(unit, *units)) for length, unit in stretches]
    times = [mul(length, num(scale)) if scale != 1 else length for length, scale in scales if scale]
    if len(times) == len(stretches) == len(events):
        counts, span = list(zip(events, times, strict=True)), max(events.values())
        yield _counted("Poisson", min(rates), counts, span)
        if not problem.says("rate-of-events"):
            # The parameter may be the mean of the whole count.
            yield Pairing(model, (Column(VALUE, tuple(events)),), span)
