"""Phrases that say how a number is meant: its unit, its accuracy and its kind of arithmetic."""

from ptxcheck.prose.cue import Cue

_UNITS = (
    "cents|dollars|seconds|minutes|hours|days|weeks|months|years|inches|feet|yards|miles"
    "|(?:milli|centi|kilo)?(?:meters|metres|grams|liters|litres)"
)

CUES = (
    # Just after a formula: a word that belongs to its last number.
    Cue("trailing-percent", r"^ ?(?:%|percent|per cent)"),
    Cue("trailing-degrees", r"^ ?(?:°|degrees?\b)"),
    Cue("trailing-scale", r"^ ?(?P<scale>thousand|million|billion|trillion)"),
    Cue("trailing-unit", rf"^ ?(?P<unit>{_UNITS})\b"),
    Cue("remainder", r"^,? (?:with (?:an? )?)?(?:remainder|rem\b|(?-i:R) |\S+ left over)"),
    Cue("estimating", r"\b(?:estimat|approximat(?!ely)|rough|close to|order of magnitude)"),
    Cue("estimating", r"\b(?:lineariz|tangent line|taylor|maclaurin|euler|newton|graph|figure)"),
    Cue("estimating-method", r"\b(?:estimat|riemann sum|midpoint|trapezoid|simpson|partial sum)"),
    Cue(
        "rounding-coarsely",
        r"\b(?:round(?:ed|ing|s)? (?:it )?(?:up|down)|nearest (?:ten|hundred|thousand|million)"
        r"|significant (?:figure|digit)s?|integer (?:division|part)|greatest integer)\b",
    ),
    # Numerals and operations do not have their usual meaning.
    Cue("other-arithmetic", r"\b(?:binary|octal|hexadecimal|in base|base[- ]\w+ (?:notation|num))"),
    Cue(
        "other-arithmetic", r"\b(?:modul(?:o|ar)|mod (?:\d|¤)|clock arithmetic|on a clock|boolean)"
    ),
    Cue("other-arithmetic", r"\b(?:finite field|tropical|redefin\w+ (?:addition|multiplication))"),
    Cue(
        "other-arithmetic",
        r"\b(?:defin\w+ (?:vector |a new )?(?:addition|scalar multiplication)|concatenat"
        r"|(?:in|disjoint|product of) cycles|multichoose|multisets?\b)",
    ),
    Cue("convolution", r"\bconvol"),
    Cue("other-coordinates", r"\b(?:polar|cylindrical|spherical|homogeneous coordinates)\b"),
    Cue(
        "other-arithmetic",
        r"\b(?:abelian|subgroup|identity element|commutator|quaternion|coset|transpositions?"
        r"|(?:cyclic|symmetric|dihedral) group|cycle notation|permutation (?:product|group)"
        r"|(?:legendre|jacobi) symbol)",
    ),
)
