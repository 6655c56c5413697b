"""Tasks about points and straight lines in the plane."""

from ptxcheck.prose.cue import Cue

_ASK = r"\b(?:find|what is|determine|compute|calculate|give|write|state)\b[^.]*"
_IS = r"(?: of (?:the|this) line)?(?: is| of|:)(?: (?:therefore|thus|then))?"

CUES = (
    Cue("about-a-line", r"\b(?:lines?|linear function|slope)\b"),
    Cue(
        "beyond-a-line",
        r"\b(?:tangent|normal|secant|bisect\w*|reflect\w*|shift\w*|inverse|vector|parametr\w+|polar"
        r"|integral|regression|fit|parabola|circle|curve|triangle|another|second|other|lines|each"
        r" of|horizontal line|vertical line|region|steeper|twice|whether)\b",
    ),
    Cue("through-points", r"\b(?:through|pass(?:es|ing)|contain\w*|join\w*|between|intercept)\b"),
    Cue("parallel-to", r"\bparallel to\b"),
    Cue("perpendicular-to", r"\bperpendicular to\b"),
    Cue(
        "slope-is",
        rf"\bslope(?:{_IS})? {{value:number}}(?:[.,;]|$| (?:and|that|which|through|passing) )",
    ),
    Cue("asks-slope", rf"{_ASK}\bslope\b(?![- ]intercept| form| ¤| of ¤)"),
    Cue("asks-equation", rf"{_ASK}\b(?:equations?|form)\b|\bfind the line\b"),
    Cue(
        "asks-distance",
        rf"{_ASK}\bdistance (?:between|from) (?:the )?(?:\w+ ){{0,3}}(?:¤|points)"
        r"(?: (?:and|to) (?:the point )?¤| ¤ and ¤| below)?(?:[.,:?]|$| and (?!¤))",
    ),
    Cue("asks-midpoint", rf"{_ASK}\bmidpoint\b"),
)
