"""What an interactive exercise asks the reader to pick."""

from ptxcheck.prose.cue import Cue

CUES = (
    Cue("picking", r"\b(?:which|select|choose|pick|identify|mark|click|example|would|could)\b"),
    Cue("seeking-truth", r"\b(?:true|holds?|(?:is|are) (?:correct|valid))\b"),
    Cue("seeking-truth", r"\bcorrect (?:statement|equation|calculation|identit)"),
    Cue("seeking-falsehood", r"(?<!true or )(?<!true/)\bfalse|n['’]t\b|\b(?:not?|never|none)\b"),
    Cue(
        "seeking-falsehood",
        r"\b(?:untrue|incorrect|invalid|wrong|except|errors?\b|mistake|cannot|fail|contradict"
        r"|impossible|negation|converse|counterexample|odd one)",
    ),
    # The whole can be true while a formula in it is false.
    Cue("compounding", r"\b(?:(?<!true )or|either|neither|implies|only if|unless|statement)\b"),
    Cue("compounding", r"n['’]t\b|\b(?:not?|never)\b|(?<!true or )(?<!true/)\bfalse"),
    Cue("conditional", r"\bif\b"),
)
