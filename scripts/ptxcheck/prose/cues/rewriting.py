"""Tasks that ask for the same value in another form."""

from ptxcheck.prose.cue import Cue

_VERBS = (
    "simplify|expand|factor|factori[sz]e|multiply(?: out)?|add|subtract|divide|evaluate|compute"
    "|calculate|re-?write|combine|reduce|rationali[sz]e|distribute|work out|express"
)
_FILLER = (
    "the|each|this|these|following|given|below|expressions?|polynomials?|fractions?|radicals?"
    "|products?|quotients?|sums?|differences?|numbers?|binomials?|trinomials?|rational|complex"
    "|denominators?|like|terms|in|of|and|then|completely|fully|exactly|by hand|value|exact"
    f"|definite|indefinite|improper|integrals?|limits?|if possible|{_VERBS}"
)
_FORM = (
    r"completely|fully|exactly|by hand|if possible|without (?:using )?a calculator"
    r"|(?:as|in|into) (?:an? |one |its )?(?:single |simplest |lowest |closed |simplified )"
    r"(?:fraction|form|terms|logarithm|power|radical)"
)
_LEAD = r"^(?:(?:now|next|first|please|finally),? |use [\w' -]+ to )?"

CUES = (
    Cue(
        "rewrite-this",
        rf"{_LEAD}(?:{_VERBS}|find|determine|what is)(?: (?:{_FILLER}))*:? {{subject:math}}"
        rf"(?:,? (?:{_FORM}))?(?:,? (?:by |using )[\w' -]+)?[.?]?$",
    ),
    Cue("rewrite-this", rf"\bwrite {{subject:math}} (?:{_FORM})[.]?$"),
    # An instruction for formulas that follow, each by itself.
    Cue("rewrite-each", rf"{_LEAD}(?:{_VERBS})(?:,? (?:{_FILLER}))*(?:,? (?:{_FORM}))?[.:]?$"),
    # Words that may stand around a bare answer without changing it.
    Cue(
        "bare-answer",
        r"^(?:(?:the )?(?:answer|result|value|sum|product|limit|integral) is |we get |it is )?"
        r"{answer:math}\.?$",
    ),
)
