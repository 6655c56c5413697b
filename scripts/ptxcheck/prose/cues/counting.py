"""Phrases about counting, and about sequences given by a recurrence or a formula."""

from ptxcheck.prose.cue import Cue

_FIRST_TERMS = r"first (?:few|several|{:number}) terms(?: of (?:the|this) sequence)?"
_FORMULA = r"(?:closed|explicit)[- ](?:form|formula)"
_GENERATING = r"(?<!exponential )(?P<generating>generating function)"

CUES = (
    Cue(
        "about-counting",
        r"\b(?:permutations?|(?<!linear )combinations|how many ways|number of ways"
        r"|binomial coefficients?|combinatori)",
    ),
    Cue(
        "another-sequence",
        r"\b(?:for|in|consider|take|given|if|look at|about) (?:the|an?|another) "
        r"(?:sequence,? ¤, ¤|(?!same|given|original)[\w-]+ (?:sequence|numbers)\b)",
    ),
    # Just before a formula for a_n: it is offered as the sequence that a recurrence defines.
    Cue("closed-form", r"\b(?:closed|explicit)[- ](?:form|formula)\b[^.;]*$"),
    Cue("closed-form", r"\bsolution (?:[^.;]* )?is:? $"),
    Cue("closed-form", r"\b(?:therefore|thus|hence|so|conclude that),? (?:we (?:have|get) )?$"),
    Cue(
        "partial-solution",
        r"\b(?:homogeneous|particular|general|guess|try|odd|even|not|an?other|instead)\b",
    ),
    Cue("partial-solution", r"\b(?:an?|one) (?:\w+ )?solution\b"),
    Cue(
        "listed-terms",
        rf"\b{_FIRST_TERMS}(?: (?:of )?{{:math}})? are:? {{terms:numbers}}",
    ),
    Cue("listed-terms", r"\bsequence(?: {:math})? (?:begins|starts)(?: with)?:? {terms:numbers}"),
    Cue("asked-terms", rf"\b(?:find|list|give|write(?: out| down)?|compute) the {_FIRST_TERMS}"),
    Cue(
        "characteristic-equation",
        r"\bcharacteristic (?P<of>equation|polynomial)(?: is| will be|,|:)?:? {equation:math}",
    ),
    Cue("listing", r"(?=¤, ¤, ¤){terms:maths}"),
    Cue(
        "formula-of-listing",
        rf"{_GENERATING} (?:for|of) (?:the sequence )?{{terms:maths}},? is {{formula:math}}",
    ),
    Cue(
        "formula-of-listing",
        rf"\bsequence {{terms:maths}}(?: \([^()]*\))?,? has (?:an? |the )?"
        rf"(?:{_FORMULA}|{_GENERATING}) {{formula:math}}",
    ),
    Cue(
        "asked-formula",
        rf"\b(?:find|give|write|determine) (?:an?|the) (?:{_FORMULA}|{_GENERATING}) (?:for|of)"
        r"(?: (?:the|each|this|these|of|following|given|sequences?|general|¤th|nth|term|below))*"
        r"(?: ¤|[.:,]|$)",
    ),
    Cue("bare-terms", r"^{terms:numbers}[,.]?$"),
    Cue("derived-sequence", r"\b(?:differences|sums|series|ratios|next|new|complement)\b"),
    Cue("derived-sequence", r"\b(?:modulo|remainders|parity|exponential|first term is)\b"),
)
