"""Phrases after which the numbers of a problem in chance or statistics may be other ones.

They err on the side of a change, since the old set-up can then still pass a line.
"""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.numbers import NUMBER

_OPENER = r"(?:for|with|without|in|at|after|among|under|on|over|during|when|given that)"
# Words for the working, and for the problem as it stands. Any other word may be a new circumstance.
_OF_THE_WORKING = "|".join(
    """an? the this these that our its their such each every all any both and general particular
    fact short total summary symbols turn case setting situation comparison example problem
    exercise part step line table formula rule definition value mean variance standard deviation
    error expected expectation probability probabilities event variable density cdf pdf pmf
    distribution model random randomly chosen selected simple sample data observation survey poll
    study experiment trial test hypothesis null statistic critical significance confidence level
    interval margin degree percent decimal place continuity correction approximation normal
    likelihood estimate mle parameter simplifying rounding standardizing substituting
    true p-value maximum minimum log fit fitted instance two tailed sided \\w+-(?:tailed|sided)
    other\\swords poisson binomial exponential geometric uniform alternative predicted regression
    wald aic hessian curvature derivative score information optimizer optimum peak numerical chance
    algebra calculus equation method scale log-likelihood population proportion average independence
    independent freedom free unknown known usual same above previous one-sample context practice
    principle theory reference three four five""".split()
)
_ENDS_THE_PHRASE = r"(?:of|we|you|it|is|are|has|have|find|what|compute|let|with|to|from|\w+ who)"
_QUANTITY = r"(?:mean|rate|probabilit|prior|data|sample|distribution|value|estimate|model|interval)"
_CHANGES = (
    # "For class B, ...", "In Fahrenheit the mean is ...", but not "At the 5% level, ...".
    # The cases of a diagnostic test are all of one set-up.
    r"^(?!.*\b(?:positive|negative)\b|for the \w+ probability ¤)"
    rf"{_OPENER} (?:(?:(?:{_OF_THE_WORKING})s?|¤|[\d.]+)%?[ -])*"
    rf"(?!(?:{_OF_THE_WORKING})s?\b|{_ENDS_THE_PHRASE}\b)[a-z]",
    r"\b(?:(?:is|are|has|have) now|this time|\w instead(?! of)|(?:is|are) (?:then|later) \w+ed)\b",
    r"^(?:repeat|redo|do the same)\b|\b(?:brings|reduces|raises|lowers) (?:this|that|it)\b",
    rf"\b(?:new|revised|modified|updated|another|second|next|combined) {_QUANTITY}",
    r"\b(?:altogether|rescal\w+|colleague|(?:the next|another) (?:has|gives)"
    r"|(?:every(?:one|body)|each \w+) (?:then )?(?:gets|gains|loses|receives)"
    r"|(?:half|twice|times) as \w+|(?:doubl|tripl|halv|rais|lower)ing the)\b",
)

# Numbers in these sentences ask a question or go on with the set-up.
_SETTING_UP = (
    r"\b(?:let|write|sampl|probabilit|chance|find|what|how|comput|calculat|percentile|table|decimal|digit"
    r"|deviations|positive|negative|sensitiv|specific|prevalence|disease|outcomes|ways|rule|fair)"
    r"|\b(?:confiden|significan|observ|see\b)|\b(?:flip|toss|roll)\w* [a-z ]+ \d+ times"
    r"|¤ (?:is|has|be|are|have|counts|denotes)\b"
)
_BEFORE_A_BOUND = "least most than exactly between and or for above below exceeds within all the"
_NOT_A_BOUND = "".join(rf"(?<!\b{word} )" for word in _BEFORE_A_BOUND.split())
_MEASURE = rf"(?!one|once|two\b ){NUMBER}[ -](?!sided|tailed|and|or|to|is|by|from|in|as)[a-z]{{2}}"
# Words that draw a conclusion or recall a result, and so bring in nothing new.
_REASONING = "|".join(
    """so then thus hence therefore since because and as using with also finally again recall note
    that we have had has know found find get obtain see saw showed shown calculated computed earlier
    above before previously already by from part the this it is are was of gives answer mean
    expected value expectation variance probability table formula definition directly cdf""".split()
)

