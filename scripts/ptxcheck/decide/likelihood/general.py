"""Trying a formula in `x_1, ..., x_n` on particular data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import order
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.likelihood import Column, Likelihood
from ptxcheck.model.term import DOTS, ONE, Term, add, div, mul, neg, num, sym
from ptxcheck.model.trees import exact_value, map_args, substitute, subterms

SIZE = sym("n")
_COUNTS = ("2 7 3 1", "5 1 4 1 2", "1 0 1 1", "0 1 0 0 1")
_MEASUREMENTS = (
    "2.3 7.1 3.2 1.6",
    "5.9 1.3 4.7 1.9 2.8",
    "0.3 0.8 0.6 0.1",
    "0.7 0.2 0.9 0.4 0.55",
)
_SAMPLES = 2
_SUMS = {"sum": add, "prod": mul}


def mean_of(letter: Term) -> list[Term]:
    """The ways of writing the sample mean."""
    bars = [sym(f"bar({name})") for name in (letter.name.lower(), letter.name.upper())]
    return [*bars, *(Term("index", (bar, SIZE)) for bar in bars)]


def instances(likelihood: Likelihood) -> Iterator[Likelihood]:
    """The likelihood itself, or a general one on a few samples that lie in its support."""
    if likelihood.size is None:
        yield likelihood
        return
    (column,) = likelihood.columns
    pools = _COUNTS if likelihood.discrete else _MEASUREMENTS
    samples = [[Fraction(value) for value in pool.split()] for pool in pools]
    usable = [sample for sample in samples if _is_possible(sample, likelihood)]
    if not usable:
        raise Undecided("unsupported")
    for sample in usable[:_SAMPLES]:
        yield replace(likelihood, columns=(Column(column.letter, tuple(map(num, sample))),))


def _is_possible(sample: Sequence[Fraction], likelihood: Likelihood) -> bool:
    low, high = (constant(end) if is_closed(end) else None for end in likelihood.support)
    above = low is None or order(low, min(sample)) <= 0
    return above and (high is None or order(max(sample), high) <= 0)


def on_the_data(term: Term, likelihood: Likelihood) -> Term:
    """The term with n, x̄, `x_2`, `Σ x_i` and `x_1 + ... + x_n` written out."""
    if not likelihood.columns:
        return term
    rows, observed = likelihood.rows, likelihood.columns[0]
    size = likelihood.size or SIZE
    known = {}
    if (likelihood.size or len(rows) > 1) and size not in (*rows[0], *likelihood.letters):
        known = {size: num(len(rows))}
    values = {column.letter.name.lower(): column.values for column in likelihood.columns}

    def is_member(part: Term) -> bool:
        return part.op == "index" and len(part.args) == 2 and part.args[0].name.lower() in values

    def for_each_row(pattern: Term, subscript: Term | None = None) -> list[Term]:
        members = {p for p in subterms(pattern) if is_member(p) and subscript in (None, p.args[1])}
        return [
            spelt(substitute(pattern, {m: values[m.args[0].name.lower()][row] for m in members}))
            for row in range(len(rows))
        ]

    def spelt(part: Term) -> Term:
        if part in mean_of(observed.letter):
            return div(add(*observed.values), num(len(rows)))
        if part.op in _SUMS and part.args[2:] in ((), (ONE, size), (ONE, num(len(rows)))):
            return _SUMS[part.op](*for_each_row(*part.args[:2]))
        if part.name in ("max", "min") and len(part.args) == 1:
            return part._replace(args=tuple(for_each_row(part.args[0])))
        gaps = [place for place, each in enumerate(part.args) if each in (DOTS, neg(DOTS))]
        if len(gaps) == 1 and gaps[0] and any(map(is_member, subterms(part.args[0]))):
            before, dots, after = part.args[: gaps[0]], part.args[gaps[0]], part.args[gaps[0] + 1 :]
            # A sign before the dots needs a term to stand on.
            if len(before) + len(after) + (dots != DOTS) > len(rows):
                raise Undecided("ellipsis")
            hidden = for_each_row(substitute(dots, {DOTS: before[0]}))[
                len(before) : len(rows) - len(after)
            ]
            return part._replace(args=(*map(spelt, before), *hidden, *map(spelt, after)))
        if is_member(part):
            place = exact_value(substitute(part.args[1], known))
            listed = place is not None and place.denominator == 1 and 0 < place <= len(rows)
            return values[part.args[0].name.lower()][int(place) - 1] if place and listed else part
        return known.get(part) or map_args(part, spelt)

    return spelt(term)


def by_the_mean(term: Term, likelihood: Likelihood, mean: Term) -> Term:
    """A general formula with each plain sum of the sample written as n times `mean`."""
    letter, size = likelihood.columns[0].letter, likelihood.size or SIZE
    match term:
        case Term("sum", (Term("index", (base, _)), *_)) if base == letter:
            is_total = term.args[2:] in ((), (ONE, size))
        case Term("add", (*members, dots, last)) if dots == DOTS:
            listed = [*(num(place + 1) for place in range(len(members))), size]
            is_total = [*members, last] == [Term("index", (letter, each)) for each in listed]
        case _:
            is_total = False
    if is_total:
        return mul(size, mean)
    if term in mean_of(letter):
        return mean
    return map_args(term, lambda part: by_the_mean(part, likelihood, mean))
