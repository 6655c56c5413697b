"""Phrases about counting, and about sequences given by a recurrence or a formula."""

from ptxcheck.prose.cue import Cue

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
)
