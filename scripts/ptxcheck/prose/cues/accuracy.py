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
    Cue("trailing-percent", r"^ ?¢"),
    Cue("trailing-sign", r"^ ?(?:\w+ )?(?:decrease|drop|loss|decline|below|lower|less)\b"),
    Cue(
        "remainder", r"^,? (?:with (?:an? )?)?(?:remainder|rem\b|(?-i:R) |\S+ left over|o['’]clock)"
    ),
    # Anywhere in a problem: some of its numbers count thousands or the like.
    Cue("counting-in", rf"\b{_SCALE}s\b"),
    Cue("estimating", r"\b(?:estimat|approximat(?!ely)|rough|close to|order of magnitude)"),
    Cue("estimating", r"\b(?:lineariz|tangent line|differentials)"),
    Cue("by-eye", r"\b(?:graph|figure)"),
    Cue("estimating", r"\b(?:taylor|maclaurin|euler|newton|stirling)"),
    Cue("estimating-method", r"\b(?:estimat|riemann sum|midpoint|trapezoid|simpson|partial sum)"),
    # In a sentence: how a plain `log`, or an angle with no degree sign, is meant.
    # A quantity, by its name or its usual letter.
    Cue("squared-measure", r"\b(?:area|accelerat|pressure|stress|(?-i:[AS])(?:_|$))"),
    Cue("cubed-measure", r"\b(?:volume|capacit|densit|first moment|(?-i:[VQ])(?:_|$))"),
    Cue("second-moment", r"\b(?:inertia|second moment|(?-i:[IJ])(?:_|$|\}))"),
    Cue("log-base", r"\bbase {base:math}"),
    Cue("log-base-e", r"\bnatural log|\blog(?:arithm)?s (?:\w+ ){0,3}are natural"),
    Cue("log-base-10", r"\bcommon log|\bbase[ -](?:10|ten)\b"),
    Cue("log-base-2", r"\bbinary log|\bbase[ -](?:2|two)\b"),
    Cue(
        "all-logarithms",
        r"\blog(?:arithm)?s (?:here |below )?(?:are|will be) (?:natural|common|taken|to|base)",
    ),
    Cue("defining-log", r"¤ (?:always )?(?:is|denotes?|means?|stands? for|for) (?:the|to|base)\b"),
    Cue("defining-log", r"\b(?:using|with|in) (?:natural|common|base[ -]\w+) log(?:arithm)?s\b"),
    Cue("ruling-out", r"\b(?:never|not|rather than) (?:in |to )?(?:degrees|radians|base \w+)"),
    Cue("ruling-out", r"\b(?:degrees|radians) are (?:never|not) used"),
    Cue("others-do", r"\b(?:some|many|most|other|often|sometimes|but|whereas|while|not)\b"),
    Cue(
        "working-in-radians",
        r"\b(?:work\w*|angles?|arguments?|measured|everything)\b[\w ]{0,20} in radians",
    ),
    Cue("working-in-radians", r"(?:^|\balways )in radians|\bradian mode"),
    Cue(
        "working-in-degrees",
        r"\bin degrees|\bdegree mode|\b(?:angle|inclin|elevat)\w* [\w ¤]{0,20}degrees",
    ),
    Cue("all-angles", r"\b(?:all angles|throughout|always|in this (?:book|chapter|section))"),
    Cue("degrees", r"\bdegree"),
    Cue("radians", r"\bradian"),
    Cue("rounding-to-whole", r"\bnearest (?!tenth|hundredth|thousandth|ten-|\d|¤|cent)"),
    Cue(
        "rounding-coarsely",
        r"\b(?:round(?:ed|ing|s)? (?:it )?(?:up|down)|nearest (?:ten|hundred|thousand|million)"
        r"|significant (?:figure|digit)s?|integer (?:division|part)|greatest integer)\b",
    ),
)
