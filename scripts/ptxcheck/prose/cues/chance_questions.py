"""Phrases that ask for a probability or a moment, and bare replies to them."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.distributions import CDF, PDF
from ptxcheck.prose.cues.experiments import COMPARED, OR_BEYOND

_FIND = r"(?:find|compute|calculate|determine|what is|what are)"

CUES = (
    # What a question asks for.
    Cue(
        "asks-value",
        r"\b(?:find|compute|calculate|evaluate|determine|estimate|approximate|what is|what's) "
        r"(?:the value of )?{asked:maths}(?:[.?]|$|,? (?:if|when|given|using|exactly|to)\b)",
    ),
    Cue(
        "asks-moment",
        rf"\b{_FIND} the (?P<moment>mean|expected value"
        r"|expectation|variance|standard deviation|covariance|correlation) (?:of|between) "
        r"{asked:maths}[.?:]",
    ),
    Cue(
        "asks-moment",
        rf"\b{_FIND} the (?P<moment>mean|expected value) and "
        r"(?:the )?(?P<second>variance|standard deviation) of {asked:math}[.?]",
    ),
    Cue(
        "asks-moment",
        rf"^{_FIND} (?:the|its) (?P<moment>mean|expected value|variance|standard deviation)"
        r"(?: and (?:the |its )?(?P<second>variance|standard deviation))?[.?]$",
    ),
    Cue(
        "asks-chance",
        r"\b(?:find|compute|calculate|determine|estimate|what is) the probability (?:that|of) "
        r"{asked:math}[.?]",
    ),
    Cue(
        "asks-comparison",
        rf"^{_FIND} the probability that {{asked:math}} "
        rf"(?:is |equals )?{COMPARED}{{value:number}}{OR_BEYOND}[.?]$",
    ),
    Cue(
        "asks-formula",
        rf"\b(?:find|compute|determine|what is|give) (?:the|its) (?:(?P<cumulative>{CDF})|{PDF}"
        r"|density)",
    ),
    Cue(
        "asks-anything", r"\?$|^(?:find|compute|calculate|determine|give|write|list|show|explain)\b"
    ),
    Cue(
        "asks-in-words",
        rf"\b{_FIND} the probability (?:that|of) "
        r"(?P<event>[^¤,.?]+)[.?]$",
    ),
    Cue(
        "asks-count",
        rf"\b{_FIND} the expected number of (?P<side>heads|tails)[.?]$",
    ),
    Cue("asks-again", r"^(?:what|and) if\b"),
    # Replies.
    Cue("bare-value", r"^(?P<about>about |approximately |roughly )?{values:numbers}\.?$"),
    Cue("yes-or-no", r"^(?:(?P<yes>yes)|no)\b"),
)
