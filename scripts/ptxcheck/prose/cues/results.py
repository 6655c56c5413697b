"""Phrases that put something forward as a result."""

from ptxcheck.prose.cue import Cue

_THEREFORE = r"(?:therefore|thus|hence|so|consequently|it follows that|we conclude that)"
_ARRIVING = (
    r"(?:then|gives?|giving|yields?|(?:we|to) (?:\w+ )?(?:get|find|obtain|have|see|write|arrive at)"
    r"|conclude"
    r"|is|are|be)(?: that| exactly| precisely)?|(?:exactly|precisely|only) when|namely"
)

CUES = (
    # Just before a formula.
    Cue(
        "inferring",
        rf"\b{_THEREFORE}\b,?(?: we (?:have|get|find)(?: that)?)?(?: the [\w ]{{1,40}} is)?:? $",
    ),
    Cue("arriving-at", rf"\b(?:{_THEREFORE}|{_ARRIVING})[,:]? (?:¤(?:,|,? and) )*$"),
    Cue("arriving-at", r"(?:^\w+ing\b[^,]*|\bconclude that [^,]*), (?:¤(?:,|,? and) )*$"),
    Cue("obtaining", r"(?:^then|(?:¤|\w+ing) (?:gives|yields)|\b(?:we|to) (?:get|obtain)),? $"),
    Cue("obtaining", r"\bconclude that $"),
    Cue("naming-a-value", r"\b(?:is|are) $"),
    Cue("in-general", r"(?:^|, )(?:for|given|when(?:ever)?) [^;:]*(?:,|\bwe [\w ]+|\bthat) $"),
    Cue("in-general", r"^on (?:the interval )?¤(?:,|,? we have) $"),
    Cue("in-general", r"^if [^;:]*\bthen $|\b(?:note|notice|observe|recall|follows) that $"),
    Cue("in-general", r"\b(?:any|every|all|always)\b[^,;:]* (?:satisf\w+|obeys?|ha(?:s|ve)) $"),
    Cue("in-general", r"\b(?:laws?|rule|theorem|inequality|identity)(?:,| gives.{0,5}) $"),
    Cue("in-general", r"\b(?:laws?|rule|theorem)\b[\w ]{0,25} (?:says|states|reads)(?: that)? $"),
    Cue("in-general", r"^(?:the|with|in|on)\b[^;:]*(?:, we have|(?<!that)(?<!to) satisfy) $"),
    Cue(
        "stated-value",
        r"\b(?:is|are|was|be|equals?|gives?|get|obtain|about|approximately|roughly"
        r"|(?:comes?|works? out|amounts?) to) "
        r"(?:then |now )?(?:about |approximately |roughly |only )?{value:number}",
    ),
    Cue(
        "concluding",
        rf"(?:^|, )(?:{_THEREFORE}|this (?:gives|means))\b(?! far| that)"
        r"|\b(?:thus|therefore)\b|^since [^,]*,",
    ),
    Cue("conclusion", r"\b(?:reject|retain|accept)s? (?:the null|the hypothesis|¤)"),
    Cue("conclusion", r"^(?:so |thus |hence )?(?:the \w+|they) are (?:not )?independent\.$"),
    Cue("conclusion", r"\b(?:is|are) (?:not )?statistically significant"),
    Cue("conclusion", r"\b(?:this|it) is (?:a|the) (?:local |global )?(?:maximum|minimum)\b"),
    # Just after an equation: it is to be solved.
    Cue("under-a-condition", r"^ (?:only |exactly |precisely )?(?:when|if|at|for|where) ¤"),
    Cue("on-a-range", r"^,? (?:holds |is true )?for (?:all|every|any|each)\b"),
    Cue("all-of-them", r"\b(?:the only|are exactly|are precisely|all (?:of )?the|complete list)\b"),
    # Near a table: its entries are no data.
    Cue("tabulating", r"\b(?:comput|calculat|evaluat|iterat|approximat|recurr|recurs)"),
    Cue("tabulating", r"['’]s (?:method|rule)\b|\b(?:algorithm|partial sums|values of ¤)"),
    # The heading of a table's row or column.
    Cue("computed-heading", r"^(?:totals?|sums?|means?|averages?|differences?|cumulative)\b"),
)
