"""Phrases that say whether the author asserts a formula."""

from ptxcheck.prose.cue import Cue

_DOES_MATHEMATICS = (
    "simplified|solved|wrote|writes|claim(?:s|ed)|says|said|thinks|thought|got|tried|argue[sd]"
    "|reason(?:s|ed)|hands? in|handed in|believes|insists"
)

CUES = (
    # Anywhere in a problem or paragraph: some of its mathematics may be false on purpose.
    Cue("on-show", r"\b(?:mistakes?|mistaken(?:ly)?|wrong(?:ly)?|incorrect(?:ly)?|erroneous)"),
    Cue("on-show", r"\b(?:astray|flaw(?:s|ed)?|fallac|bogus|faulty|invalid|misconception|paradox)"),
    Cue("on-show", r"\b(?:find|spot|identify|locate|correct|explain) (?:the|any|each) errors?\b"),
    Cue("on-show", r"\b(?:common|ma[dk]es? an?|what|which|algebraic|arithmetic) errors?\b"),
    Cue("on-show", r"\b(?:tempt(?:ed|ing)|naive(?:ly)?|nonsensical|(?:might|may|could) (?:guess|think|expect)|(?:not|n't) (?:correct|valid|right)\b)"),
    Cue("on-show", r"\b(?:a|one|another|your|the) (?:classmate|friend|student|pupil)(?:'s|’s)\b"),
    Cue("on-show", rf"\b(?:classmate|friend|student|pupil|someone) (?:{_DOES_MATHEMATICS})\b"),
    Cue(
        "on-show",
        r"\b(?!We|It|This|That|You|Theorem|Rule|Test|Law|Property|Definition)"
        rf"(?-i:[A-Z][a-z]+) (?:{_DOES_MATHEMATICS})\b(?! that)",
    ),
    # In a problem's wording: the reader is to judge its formulas.
    Cue("to-judge", r"\b(?:true|false|truth|t/f|disprove|counterexample|agree|disagree)\b"),
    Cue("to-judge", r"\b(?:correct(?:ly)?|properly|valid|whether|decide|which of|circle it)\b"),
    Cue("verdict-reply", r"^(?:(?:this|it|the statement) is )?(?:true|false|t|f|yes|no)\b(?! \w)"),
    # Just before a formula: it is supposed, required or asked about, and may not hold.
    Cue("supposing", r"\b(?:if|whether|unless|would|could|might|were|pretend)\b[^,;:]*$"),
    Cue("supposing", r"\b(?:suppos\w+|assum\w+|impl(?:y|ies) that)\b[^,;:]*$"),
    Cue("supposing", r"\b(?:not|never|cannot|n't) (?:\w+ ){0,4}$"),
    Cue(
        "requiring",
        r"\b(?:when(?:ever)?|where|such that|so that|for which|at which|until|provided|iff"
        r"|solv\w+|set(?:ting|s)?|equat\w+|satisf\w+|requir\w+|wants?|needs?|must|condition"
        r"|constraint|curves?|lines?|graphs?|inequality|solutions?|roots?|zeros?)\b[^,;]*$",
    ),
    Cue("letting", r"\b(?:let(?:ting)?|put(?:ting)?|defin\w+|denot\w+|write|take|choose)\b[^;:]*$"),
    # In the sentence of a formula or the next: the author turns the formula down.
    Cue("rejecting", r"(?:\bnot|n['’]t) (?:be )?(?:true|correct|right|the case)\b"),
    Cue("rejecting", r"\b(?:false|untrue|absurd|nonsens|impossible|contradict)"),
    Cue("rejecting", r"(?:\bnot|n['’]t) make (?:\w+ )?sense\b|\bmakes? no sense\b"),
    Cue("rejecting", r"\b(?:extraneous|no (?:real )?solutions?|not a solution|never|clearly not)"),
    Cue(
        "rejecting", r"\b(?:(?:does|do|is|are|can) ?(?:not|n't) (?:hold|check|work|equal|satisfy))"
    ),
    # Anywhere in a problem or paragraph: its lone equations are probably to be solved.
    Cue(
        "about-equations",
        r"\b(?:solv\w+|solutions?|equations?|intersect\w*|satisf\w+|roots?|zeros?|meets?|cross\w*"
        r"|equal|same|when|where|if|curves?|constraint|values? of|unknowns?|critical|constants?)\b",
    ),
    # In the sentence of a lone equation, or the one that introduces it: it holds for all values.
    Cue(
        "about-identities",
        r"\b(?:identit(?:y|ies)|for (?:all|every|any)|simplif\w+|expand\w*|expansion|factor\w*"
        r"|rewrit\w+|multipl\w+ out|distribut(?:e|ing)|shows that|rules?|laws?|note that)\b",
    ),
    Cue(
        "other-arithmetic",
        r"\b(?:binary|octal|hexadecimal|in base|base[- ](?:two|\d+) (?:notation|numerals?)"
        r"|modul(?:o|ar)|mod (?:\d|¤)|clock arithmetic|boolean|finite field)",
    ),
    # Just after a formula: a word that belongs to its last number.
    Cue("trailing-percent", r"^ ?(?:%|percent|per cent)"),
    Cue("trailing-degrees", r"^ ?(?:°|degrees?\b)"),
    Cue("trailing-scale", r"^ ?(?P<scale>thousand|million|billion|trillion)"),
    Cue("estimating-method", r"\b(?:estimat|riemann sum|midpoint|trapezoid|simpson|partial sum)"),
    Cue("estimating", r"\b(?:estimat|approximat|rough|about|nearly|close to|order of magnitude)"),
)