CUES = (
    # These say outright that something changes.
    Cue(
        "changing-the-model",
        r"\b(?:what if|now (?:suppose|assume)|(?:suppose|assume) (?:now|instead)|instead,? "
        r"(?:of|we|the)"
        r"|if (?:instead|in fact)|if the true|under the alternative|changes? to|(?:rises|drops"
        r"|falls) to)\b"
        r".*(?:\d|fair|independent|disjoint|exclusive|¤ and ¤|[a-z] (?:is|were|was) ¤)",
    ),
    Cue(
        "changing-the-model",
        r"\b(?:if|suppose|had)\b[^,;]* (?:were|actually|really|truly|instead|been)\b",
    ),
    Cue(
        "changing-the-model",
        r"\b(?:under ¤|simulat|empirical|relative frequenc|updat\w+ (?:the|our))|^with(?:out)? "
        r"replacement",
    ),
    Cue(
        "changing-the-model",
        r"^(?:for|with|in|using) (?:an? |the )?(?:second|another|other|new|different) "
        r"(?:\w+ )?(?:coin|die|dice|test|model|case|sample|population|group|machine|distribution)",
    ),
    Cue(
        "changing-the-model",
        r"^(?:for|with|when)\b[^,]*\b(?:bias|probability|mean|rate|prevalence|variance) "
        r"(?:of |is )?\d",
    ),
    Cue(
        "changing-the-model",
        r"\b(?:^in|(?:measur|convert|work)\w+ (?:in|to)) (?:seconds|minutes|hours|days|months"
        r"|years|inches|feet|\w*met(?:er|re)s|\w*grams|thousands|cents)\b",
    ),
    Cue("changing-the-model", r"^if (?:they|the events) are\b"),
    Cue("changing-the-model", r"\bcorrection (?:is|of) (?:one|a whole|[1-9](?!/))"),
    Cue("changing-the-model", r"\b(?:afterwards?|outcomes (?:left|remain)|reduced sample space)"),
    # Another law stands in for the true one.
    Cue(
        "changing-the-model", r"^(?:an?|the) (?:Poisson|binomial|normal) (?:\w+ )?with\b[^¤]* gives"
    ),
    Cue("changing-the-model", r"\b(?:the|its) power\b(?! (?:of ¤|rule|series|set))|\btype II\b"),
    # These name a new circumstance.
    *(Cue("changing-the-model", each) for each in _CHANGES),
    # A part of the data, or of a statistic.
    Cue("changing-the-model", r"\b(?:remaining|half (?:of )?the [¤p][- ]value)\b"),
    Cue("changing-the-model", r"^(?!.*\b(?:only|nothing)\b).*\bcontribut"),
    # "A three-page letter", "heads 60% of the time".
    Cue("a-measure", _MEASURE),
    Cue(
        "unexplained-measure",
        rf"^(?!.*(?:{_SETTING_UP})).*?(?:{_NOT_A_BOUND}{_MEASURE}"
        rf"|\b(?:mean|rate) (?:is|becomes|to) (?:{NUMBER}|¤ (?:here|now)))",
    ),
    # After a result, these turn to another case.
    Cue(
        "contrasting",
        r"\b(?:however|whereas|(?:by|in) contrast|on the other hand|different(?:ly)?|another"
        r"|the other|better|worse|later|knowing|(?:are|were) told|we (?:learn|call|say))\b"
        r"|¤ (?:for|among) (?:them|those|him|her)\b",
    ),
    Cue(
        "contrasting",
        r"^(?:any?|a|every|some) (?:(?!calculat|comput|tab|argu|look|check)[\w-]+ ){1,4}"
        r"(?:has|gives|yields|makes|satisfies) ¤",
    ),
    Cue("only-reasoning", rf"^(?:(?:{_REASONING})\b[ ,.:]*|[¤§(][ ,.:)]*)*$"),
)
