"""Points of a domain at which to compare terms. They depend on the terms alone."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, cycle, islice, pairwise
from random import Random

from gmpy2 import mpq

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.agreement import Sample
from ptxcheck.decide.numeric.arithmetic import numeral
from ptxcheck.decide.numeric.evaluate import Environment, Work
from ptxcheck.decide.numeric.generic import seeded
from ptxcheck.decide.numeric.logic import truth
from ptxcheck.decide.numeric.numbers import as_fraction, is_exact
from ptxcheck.decide.numeric.values import Value, Vector
from ptxcheck.decide.points.constraints import solved
from ptxcheck.decide.points.domain import Domain, Range
from ptxcheck.decide.terms import is_vector_name
from ptxcheck.model.term import Term
from ptxcheck.model.trees import subterms

Region = tuple[float, float]

# Between them, these meet both signs, the four quadrants of an angle, and small and large values.
_REGIONS: tuple[Region, ...] = (
    (1, 1.5),
    (0, 1),
    (-1, 0),
    (3.2, 4.7),
    (-5, -1),
    (1.6, 3.1),
    (10, 40),
    (0, 0.1),
    (4.8, 6.2),
    (-40, -10),
    (100, 2000),
)
_SIMPLE: tuple[Fraction, ...] = tuple(
    map(mpq, "2 3 1 5 4 1/2 1/4 -1 -2 3/4 1/10 0 10 -1/2 -3 3/2 7 100".split())
)
# An even denominator keeps a negative number to a generic power undefined.
_GRAIN = 1 << 16
_REGION_GRAIN = 1 << 10
_MAX_LANDMARKS = 8
# For the constraints and conditions at all points together.
_STEPS = 5000


class Sampler:
    def __init__(self, terms: Sequence[Term], domain: Domain) -> None:
        self.domain = domain
        self._terms = terms
        self._work = Work(_STEPS)

    @cached_property
    def _random(self) -> Random:
        return Random(seeded(*self._terms))

    def generic(self) -> Iterator[Sample]:
        """Points at which nothing holds by coincidence, a different region each time."""
        for region in chain(_REGIONS, self._between_landmarks()):
            yield from self.within(region)
        for _ in range(len(_REGIONS) * min(len(self.domain.ranges) - 1, 3)):
            yield from self._sample(lambda each: self._draw(each, self._random.choice(_REGIONS)))

    def within(self, region: Region) -> Iterator[Sample]:
        """One point, if the domain allows it. A variable whose range is elsewhere stays there."""
        return self._sample(lambda each: self._draw(each, region))

    def integers(self, low: int, high: int, count: int) -> Iterator[Sample]:
        """Whole numbers, except for a real variable between two bounds, such as a probability."""

        def draw(allowed: Range) -> Fraction:
            is_bounded = allowed.low is not None and allowed.high is not None
            if is_bounded and not allowed.is_integer:
                return self._draw(allowed, _REGIONS[0])
            return self._integer(allowed, low, high)

        for _ in range(count):
            yield from self._sample(draw)

    def simple(self) -> Iterator[Sample]:
        """Points that are easy to check by hand, the easiest first."""
        for start in range(len(_SIMPLE)):
            values = islice(cycle(_SIMPLE), start, None)
            yield from self._sample(partial(_first_inside, values=values))

    def near(self, sample: Sample) -> Iterator[Sample]:
        """The point with fewer and then more decimal places."""
        for places in range(4):
            point = sample.point.items()
            yield from self.at({v: round(x, places) if is_exact(x) else x for v, x in point})

    def at(self, point: dict[Term, Value]) -> Iterator[Sample]:
        """This point, with the constraints solved, if the domain allows it."""
        seed = self._random.getrandbits(32)
        try:
            point = solved(Environment(point, self._work, seed), self.domain.constraints)
            allowed = all(
                truth(each, Environment(point, self._work, seed)) for each in self.domain.conditions
            )
        except Undecided:
            return
        if allowed:
            yield Sample(point, seed)

    def _sample(self, draw: Callable[[Range], Fraction]) -> Iterator[Sample]:
        if self._work.steps_left < 0:
            return iter(())
        ranges = self.domain.ranges.items()
        return self.at({v: self._vector() if is_vector_name(v) else draw(r) for v, r in ranges})

    def _vector(self) -> Vector:
        return Vector(tuple(map(mpq, self._random.sample(range(-9, 10), 3))))

    def _draw(self, allowed: Range, region: Region) -> Fraction:
        if allowed.is_integer:
            return self._integer(allowed, 2, 12)
        step = self._random.randrange(_GRAIN // 64 + 1, _GRAIN * 63 // 64, 2)
        low, high = (round(end * _REGION_GRAIN) for end in region)
        value: Fraction = mpq(low * _GRAIN + step * (high - low), _REGION_GRAIN * _GRAIN)
        if allowed.holds(value):
            return value
        if allowed.low is None:
            return (allowed.high or 0) - abs(value)
        if allowed.high is None:
            return allowed.low + abs(value)
        return allowed.low + Fraction(step, _GRAIN) * (allowed.high - allowed.low)

    def _integer(self, allowed: Range, low: int, high: int) -> Fraction:
        width = high - low
        if allowed.low is not None and allowed.low > low:
            low, high = math.ceil(allowed.low), math.ceil(allowed.low) + width
        if allowed.high is not None and allowed.high < high:
            high = math.floor(allowed.high)
            low = high - width if allowed.low is None else max(high - width, math.ceil(allowed.low))
        return Fraction(self._random.randint(min(low, high), high))

    def _between_landmarks(self) -> Iterator[Region]:
        """The stretches between the numbers written, where |x - 2| and the like change form."""
        written = {part.name for term in self._terms for part in subterms(term) if part.op == "num"}
        sizes = sorted({numeral(digits) for digits in written if len(digits) < 12} - {0})
        marks = [float(size) for size in sizes[:_MAX_LANDMARKS]]
        for low, high in pairwise([*marks, 2 * marks[-1]] if marks else []):
            yield from ((low, high), (-high, -low))


def _first_inside(allowed: Range, values: Iterator[Fraction]) -> Fraction:
    for _, value in zip(_SIMPLE, values, strict=False):
        if allowed.holds(value) and (value.denominator == 1 or not allowed.is_integer):
            return value
    if allowed.low is not None and allowed.high is not None:
        middle = (allowed.low + allowed.high) / 2
        return (
            Fraction(round(middle))
            if allowed.is_integer
            else as_fraction(middle).limit_denominator(100)
        )
    return Fraction(
        math.floor(allowed.low) + 1 if allowed.low else math.ceil(allowed.high or 0) - 1
    )
