"""Comparing two terms over a whole domain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, islice

from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Measurement, Meter, Sample
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import whole
from ptxcheck.decide.points.domain import Domain
from ptxcheck.decide.points.sampling import Sampler
from ptxcheck.decide.terms import COSTLY, is_closed
from ptxcheck.model.customary_letters import USUAL_VARIABLES
from ptxcheck.model.term import Term
from ptxcheck.model.trees import ops_in, subterms

# Two analytic terms that agree at a few generic points agree everywhere.
_SMOOTH_POINTS = 3
_POINTS = 12
_INTEGER_POINTS = 5
# Where each point takes an integral, a limit or a series.
_COSTLY_POINTS = 5
_PIECEWISE_FUNCTIONS = frozenset("abs norm sqrt root sgn floor ceil min max mod".split())
_STEP_FUNCTIONS = frozenset("sgn floor ceil mod gcd lcm".split())


class Survey:
    """Measurements of two lowered terms, made as they are asked for."""

    def __init__(self, left: Term, right: Term, domain: Domain) -> None:
        self.domain = domain
        self.meter = Meter(left, right)
        self.is_closed = is_closed(left) and is_closed(right)
        self._parts = [*subterms(left), *subterms(right)]
        self._is_costly = any(map(_is_costly, self._parts))
        self._sampler = Sampler((left, right), domain)
        self._failure: Undecided = Undefined()
        self._made: list[Measurement] = []
        self._pending = self._measured(
            [NO_VARIABLES] if self.is_closed else self._sampler.generic()
        )

    def first(self, count: int) -> list[Measurement]:
        """Up to `count` generic measurements. Raises Undecided if there is none."""
        self._made += islice(self._pending, max(count - len(self._made), 0))
        if not self._made:
            raise copy(self._failure)
        return self._made[:count]

    def disagreement(self) -> Measurement | None:
        needs_many = not self._is_costly and (self._is_piecewise() or self.domain.integers)
        for count in range(1, (_POINTS if needs_many else _SMOOTH_POINTS) + 1):
            if not (latest := self.first(count)[-1]).agrees:
                return latest
        return None

    def _is_piecewise(self) -> bool:
        """Whether the sides could agree on one stretch and not on the next."""
        return bool(self.domain.constraints) or any(map(_has_branches, self._parts))

    def agrees_on_a_region(self) -> bool:
        """Whether sides that differ somewhere agree on a region that the author may have meant."""
        if self.is_closed:
            return False
        # An integral to infinity may change with the sign of a parameter, as a root does.
        may_change = self._is_piecewise() or (self._is_costly and self.first(1)[0].agrees)
        if may_change and (self.domain.constraints or not self.domain.is_stated):
            found = self.first(_COSTLY_POINTS if self._is_costly else 5 * _POINTS)
            has_steps = any(
                part.op == "fn" and part.name in _STEP_FUNCTIONS for part in self._parts
            )
            # Terms with few values, or few points, often agree by chance.
            by_chance = has_steps or (self.domain.integers and not self.domain.constraints)
            if not by_chance and any(each.agrees for each in found):
                return True
        return not self._is_costly and self._agrees_on_integers()

    def _agrees_on_integers(self) -> bool:
        has_function = any(part.op == "fn" and not is_closed(part) for part in self._parts)
        # Nobody uses x or t for a whole number without saying so.
        may_count = has_function and not set(self.domain.ranges).issubset(USUAL_VARIABLES)
        if not self.domain.integers and not may_count:
            return False
        agreeing = set()
        for measurement in self._measured(self._sampler.integers(5, 16, 4 * _INTEGER_POINTS)):
            if not measurement.agrees:
                return False
            agreeing.add(tuple(measurement.sample.point.values()))
        return len(agreeing) >= _INTEGER_POINTS

    def plainest(self, disagreement: Measurement) -> Measurement:
        """A disagreement at a point that is easy to check, or else the one given."""
        samples = chain(self._sampler.simple(), self._sampler.near(disagreement.sample))
        simple = () if self.is_closed else self._measured(samples)
        tried = islice(simple, _COSTLY_POINTS if self._is_costly else None)
        return next(each for each in chain(tried, [disagreement]) if not each.agrees)

    def _measured(self, samples: Iterable[Sample]) -> Iterator[Measurement]:
        failures = 0
        for sample in samples:
            if self._is_costly and failures > _COSTLY_POINTS:
                return
            try:
                yield self.meter.measure(sample)
            except (Undefined, TooLarge) as failure:
                self._failure, failures = copy(failure), failures + 1


def _is_costly(part: Term) -> bool:
    if part.op not in COSTLY or is_closed(part):
        return False
    return part.op in ("int", "lim") or not ops_in(part).isdisjoint(["infinity", "call"])


def _has_branches(part: Term) -> bool:
    if part.op == "fn":
        is_branching = part.name in _PIECEWISE_FUNCTIONS or part.name.startswith("arc")
        return is_branching and not is_closed(part)
    if part.op == "pow":
        base, exponent = part.args
        return not is_closed(base) and not _is_whole(exponent)
    return part.op in ("cases", "set", "union", "intersection", "setminus", "lim")


def _is_whole(term: Term) -> bool:
    return is_closed(term) and (value := constant(term)) is not None and whole(value) is not None
