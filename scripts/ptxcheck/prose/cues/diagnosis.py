"""Phrases that describe a diagnostic test."""

from ptxcheck.prose.cue import Cue

_RATE = r"(?:of|is|was|=)? ?(?:about |only )?{value:number}"
_ILL = r"(?:disease|infect|ill(?:ness)?\b|sick|condition|virus|cancer|disorder|affected)"
# Those who have the condition, and those who have not.
_HAVING = (
    rf"(?:(?:\w+ ){{1,2}}?(?:with|(?<!not )(?<!'t )ha(?:s|ve)) (?:the|it)\b|{_ILL}|users|carriers)"
)
_LACKING = (
    rf"(?:(?:\w+ ){{1,2}}?(?:without|do(?:es)?(?: not|n't) have) (?:the|it)\b"
    rf"|healthy|(?:non-?|un){_HAVING})"
)
# The result and the group of which each rate tells.
_RESULTS = {
    "sensitivity": ("positive", _HAVING),
    "specificity": ("negative", _LACKING),
    "false-positives": ("positive", _LACKING),
    "false-negatives": ("negative", _HAVING),
}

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
    Cue(
        "prevalence",
        r"{value:number} of (?:the |a |all )?(?:population|people|adults|newborns) "
        rf"(?:has|have|is|are) (?:(?!not|no )\w+ ){{0,3}}{_ILL}",
    ),
    *(
        Cue(name, pattern)
        for name, (result, group) in _RESULTS.items()
        for pattern in (
            rf"\b{result}(?: results?)? (?:(?:for|in|on) \S+ of (?:(?!tive)[a-z ])+,? and )?"
            rf"(?:for|in|on) {{value:number}} of (?:the |all )?{group}",
            rf"^(?:for|when|if) (?:an?|the) {group}[^.,]*, [^.,]* {result}(?: result)? "
            r"{value:number} of the time",
        )
    ),
    *(
        Cue(name, pattern)
        for name, adjective in (("sensitivity", "sensitive"), ("specificity", "specific"))
        for pattern in (rf"\b{name} {_RATE}", rf"(?=\S+%){{value:number}} (?:{name}|{adjective})\b")
    ),
    Cue("false-positives", rf"\bfalse[- ]positive rate {_RATE}"),
    Cue("false-negatives", rf"\bfalse[- ]negative rate {_RATE}"),
    Cue(
        "sensitivity", rf"\btest (?:correctly )?detects the {_ILL}\w* {{value:number}} of the time"
    ),
    Cue(
        "asks-diagnosis",
        r"^(?:(?:for|if|given)\b[^,]*\b(?=[^,]*, what)|(?:find|what is) the probability that an? "
        r"\w+ \w+ tests )(?P<result>positive|negative)\b(?:[^,]*, what is the probability "
        r"(?:that )?(?:they|he|she|the \w+))? (?:actually |really )?(?P<not>do(?:es)? not )?"
        r"ha(?:ve|s) the \w+[.?]",
    ),
    Cue("event-ill", rf"{_ILL}|\b(?:carr(?:ies|ying)|uses) the\b"),
    Cue("usual-events", rf"^(?:D|{_ILL}\w*) (?:[PT]|(?:tests? )?positive)$"),
    Cue("event-positive", r"\bpositive\b"),
    Cue("event-qualified", r"\b(?:not|no|free|both|second|twice|two|false|without|un\w+ed)\b|n't"),
)
