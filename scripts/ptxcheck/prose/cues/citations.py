"""How a sentence speaks of what it cites, for which `§` stands."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.numbers import NUMBER

_LABEL = (
    r"(?:(?:the )?(?:example|exercise|problem|question|activity|table|figure|equation)s?)?[ (]*§"
)
# A cue that ends in this is looked for in the text up to the `§`.
_IT = f"{_LABEL}$"
_GIVEN_IN = rf"(?:(?:\w+ed|given|shown|found) )?(?:of|in|from) {_IT}"
_SET_UP = "|".join(
    """¤ data dataset sample observation value model distribution density likelihood function
    formula equation matrix matrices vector curve sequence table setting situation setup set-up
    event variable population experiment system
    """.split()
)

_TURNING_TO = (
    r"(?:(?:let us|let['’]s|we|now|here) )*(?:use|take|consider|recall|revisit|continu(?:e|ing)"
    r"|(?:return|refer|referr|go|com)(?:ing)?(?: back)? to)"
)
_PRESENTED = rf"\b(?:is|are) (?:given|shown|listed|recorded|summari[sz]ed|tabulated) in {_LABEL}"
# After these a number is part of a question.
_BOUNDS = (
    "least most than exactly between and or above below over under exceeds exceed within".split()
)
_NOT_A_BOUND = "".join(rf"(?<!\b{word} )" for word in _BOUNDS)

CUES = (
    Cue(
        "citing-a-set-up", rf"\b(?:the|this|these|that) (?:\S+ ){{0,3}}(?:{_SET_UP})s? {_GIVEN_IN}"
    ),
    Cue(
        "citing-a-set-up", rf"(?:\bsame (?:{_SET_UP})s?|\b(?:with|for) ¤|¤ be) (?:as in|from) {_IT}"
    ),
    Cue("citing-a-set-up", rf"(?:^|, )(?:in|by|from|using|according to|{_TURNING_TO}) {_IT}"),
    Cue("citing-a-set-up", rf"\b(?:recall (?:from|that in)|continu\w+ (?:with|from)) {_IT}"),
    Cue("citing-a-set-up", rf"^{_IT}|{_PRESENTED}$|\b(?:substitut|plug)\w* [^,]*\bin(?:to)? {_IT}"),
    Cue("citing-a-thing", rf"\b(?:the|these) (?:\S+ ){{0,2}}(?P<thing>[a-z]{{3,}}?)s? {_GIVEN_IN}"),
    # Whatever else the sentence says, it is about another case than the cited one.
    Cue(
        "citing-for-comparison",
        r"\b(?:compar|contrast|unlike|like\b|similar|analog|resembl|different\b|instead|repeat|redo"
        r"|rework|modif|chang|replac|adapt|imitat|mimic|another|variant|generaliz|but\b|except"
        r"|method(?! of moments)|technique|approach|procedure|strateg|idea|argument|reasoning|steps"
        r"|pattern|manner|way\b|guide|template|as (?:an?|the|your) (?:model|example)|as \w+ in)",
    ),
    Cue("only-citing", rf"(?:^{_TURNING_TO}\b[^,]*§|{_PRESENTED})[).:]*$"),
    Cue("only-citing", rf"^{_LABEL} (?:gives|shows|lists|contains|records) (?!that|how)"),
    Cue(
        "posing-a-question",
        r"\?|(?:^|, |§ to )(?:find|compute|calculate|evaluate|estimate|test|construct|give"
        r"|determine|show|verify|check)\b",
    ),
    Cue(
        "supposing-otherwise",
        r"\b(?:if|suppos\w+|assum\w+|were|would|had|now|again|further|additional|extra|new|without"
        r"|remov\w+|omit\w*|exclud\w+|only|after \w+ing)\b",
    ),
    Cue("number-of-a-set-up", rf"{_NOT_A_BOUND}(?<![\w.])(?![\d.]+ ?(?:%|percent)){NUMBER}"),
    Cue(
        "adding-data", r"\b(?:all|both|combin\w+|pool\w*|(?:al)?together|additional|further|more)\b"
    ),
)
