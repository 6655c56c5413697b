"""Phrases that describe a diagnostic test."""

from ptxcheck.prose.cue import Cue

_RATE = r"(?:of|is|was|=)? ?(?:about |only )?{value:number}"
_ILL = r"(?:disease|infect|ill(?:ness)?\b|sick|condition|virus|cancer|disorder|affected)"

CUES = (
    Cue(
        "about-diagnosis",
        r"\b(?:prevalence|sensitiv|specific|false|population|affects|occurs in|detects|positive"
        r"|negative|event)",
    ),
    Cue("prevalence", rf"\bprevalence (?:rate )?{_RATE}"),
    Cue(
        "prevalence",
        rf"{_ILL}\w* (?:is )?(?:present in|(?:that |which )?affects) {{value:number}} of ",
    ),
    Cue(
        "prevalence",
        rf"{{value:number}} of (?:the|a) population (?:has|have|is|are) (?:\w+ ){{0,3}}{_ILL}",
    ),
    Cue("sensitivity", rf"\bsensitivity {_RATE}"),
    Cue("sensitivity", r"{value:number} sensitive\b"),
    Cue(
        "sensitivity",
        rf"\b(?:who has|with) the {_ILL}\w*, [^.,]* positive(?: result)? {{value:number}} of the "
        r"time",
    ),
    Cue("specificity", rf"\bspecificity {_RATE}"),
    Cue("specificity", r"{value:number} specific\b(?<=% specific)"),
    Cue(
        "specificity",
        rf"\b(?:not have|without) the {_ILL}\w*, [^.,]* negative(?: result)? {{value:number}} of "
        r"the time",
    ),
    Cue("false-positives", rf"\bfalse[- ]positive rate {_RATE}"),
    Cue("false-negatives", rf"\bfalse[- ]negative rate {_RATE}"),
    Cue(
        "prevalence",
        rf"{_ILL}\w* (?:that |which )?(?:affects|occurs in) {{value:number}} (?:in|out of)"
        rf"(?: every)? {{among:number}}",
    ),
    Cue(
        "sensitivity", rf"\btest (?:correctly )?detects the {_ILL}\w* {{value:number}} of the time"
    ),
    Cue(
        "asks-diagnosis",
        r"^(?:for|if|given)\b[^,]*\b(?P<result>positive|negative)\b[^,]*, what is the "
        r"probability (?:that )?(?:they|he|she|the \w+) (?:actually |really )?(?P<not>do(?:es)? "
        rf"not )?ha(?:ve|s) the {_ILL}\w*\?",
    ),
    Cue("event-ill", _ILL),
    Cue("event-positive", r"\bpositive\b"),
    Cue("event-qualified", r"\b(?:not|no|free|both|second|twice|two|false|without)\b|n't"),
)
