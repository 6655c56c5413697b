"""Equalities between quantities with units."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.equality.unit_table import Dimension, Unit, unit_named, units_like
from ptxcheck.decide.numerals import as_numeral
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import inexact
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import undecided
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import ONE, Term, div, mul, num
from ptxcheck.model.trees import map_args, ops_in, rewrite, substitute, subterms

# Everyday conversions, such as 1.6 km to the mile or 30 days to the month, are this rough.
_ROUGHNESS = 0.03
# A result with three digits is this close.
_ROUNDING = 0.005
_USUAL_FACTORS = (12, 24, 60, 3600, 5280, 5280 / 3600, 3.6, 180 / math.pi, 2 * math.pi)


@comparison(Stage.EXPANDED, order=10)
def _compare_quantities(goal: Equal, proceed: Proceed) -> Outcome | None:
    sides = (goal.left, goal.right)
    if not any("unit" in ops_in(side) for side in sides):
        return None
    names = {part.name for side in sides for part in subterms(side) if part.op == "unit"}
    bare = replace(goal, left=without_units(goal.left), right=without_units(goal.right))
    if _alike(sides, lambda name: {_canonical(name): Fraction(1)}):
        return proceed(bare)
    on_both_sides = all("unit" in ops_in(side) for side in sides)
    if all(map(unit_named, names)):
        converted = _converted(goal)
        outcome = proceed(converted)
        is_sound = on_both_sides and _alike(sides, _dimension_of)
        is_rough = _converts_roughly(names) and _has_ratio(converted, [1.0], _ROUGHNESS)
        if outcome.holds or (is_sound and not is_rough):
            return outcome
    outcome = proceed(bare)
    # Units on one side are labels, unless a conversion has been made in passing.
    is_factor = goal.right == ONE and goal.left.op == "div"
    is_conversion = (is_factor or as_numeral(bare.left) is not None) and "unit" in ops_in(goal.left)
    is_label = not (on_both_sides or is_conversion or _like_pairs(names))
    if outcome.holds or (is_label and not _has_ratio(bare, _conversions(names), _ROUNDING)):
        return outcome
    return undecided("units")


def _like_pairs(names: set[str]) -> list[tuple[Unit, Unit]]:
    """The pairs of units that measure one thing, as feet and inches do."""
    units = [unit for name in sorted(set(map(_canonical, names))) if (unit := unit_named(name))]
    return [(a, b) for a, b in combinations(units, 2) if a.dimension == b.dimension]


def _converts_roughly(names: set[str]) -> bool:
    """Whether some conversion is not a whole number that everyone agrees on."""
    pairs = _like_pairs(names)
    ratios = (max(a.size / b.size, b.size / a.size) for a, b in pairs)
    has_years = any(unit.name == "yr" for pair in pairs for unit in pair)
    paired = {unit.name for pair in pairs for unit in pair}
    return has_years or len(paired) < len(set(map(_canonical, names))) or any(r % 1 for r in ratios)


def _conversions(names: set[str]) -> list[float]:
    """The factors that could stand between a number in these units and the same in others."""
    factors = [*_USUAL_FACTORS]
    for unit in filter(None, map(unit_named, sorted(names))):
        factors += [float(other.size / unit.size) for other in units_like(unit) if other != unit]
    # The ratio of two units may be near 1, but then nobody converts without saying.
    factors = [factor for factor in factors if abs(factor - 1) > _ROUGHNESS]
    powers = [factor**power for factor in factors for power in (1, -1, 2, -2, 3, -3)]
    return [*powers, *(10.0**power for power in range(-12, 13) if power)]


def without_units(term: Term) -> Term:
    match term:
        case Term("unit") | Term("pow", (Term("unit"), _)):
            return ONE
        case Term("mul", factors) if "unit" in ops_in(term):
            kept = [each for each in map(without_units, factors) if each != ONE]
            return term._replace(args=tuple(kept)) if len(kept) > 1 else mul(*kept)
        case Term("div", (top, bottom)) if (
            "unit" in ops_in(bottom) and without_units(bottom) == ONE
        ):
            return without_units(top)
    return map_args(term, without_units)


def _canonical(name: str) -> str:
    unit = unit_named(name)
    return unit.name if unit else name.removesuffix("s")


def _dimension_of(name: str) -> Dimension:
    unit = unit_named(name)
    return unit.dimension if unit else {}


def _in_base_units(term: Term) -> Term:
    def size(part: Term) -> Term:
        unit = unit_named(part.name) if part.op == "unit" else None
        return num(unit.size) if unit else part

    return rewrite(term, size)


def _converted(goal: Equal) -> Equal:
    """Both sides as plain numbers. A printed result keeps its digits, so that it can be rounded."""
    left, result = _in_base_units(goal.left), as_numeral(without_units(goal.right))
    if result is None:
        return replace(goal, left=left, right=_in_base_units(goal.right))
    one = _in_base_units(substitute(goal.right, {result.digits: ONE}))
    return replace(goal, left=div(mul(left, result.with_digits(ONE)), one), right=result.term)


def _has_ratio(goal: Equal, factors: list[float], within: float) -> bool:
    """Whether one side is roughly the other times one of the factors."""
    ratio = constant(div(goal.left, goal.right))
    return ratio is not None and any(abs(inexact(ratio) / each - 1) < within for each in factors)


def _alike(sides: tuple[Term, Term], of_unit: Callable[[str], Dimension]) -> bool:
    left, right = (_dimension(side, of_unit) for side in sides)
    return left is not None and left == right


def _dimension(term: Term, of_unit: Callable[[str], Dimension]) -> Dimension | None:
    """The powers of the units in a term, or None if it adds unlike quantities."""
    if term.op == "unit":
        return of_unit(term.name)
    parts = [_dimension(part, of_unit) for part in term.args]
    known = [part for part in parts if part is not None]
    if len(known) < len(parts):
        return None
    if not any(known):
        return {}
    weights: list[Fraction | int]
    if term.op in ("mul", "div"):
        weights = [1] * len(known) if term.op == "mul" else [1, -1]
    elif term.op == "pow" and (exponent := exact(term.args[1])) is not None:
        weights = [exponent, 0]
    elif (term.op, term.name) == ("fn", "sqrt"):
        weights = [Fraction(1, 2)]
    elif term.op in ("add", "neg", "pm", "tuple", "vector") or term.name == "abs":
        return known[0] if all(part == known[0] for part in known) else None
    else:
        return None
    powers: Counter[str] = Counter()
    for part, weight in zip(known, weights, strict=True):
        powers.update({base: power * weight for base, power in part.items()})
    return {base: Fraction(power) for base, power in powers.items() if power}
