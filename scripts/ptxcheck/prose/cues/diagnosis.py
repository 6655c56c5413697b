"""Phrases that describe a diagnostic test."""

from ptxcheck.prose.cue import Cue

_RATE = r"(?:of|is|was|=)? ?(?:about |only )?{value:number}"
_ILL = r"(?:disease|infect|ill(?:ness)?\b|sick|condition|virus|cancer|disorder|affected)"
# Those who have the condition, and those who have not.
_HAVING = r"(?:\w+ ){1,2}?(?:with|(?<!not )(?<!'t )ha(?:s|ve)) (?:the|it)\b"
_LACKING = r"(?:\w+ ){1,2}?(?:without|do(?:es)?(?: not|n't) have) (?:the|it)\b"
_SO_OFTEN = r"(?: result)? {value:number} of the time"

CUES = (
    Cue(
        "about-diagnosis",
        r"\b(?:prevalence|sensitiv|specific|false|population|affects|occurs in|detects|positive"
        rf"|negative|event|{_ILL})",
    ),
    Cue("prevalence", rf"\bprevalence (?:rate |of (?:an?|the|this) [a-z ]+? (?=is))?{_RATE}"),
    Cue(
        "prevalence",
        rf"(?:{_ILL}\w* (?:that |which )?(?:(?:is )?(?:present|found) in|occurs in|affects)"
        r"|infects) (?:about )?{value:number} (?:of (?!those|\w+ (?:who|that|with)\b)"
        r"|(?:in|out of)(?: every)? {among:number})",
    ),
    *(Cue(name, rf"\b{name} {_RATE}") for name in ("sensitivity", "specificity")),
    Cue(
        "sensitivity", rf"^(?:for|when|if) (?:an?|the) {_HAVING}[^.,]*, [^.,]* positive{_SO_OFTEN}"
    ),
    Cue(
        "specificity", rf"^(?:for|when|if) (?:an?|the) {_LACKING}[^.,]*, [^.,]* negative{_SO_OFTEN}"
    ),
    Cue("false-positives", rf"\bfalse[- ]positive rate {_RATE}"),
    Cue("false-negatives", rf"\bfalse[- ]negative rate {_RATE}"),
    Cue(
        "asks-diagnosis",
        r"^(?:(?:for|if|given)\b[^,]*\b(?=[^,]*, what)|(?:find|what is) the probability that an? "
        r"\w+ \w+ tests )(?P<result>positive|negative)\b(?:[^,]*, what is the probability "
        r"(?:that )?(?:they|he|she|the \w+))? (?:actually |really )?(?P<not>do(?:es)? not )?"
        r"ha(?:ve|s) the \w+[.?]",
    ),
    Cue("event-ill", rf"{_ILL}|\b(?:carr(?:ies|ying)|uses) the\b"),
    Cue("event-positive", r"\bpositive\b"),
    Cue("event-qualified", r"\b(?:not|no|free|both|second|twice|two|false|without|un\w+ed)\b|n't"),
)
