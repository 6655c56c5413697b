"""Phrases that say what a letter stands for."""

from ptxcheck.prose.cue import Cue

_SIGN = r"(?P<sign>positive|negative|non-?negative)"
_WHOLE = r"(?:integers?|whole numbers?|natural numbers?|counting numbers?)"
_ARE = r"(?:is|are|be|denotes?|represents?)"
_ANY = (
    r"(?:(?:an?|any|all|two|three|both|arbitrary|real|square|invertible|non-?singular|non-?zero|¤)"
    r"(?:,| and)? )*"
)
_MATRICES = r"(?:matri(?:x|ces)|(?:linear )?operators?|linear (?:maps?|transformations?))"

CUES = (
    Cue("signed", rf"{{names:maths}} {_ARE} (?:an? |any |both |all )?{_SIGN}"),
    Cue("signed", rf"\b{_SIGN} (?:real )?(?:\w+ )?(?:of )?{{names:maths}}"),
    Cue(
        "all-signed",
        rf"\b(?:letters|variables|quantities)\b[^.¤]*? {_ARE} (?:only |all )?{_SIGN}",
    ),
    Cue("whole", rf"{{names:maths}} {_ARE} (?:an? |any )?(?:[\w-]+ )?{_WHOLE}"),
    Cue("whole", rf"\b{_WHOLE} {{names:maths}}"),
    Cue(
        "in-a-range",
        r"{names:maths} (?:is |lies |be |are )?(?:(?:between|in(?: the interval)?) "
        r"(?P<ends>(?<=between )¤ and ¤|¤)|in quadrant (?P<roman>i{1,3}|iv)\b"
        r"|in the (?P<ordinal>first|second|third|fourth) quadrant)",
    ),
    Cue("on-interval", r"\b(?:on|over|in|throughout) (?:the (?:\w+ )?interval )?{interval:math}"),
    # Just before a formula for a function: it may have other formulas elsewhere.
    Cue("on-one-stretch", r"\bon (?:the interval )?¤,(?! we have| let)[^.;]*$"),
    Cue("in-one-case", r"\b(?:on|for|when|if) (?:the interval )?¤,(?! let)[^.;¤]*$"),
    # Just before a formula: its new letters are whatever makes it true, or it is only a guess.
    Cue("unsettled", r"\bthere (?:exists?|is|are)\b[^.;]* such that $"),
    Cue("unsettled", r"\b(?:guess|conjecture|suspect)(?:e?s|e?d)?(?: is| was)?(?: that)? $"),
    # The letter is introduced afresh, with no formula.
    Cue(
        "introducing", r"\b(?:let|suppose(?: that)?|assume(?: that)?) {names:maths} (?:be|is|are) "
    ),
    Cue(
        "introducing",
        r"\b(?:an?|any|some|another|every|new) (?:[\w-]+ ){0,2}functions? {names:maths}",
    ),
    # The letters are any matrices, vectors or numbers, with no property but a size or an inverse.
    Cue(
        "any-matrix",
        rf"{{names:maths}} (?:{_ARE} |(?=an? )){_ANY}{_MATRICES}",
    ),
    Cue("square-matrix", rf"{{names:math}} {_ARE} {_ANY}{{size:math}} matrix"),
    Cue("square-matrix", r"{size:math} matrix {names:math}"),
    Cue(
        "any-matrix",
        rf"\b(?:for|given|of) {_ANY}{_MATRICES},? {{names:maths}}(?! (?:that|with|such))",
    ),
    Cue(
        "any-vector",
        rf"{{names:maths}} {_ARE} {_ANY}vectors?(?! (?:that|which|with|such|space|field))",
    ),
    Cue("any-vector", r"\bvectors?,? {names:maths}"),
    Cue("any-complex", r"\bcomplex(?: numbers?)?,? {names:maths}"),
    Cue("any-complex", rf"{{names:maths}} {_ARE} {_ANY}complex(?: numbers?)?[.,]"),
    Cue("any-scalar", rf"{{names:maths}} {_ARE} {_ANY}(?:positive )?(?:real )?numbers?[.,]"),
    Cue("abbreviating", r"\b(?:write|writing|use|using|let) {names:maths} (?:stand )?for\b"),
    Cue("abbreviating", r"{names:maths} (?:stand|are short) for\b"),
    Cue("special", r"{names:maths} commute"),
    Cue("special", rf"{{names:maths}} {_ARE} {_ANY}{_MATRICES} (?:that|which|with|such|whose)"),
    Cue("function", r"\bfunctions?,? {names:maths}"),
    Cue("function", r"{names:maths} (?:is|are|be) (?:an? |the )?(?:[\w-]+ ){0,2}functions?\b"),
    # The letter obeys some law that the text does not write as a formula.
    Cue(
        "special",
        r"\b(?:odd|even|prime|idempotent|nilpotent|root)"
        r"(?: (?:integer|number|value)s?(?: of)?)? {names:maths}",
    ),
    Cue(
        "special",
        rf"{{names:maths}} (?:{_ARE}|an?|the) (?:an? |the |any )?(?:[\w-]+ ){{0,2}}"
        r"(?:odd|even|idempotent|nilpotent|orthogonal|orthonormal|perpendicular|unit vectors?"
        r"|roots?|zeros? of)\b",
    ),
    Cue("special", r"{names:maths} ?(?:odd|even)\b(?! \w)"),
    Cue("special", r"{names:maths} (?:has|have|(?:is|be) (?:an element )?of) order\b"),
    # The letters of the sentence are confined to a curve, renamed, or so small that terms go.
    Cue(
        "confined",
        r"\b(?:on|along) (?:the|this|that|a) (?:[\w-]+ )?(?:circle|sphere|ellipse|curve|parabola"
        r"|surface|boundary|edge|cylinder|cone|constraint)\b",
    ),
    Cue(
        "confined",
        r"\b(?:neglect|negligible|to (?:first|second|leading|lowest) order|infinitesimal"
        r"|(?:ignor|discard|dropp)\w+ [\w -]*terms?\b)",
    ),
    Cue("confined", r"\b(?:unit circle|golden (?:ratio|mean)|renaming|absorbing)\b"),
    # In a theorem, anything that is said of a letter but the kind of number that it is.
    Cue(
        "described",
        rf"{{names:maths}} {_ARE} (?:an? |the |any |both |all )?"
        rf"(?!(?:an?|the|any|both|all|real|constants?|numbers?|{_WHOLE}|positive|non-?\w+)\b)\w",
    ),
    # The function that the sentence gives a formula has other values somewhere.
    Cue("extended", r"\b(?:periodically|with period|otherwise|elsewhere|every other interval)"),
    Cue("integrating-by-parts", r"\bby parts\b"),
    Cue("in-pieces", r"¤ (?:for|if|when|on) ¤,? (?:and|but|while|with) (?:by )?¤"),
)
