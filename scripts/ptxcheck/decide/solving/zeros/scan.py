"""Looking for the zeros of a term that algebra cannot solve. Some may be missed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from gmpy2 import mpfr

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.calculus.integrals.grid import Grid
from ptxcheck.decide.calculus.integrals.quadrature import Array
from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.libraries import numpy
from ptxcheck.decide.numeric.evaluate import MAX_STEPS, Environment, Work, number
from ptxcheck.decide.numeric.numbers import Number, as_fraction, inexact, real
from ptxcheck.decide.numeric.precision import bits
from ptxcheck.decide.numeric.roots import sign_change
from ptxcheck.model.term import Term

# A periodic term has no end of zeros, so only those nearest to the origin, or to a zero that
# is expected, are taken.
_MOST_ZEROS = 16
# With parameters a goal is judged several times over, and a few zeros tell as much.
_MOST_WITH_PARAMETERS = 4
# A dip is a possible double root if it is this small a share of a neighbouring value.
_DIP = 0.2
_SIMPLE_DENOMINATOR = 1000


@cache
def _grid() -> Array:
    """Close steps near the origin and ever wider ones beyond, none at a round number."""
    sizes = numpy.union1d(numpy.geomspace(1.1e-6, 1.1e9, 500), numpy.arange(0.0137, 20, 0.0411))
    return numpy.concatenate([-sizes[::-1], sizes])


def scanned_zeros(
    term: Term, variable: Term, env: Environment, expected: Sequence[Number]
) -> Iterator[Number]:
    """Where the term changes sign, which may be at a pole, and where it may touch zero.

    The search is finer around the `expected` zeros, since a steep tangent's is close to its pole.
    """
    centres = numpy.array([0.0, *(float(each.real) for each in expected)])
    offsets = numpy.geomspace(1.1e-7, 0.02, 40)
    grid = numpy.union1d(_grid(), numpy.add.outer(centres[1:], [*-offsets, *offsets]))
    with numpy.errstate(all="ignore"):
        values = Grid(env, nodes=32).along(variable, grid).values(term)
        signs, sizes = numpy.sign(values), numpy.abs(values)
        crossings = numpy.flatnonzero(signs[:-1] * signs[1:] < 0)
        before, here, after = sizes[:-2], sizes[1:-1], sizes[2:]
        is_dip = (here < before) & (here <= after) & (here < _DIP * numpy.maximum(before, after))
        dips = numpy.flatnonzero(is_dip & (signs[:-2] == signs[2:]))
    most = _MOST_WITH_PARAMETERS if env.point else _MOST_ZEROS
    for starts, width in ((crossings, 1), (dips, 2)):
        gaps = abs(numpy.subtract.outer(grid[starts], centres)).min(axis=1)
        for start in starts[numpy.argsort(gaps, kind="stable")[:most]]:
            vanishing = term if width == 1 else derivative(term, variable)
            place = tuple(env.point.items()), env.seed, bits()
            ends = float(grid[start]), float(grid[start + width])
            zero, used = _refined(vanishing, variable, ends, *place)
            env.work.spend(MAX_STEPS - used.steps_left)
            env.work.blur(used.error)
            if zero is not None:
                yield zero


@lru_cache(maxsize=1 << 10)
def _refined(
    term: Term,
    variable: Term,
    ends: tuple[float, float],
    parameters: tuple[tuple[Term, Number], ...],
    seed: int,
    precision: int,
) -> tuple[Number | None, Work]:
    """The zero between the ends, if any. Each line of a solution is asked about several times."""
    env = Environment(dict(parameters), seed=seed)

    def value(point: Number) -> Number:
        return real(number(term, env.bind(variable, point)))

    try:
        zero = sign_change(value, *map(mpfr, ends))
        simple = as_fraction(zero).limit_denominator(_SIMPLE_DENOMINATOR)
        is_simple = abs(zero - inexact(simple)) < 1e-9 and not value(simple)
    except Undefined:
        return None, env.work
    return simple if is_simple else zero, env.work
