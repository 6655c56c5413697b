"""Units of time, as the prose names them."""

from fractions import Fraction

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_MONTHS = {"month": 1, "year": 12}
_SYNONYMS = {"sec": "second", "min": "minute", "hr": "hour", "dai": "day", "annual": "year"}


def unit_named(word: str) -> str:
    return _SYNONYMS.get(stem := word.removesuffix("ly"), stem)


def unit_ratio(unit: str, other: str) -> Fraction | None:
    """How many of the other make one of this unit, if that is fixed."""
    scales = (each for each in (_SECONDS, _MONTHS, {unit: 1}) if unit in each and other in each)
    return next((Fraction(each[unit], each[other]) for each in scales), None)
