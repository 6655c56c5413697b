"""Phrases that say how a number is meant: its unit and its accuracy."""

from ptxcheck.prose.cue import Cue

_UNITS = (
    "inch(?:es)?|feet|foot|(?:cent|dollar|second|minute|hour|day|week|month|year|yard|mile"
    "|(?:milli|centi|kilo)?(?:meter|metre|gram|liter|litre))s?"
)
_SCALE = "(?P<scale>thousand|million|billion|trillion)"

CUES = (
    # Just after a formula: a word that belongs to its last number.
    Cue("trailing-percent", r"^ ?(?:%|percent|per cent)"),
    Cue("trailing-degrees", r"^ ?(?:°|degrees?\b)"),
    Cue("trailing-scale", rf"^ ?{_SCALE}"),
    Cue("trailing-unit", rf"^ ?(?P<unit>{_UNITS})\b"),
    Cue("trailing-unit", r"^ ?(?P<unit>(?-i:[kMGcmμn](?:Hz|Pa|[JNWAVLgms])))\b"),
    Cue("trailing-sign", r"^ ?(?:\w+ )?(?:decrease|drop|loss|decline|below|lower|less)\b"),
    Cue(
        "remainder", r"^,? (?:with (?:an? )?)?(?:remainder|rem\b|(?-i:R) |\S+ left over|o['’]clock)"
    ),
    # Anywhere in a problem: some of its numbers count thousands or the like.
    Cue("counting-in", rf"\b{_SCALE}s\b"),
    Cue("estimating", r"\b(?:estimat|approximat(?!ely)|rough|close to|order of magnitude)"),
    Cue("estimating", r"\b(?:lineariz|tangent line|differentials|graph|figure)"),
    Cue("estimating", r"\b(?:taylor|maclaurin|euler|newton|stirling)"),
    Cue("estimating-method", r"\b(?:estimat|riemann sum|midpoint|trapezoid|simpson|partial sum)"),
    Cue("rounding-to-whole", r"\bnearest (?!tenth|hundredth|thousandth|ten-|\d|¤|cent)"),
    Cue(
        "rounding-coarsely",
        r"\b(?:round(?:ed|ing|s)? (?:it )?(?:up|down)|nearest (?:ten|hundred|thousand|million)"
        r"|significant (?:figure|digit)s?|integer (?:division|part)|greatest integer)\b",
    ),
)
