"""Phrases that ask for a probability or a moment, and bare replies to them."""

from ptxcheck.prose.cue import Cue

CUES = (
    # What a question asks for.
    Cue(
        "asks-value",
        r"\b(?:find|compute|calculate|evaluate|determine|estimate|approximate|what is|what's) "
        r"(?:the value of )?{asked:maths}(?:[.?]|$|,? (?:if|when|given|using|exactly|to)\b)",
    ),
    Cue(
        "asks-chance",
        r"\b(?:find|compute|calculate|determine|estimate|what is) the probability (?:that|of) "
        r"{asked:math}[.?]",
    ),
    Cue(
        "asks-anything", r"\?$|^(?:find|compute|calculate|determine|give|write|list|show|explain)\b"
    ),
    Cue("asks-again", r"^(?:what|and) if\b"),
    # Replies.
    Cue("bare-value", r"^(?P<about>about |approximately |roughly )?{values:numbers}\.?$"),
    Cue("yes-or-no", r"^(?:(?P<yes>yes)|no)\b"),
)
