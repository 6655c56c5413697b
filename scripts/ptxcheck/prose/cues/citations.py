"""How a sentence speaks of what it cites, for which `§` stands."""

from ptxcheck.prose.cue import Cue

# These are looked for in the text up to the `§`.
_IT = r"(?:(?:the )?(?:example|exercise|problem|question|activity|table|figure|equation)s?)?[ (]*§$"
_GIVEN_IN = rf"(?:(?:\w+ed|given|shown|found) )?(?:of|in|from) {_IT}"
_SET_UP = "|".join(
    """¤ data dataset sample observation value model distribution density likelihood function
    formula equation matrix matrices vector curve sequence table setting situation setup set-up
    """.split()
)

CUES = (
    Cue(
        "citing-a-set-up", rf"\b(?:the|this|these|that) (?:\S+ ){{0,3}}(?:{_SET_UP})s? {_GIVEN_IN}"
    ),
    Cue(
        "citing-a-set-up", rf"(?:\bsame (?:{_SET_UP})s?|\b(?:with|for) ¤|¤ be) (?:as in|from) {_IT}"
    ),
    Cue(
        "citing-a-set-up",
        r"(?:^|, )(?:(?:let us|let['’]s|we|now|here) )*(?:in|by|from|using|use|according to|recall"
        r"(?: from| that in)?|consider|revisit(?:ing)?|continu(?:e|ing)(?: with| from)?"
        rf"|(?:return|refer|referr|go|com)(?:ing)?(?: back)? to) {_IT}",
    ),
    Cue("citing-a-thing", rf"\b(?:the|these) (?:\S+ ){{0,2}}(?P<thing>[a-z]{{3,}}?)s? {_GIVEN_IN}"),
    # Whatever else the sentence says, it is about another case than the cited one.
    Cue(
        "citing-for-comparison",
        r"\b(?:compar|contrast|unlike|like\b|similar|analog|resembl|different\b|instead|repeat|redo"
        r"|rework|modif|chang|replac|adapt|imitat|mimic|another|variant|generaliz|but\b|except"
        r"|method(?! of moments)|technique|approach|procedure|strateg|idea|argument|reasoning|steps"
        r"|pattern|manner|way\b|guide|template|as (?:an?|the|your) (?:model|example)|as \w+ in)",
    ),
    Cue(
        "posing-a-question",
        r"\?|(?:^|, )(?:find|compute|calculate|estimate|test|construct|give|determine|show)\b",
    ),
)
