"""Common units of measure and number words."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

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


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    size: Fraction
    dimension: Dimension


def unit_named(name: str) -> Unit | None:
    name = name.strip().removesuffix(".")
    singular = name.removesuffix("s") if len(name) > 2 else name
    return _units().get(name) or _units().get(singular)


def units_like(unit: Unit) -> list[Unit]:
    return [other for other in _units().values() if other.dimension == unit.dimension]


@cache
def _units() -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for powers, rows in _TABLE.items():
        bases = {each.rstrip("-123"): each for each in powers.split()}
        dimension = {base: Fraction(each.removeprefix(base)) for base, each in bases.items()}
        for size, *names in map(str.split, rows.split(";")):
            units |= dict.fromkeys(names, Unit(names[0], Fraction(size), dimension))
    return units
