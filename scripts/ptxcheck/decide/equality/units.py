"""Equalities between quantities with units."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.numerals import as_numeral
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import inexact
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import refuted, undecided
from ptxcheck.model.goal import Equal, Outcome, Witness
from ptxcheck.model.term import ONE, Term, div, mul, num
from ptxcheck.model.trees import map_args, ops_in, rewrite, substitute, subterms

Dimension = dict[str, Fraction]

# The base units' powers, and under them each unit's size and its names. Plurals are implied.
# Units of more than one size, such as the ton and the fluid ounce, are left out.
_TABLE = {
    "": """12 dozen; 100 hundred; 1e3 thousand; 1e6 million; 1e9 billion; 1e12 trillion;
        1/2 half halves; 1/3 third; 1/4 fourth; 1/5 fifth; 1/6 sixth; 1/8 eighth; 1/10 tenth""",
    "m1": """1 m meter metre; 1e3 km kilometer kilometre; 0.1 dm decimeter; 1e-9 nm nanometer;
        0.01 cm centimeter centimetre; 1e-3 mm millimeter millimetre; 0.0254 in inch inches;
        0.3048 ft foot feet; 0.9144 yd yard; 1609.344 mi mile""",
    "m2": "1e4 ha hectare; 4046.8564224 acre",
    "m3": """1e-3 L liter litre; 1e-6 mL ml cc milliliter millilitre; 0.003785411784 gal gallon;
        0.000946352946 qt quart; 0.000473176473 pt pint; 0.0002365882365 cup""",
    "s1": """1 s sec second; 1e-3 ms millisecond; 60 min minute; 3600 h hr hour; 86400 day;
        604800 wk week; 2628000 mo month; 31536000 yr year""",
    "kg1": """1 kg kilogram; 1e-3 g gram; 1e-6 mg milligram; 0.45359237 lb pound;
        0.028349523125 oz ounce""",
    "m1 s-1": "0.44704 mph; 5/18 kph",
    "kg1 m1 s-2": "1 N newton; 1e3 kN",
    "kg1 m2 s-2": "1 J joule; 1e3 kJ; 3.6e6 kWh",
    "kg1 m2 s-3": "1 W watt; 1e3 kW kilowatt",
    "kg1 m-1 s-2": "1 Pa pascal; 1e3 kPa",
    "s-1": "1 Hz; 1e3 kHz; 1e6 MHz",
    "A1": "1 A ampere; 1e-3 mA",
    "kg1 m2 s-3 A-1": "1 V volt; 1e3 kV; 1e-3 mV",
    "kg1 m2 s-3 A-2": "1 Ω ohm; 1e3 kΩ",
    "dollar1": "1 $ dollar; 0.01 ¢ cent",
}
# Everyday conversions, such as 1.6 km to the mile or 30 days to the month, are this rough.
_ROUGHNESS = 0.03
# A result with three digits is this close.
_ROUNDING = 0.005
_USUAL_FACTORS = (12, 24, 60, 3600, 5280, 5280 / 3600, 3.6, 180 / math.pi, 2 * math.pi)


class Unit(NamedTuple):
    name: str
    size: Fraction
    dimension: Dimension


def unit_named(name: str) -> Unit | None:
    name = name.strip().removesuffix(".")
    singular = name.removesuffix("s") if len(name) > 2 else name
    return _units().get(name) or _units().get(singular)


@cache
def _units() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for powers, rows in _TABLE.items():
        bases = {each.rstrip("-123"): each for each in powers.split()}
        dimension = {base: Fraction(each.removeprefix(base)) for base, each in bases.items()}
        for size, *names in map(str.split, rows.split(";")):
            units |= dict.fromkeys(names, Unit(names[0], Fraction(size), dimension))
    return units


def compare_quantities(goal: Equal, proceed: Proceed) -> Outcome | None:
    sides = (goal.left, goal.right)
    if not any("unit" in ops_in(side) for side in sides):
        return None
    names = {part.name for side in sides for part in subterms(side) if part.op == "unit"}
    # The word of `3\,\text{cost}` is no unit where it also stands by itself.
    words = (part for side in sides for part in subterms(side) if part.op == "word")
    if named := {Term("unit", (), word.name): word for word in words if word.name in names}:
        left, right = (substitute(side, named) for side in sides)
        goal = replace(goal, left=left, right=right)
        return compare_quantities(goal, proceed) or proceed(goal)
    bare = replace(goal, left=without_units(goal.left), right=without_units(goal.right))
    if _alike(sides, lambda name: {_canonical(name): Fraction(1)}):
        return proceed(bare)
    on_both_sides = all("unit" in ops_in(side) for side in sides)
    known = {name: unit for name in names if (unit := unit_named(name))}
    if len(known) == len(names):
        converted = _converted(goal)
        outcome = proceed(converted)
        is_sound = on_both_sides and _alike(sides, lambda name: known[name].dimension)
        if on_both_sides and not is_sound:
            # The numbers may agree, but a length is no area.
            return _unit_slip(goal, known, proceed(bare)) or undecided("units")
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


def _unit_slip(goal: Equal, known: dict[str, Unit], bare: Outcome) -> Outcome | None:
    """The numbers agree, and no rate that has lost its unit can account for the change of kind."""
    sides = goal.left, goal.right
    old, new = ({part.name for part in subterms(side) if part.op == "unit"} for side in sides)
    if not bare.holds or len(old) != 1 or len(new) != 1:
        return None
    terms = goal.left.args if goal.left.op == "add" else ()
    only_adds = terms and all(as_numeral(without_units(each)) for each in terms)
    is_unrelated = not known[min(old)].dimension.keys() & known[min(new)].dimension.keys()
    is_copied = is_unrelated and not as_numeral(without_units(goal.right))
    measures = all(_dimension(side, lambda name: known[name].dimension) for side in sides)
    witness = Witness(sentence="the numbers agree, but the units measure different things")
    return refuted(witness) if measures and (only_adds or is_copied) else None


def _like_pairs(names: set[str]) -> list[tuple[Unit, Unit]]:
    """The pairs of units that measure one thing, as feet and inches do."""
    units = [unit for name in sorted(set(map(_canonical, names))) if (unit := unit_named(name))]
    return [(a, b) for a, b in combinations(units, 2) if a.dimension == b.dimension]


def _converts_roughly(names: set[str]) -> bool:
    """Whether some conversion is not a whole number that everyone agrees on."""
    if all(unit and unit.size == 1 for unit in map(unit_named, names)):
        return False
    pairs = _like_pairs(names)
    ratios = (max(a.size / b.size, b.size / a.size) for a, b in pairs)
    has_years = any(unit.name == "yr" for pair in pairs for unit in pair)
    paired = {unit.name for pair in pairs for unit in pair}
    return has_years or len(paired) < len(set(map(_canonical, names))) or any(r % 1 for r in ratios)


def _conversions(names: set[str]) -> list[float]:
    """The factors that could stand between a number in these units and the same in others."""
    factors = [*_USUAL_FACTORS]
    for unit in filter(None, map(unit_named, sorted(names))):
        alike = (other for other in _units().values() if other.dimension == unit.dimension)
        factors += [float(other.size / unit.size) for other in alike]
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
