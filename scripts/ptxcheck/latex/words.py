"""What the words in a formula are: units, names, or the connectives between statements."""

from __future__ import annotations

import re

# Units that are nothing else, so that they are known wherever they stand.
UNITS = frozenset(
    """mm cm km nm ft yd mi inch inches foot feet yard yards mile miles meter meters metre metres
    centimeter centimeters kilometer kilometers millimeter millimeters mg kg lb lbs oz gram grams
    kilogram kilograms pound pounds ounce ounces ton tons slug slugs ms sec secs min mins hr hrs
    yr yrs wk second seconds minute minutes hour hours day days week weeks month months year years
    mL ml dL cc gal qt tsp tbsp cup cups liter liters litre litres gallon gallons mph kph mpg rpm
    Hz kHz kW kWh kJ Pa kPa psi atm mol cal kcal rad radian radians deg degree degrees acre acres
    newton newtons joule joules watt watts volt volts dollar dollars cent cents percent
    hundred thousand million billion trillion unit units sq""".split()
)
# Units only after a value, since they are also letters or words.
SHORT_UNITS = frozenset("m s h g L l N J W V A K F C Ω in".split())

# Words that part one statement from the next.
CONNECTIVES = frozenset(
    """and or but if iff when whenever where while whereas for so then thus hence therefore since
    because with as at on in by to from is are was be has have gives give yields implies means
    let that which such unless provided given otherwise else using use we it also now i.e. e.g.
    becomes get so, thus, versus vs. not only either both all each every any some until""".split()
)
# Of those, the ones that leave a noun phrase open: "slope at", "distance from".
PREPOSITIONS = frozenset("at on in by to from with for".split())
# Words that make one quantity of what stands on either side: "20% of 50".
OPERATOR_WORDS = frozenset(
    """of times plus minus per over divided multiplied out than choose mod modulo squared cubed
    between under above below""".split()
)
# Comments on a value, which are not its unit.
_COMMENTS = frozenset(
    """true false wrong incorrect correct right no yes ok even odd prime undefined exists
    converges diverges always never too again etc exactly approximately constant real positive
    negative increasing decreasing impossible contradiction check done why respectively""".split()
)
# Connectives after which the working goes on, as opposed to a remark about it.
_MAIN_LINE = frozenset("and or so then thus hence therefore when implies but gives iff".split())

_PLAIN_UNIT = re.compile(r"[^\W\d_]+\.?(?:[ /·-]+[^\W\d_]+\.?)*")


def words_of(text: str) -> list[str]:
    return text.lower().split()


def is_known_unit(text: str, after_value: bool) -> bool:
    first = re.split(r"[ /·.-]", text.strip(), maxsplit=1)[0]
    return first in UNITS or (after_value and first in SHORT_UNITS)


def may_be_unit(text: str) -> bool:
    """Whether words that follow a value can be its unit: "ft/s", "red cars", "feet per second"."""
    text = text.strip().rstrip(".,;")
    if text in ("in", "in/s", "in/sec", "in/min", "sq in"):
        return True
    words = [word.rstrip(".") for word in words_of(text)]
    if not _PLAIN_UNIT.fullmatch(text) or (len(words) > 2 and "per" not in words):
        return False
    return not any(
        word in CONNECTIVES or word in _COMMENTS or (word in OPERATOR_WORDS and word != "per")
        for word in words
    )


def is_main_line(text: str) -> bool:
    words = [word.strip(",.:;") for word in words_of(text)]
    return 0 < len(words) <= 2 and words[0] in _MAIN_LINE
