"""Maximizing a likelihood numerically, from several seeded starts."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import numpy, scipy
from ptxcheck.decide.likelihood.factors import lowered
from ptxcheck.decide.likelihood.surface import Array, Surface, as_float
from ptxcheck.model.forms.likelihood import Likelihood

_SEED = 0
_CANDIDATES, _STARTS, _ITERATIONS, _NEWTON_STEPS = 240, 8, 120, 4
# Log-likelihoods that differ by less are taken for equal.
_SAME_HEIGHT = 1e-6
# The least eigenvalue of the information, scaled to a unit diagonal, that pins the parameters down.
_FLAT = 1e-9
# An eigenvalue below this is no rounding error: the point is a saddle.
_SADDLE = -1e-4
# An unbounded coordinate beyond this has run up against the end of its range.
_AT_THE_END = -12
# In standard errors: peaks that are further apart are two, and a smaller step is none.
_SAME_PLACE, _SETTLED = 0.1, 1e-8
# The spreads of the starting points, in the unbounded coordinates.
_SPREADS = (1, 3, 6)


@dataclass(frozen=True)
class Fit:
    estimates: Array
    # The maximized log-likelihood is the sum of these two.
    height: float
    constant: float
    hessian: Array

    @property
    def covariance(self) -> Array:
        return numpy.linalg.inv(-self.hessian)

    @property
    def errors(self) -> Array:
        return numpy.sqrt(numpy.diag(self.covariance))


def fit(likelihood: Likelihood) -> Fit:
    """Raises `Undecided` unless the maximum is inside the domain, sharp, and the only one."""
    result = _remembered(likelihood)
    if isinstance(result, str):
        raise Undecided(result)
    return result


@lru_cache(maxsize=16)
def _remembered(likelihood: Likelihood) -> Fit | str:
    try:
        with numpy.errstate(all="ignore"):
            return _Climber(lowered(likelihood)).summit()
    except Undecided as stop:
        return stop.reason
    except (ArithmeticError, numpy.linalg.LinAlgError):
        return "no-convergence"


class _Climber:
    """It climbs in coordinates that have no bounds: a logarithm or a logit where one is needed."""

    def __init__(self, likelihood: Likelihood) -> None:
        self.surface = Surface(likelihood)
        self.low = numpy.array([as_float(each.low) for each in likelihood.parameters])
        self.high = numpy.array([as_float(each.high) for each in likelihood.parameters])
        above, below = numpy.isfinite(self.low), numpy.isfinite(self.high)
        # Which parameters have both ends, a lower end, and an upper end.
        self.kinds = [above & below, above, below]
        self.bounded = above | below

    def _chart(self, free: Array) -> list[Array]:
        """The parameters at these coordinates, with their first and second derivatives."""
        share, width, growth = scipy.special.expit(free), self.high - self.low, numpy.exp(free)
        slope = width * share * (1 - share)
        return [
            numpy.select(
                self.kinds, [self.low + width * share, self.low + growth, self.high - growth], free
            ),
            numpy.select(self.kinds, [slope, growth, -growth], 1.0),
            numpy.select(self.kinds, [slope * (1 - 2 * share), growth, -growth], 0.0),
        ]

    def _depth(self, free: Array) -> float:
        return -self.surface.height(self._chart(free)[0])

    def _gradient(self, free: Array) -> Array:
        point, slope, _ = self._chart(free)
        return _finite(-self.surface.gradient(point) * slope)

    def _hessian(self, free: Array) -> Array:
        point, slope, bend = self._chart(free)
        stretched = self.surface.hessian(point) * numpy.outer(slope, slope)
        return _finite(-stretched - numpy.diag(self.surface.gradient(point) * bend))

    def _starts(self) -> list[Array]:
        """The highest of many points of all sizes."""
        random = numpy.random.default_rng(_SEED)
        shape = (_CANDIDATES, len(self.low))
        sizes = random.normal(size=shape) * random.choice(_SPREADS, size=(_CANDIDATES, 1))
        signed = numpy.exp(sizes) * random.choice([1, 1, -1], size=shape)
        ranked = sorted(numpy.where(self.bounded, sizes, signed), key=self._depth)
        return [start for start in ranked[:_STARTS] if numpy.isfinite(self._depth(start))]

    def _climb(self, start: Array) -> Array:
        options = {"maxiter": _ITERATIONS, "gtol": 1e-9, "max_trust_radius": 1e9}
        try:
            return scipy.optimize.minimize(
                self._depth,
                start,
                jac=self._gradient,
                hess=self._hessian,
                method="trust-exact",
                options=options,
            ).x
        except ValueError:
            # The step overflowed. Another start may do better.
            return start

    def summit(self) -> Fit:
        ends = sorted(map(self._climb, self._starts()), key=self._depth)
        level = [end for end in ends if self._depth(end) < self._depth(ends[0]) + _SAME_HEIGHT]
        if not level:
            raise Undecided("no-convergence")
        best = self._polished(level[0])
        rivals = (abs(self._chart(end)[0] - best.estimates) / best.errors for end in level)
        if any(distances.max() > _SAME_PLACE for distances in rivals):
            raise Undecided("not-identified")
        # A peak that only one start found is no evidence that there is none higher.
        if len(level) < 2:
            raise Undecided("no-convergence")
        return best

    def _polished(self, free: Array) -> Fit:
        """Newton's method settles at once on a true peak, and drifts on anything else."""
        point = self._chart(free)[0]
        reach = numpy.where(self.kinds[0], -abs(free), free)
        at_an_end = (self.bounded & (reach < _AT_THE_END)).any()
        for _ in range(_NEWTON_STEPS):
            hessian = self.surface.hessian(point)
            if flaw := _flaw(-hessian):
                raise Undecided("on-boundary" if at_an_end else flaw)
            step = numpy.linalg.solve(-hessian, self.surface.gradient(point))
            point = point + step
            if not ((self.low < point) & (point < self.high)).all():
                raise Undecided("on-boundary")
        found = Fit(point, self.surface.height(point), self.surface.constant(point), hessian)
        settled = (abs(step) <= _SETTLED * (abs(point) + numpy.minimum(found.errors, 1))).all()
        if not (settled and numpy.isfinite(found.height + found.constant)):
            raise Undecided("on-boundary" if at_an_end else "no-convergence")
        return found


def _finite(values: Array) -> Array:
    """Outside the domain the height alone turns the optimizer back."""
    return values if numpy.isfinite(values).all() else numpy.zeros_like(values)


def _flaw(information: Array) -> str:
    """Why a point with this information is no sharp peak, if it is none."""
    diagonal = numpy.diag(information)
    if not numpy.isfinite(information).all() or (diagonal <= 0).any():
        return "no-convergence"
    least = numpy.linalg.eigvalsh(information / numpy.sqrt(numpy.outer(diagonal, diagonal)))[0]
    if least > _FLAT:
        return ""
    return "not-identified" if least > _SADDLE else "no-convergence"
