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
    true p-value maximum minimum log fit fitted \\w+-(?:tailed|sided)""".split()
)
_ENDS_THE_PHRASE = r"(?:of|we|you|it|is|are|has|have|find|what|compute|let|with|to|from|\w+ who)"
_QUANTITY = r"(?:mean|rate|probabilit|prior|data|sample|distribution|value|estimate|model|interval)"
_CHANGES = (
    # "For class B, ...", "In Fahrenheit the mean is ...", but not "At the 5% level, ...".
    # The cases of a diagnostic test are all of one set-up.
    rf"^(?!.*\b(?:positive|negative)\b){_OPENER} (?:(?:(?:{_OF_THE_WORKING})s?|¤|[\d.]+)%?[ -])*"
    rf"(?!(?:{_OF_THE_WORKING})s?\b|{_ENDS_THE_PHRASE}\b)[a-z]",
    r"\b(?:(?:is|are|has|have) now|this time|\w instead(?! of)|(?:is|are) (?:then|later) \w+ed)\b",
    rf"\b(?:new|revised|modified|updated|another|second|next|combined) {_QUANTITY}",
    r"\b(?:afterwards?|altogether|rescal\w+|colleague|(?:the next|another) (?:has|gives)"
    r"|(?:every(?:one|body)|each \w+) (?:then )?(?:gets|gains|loses|receives)"
    r"|(?:half|twice|times) as \w+|(?:doubl|tripl|halv|rais|lower)ing the)\b",
)

# Numbers in these sentences ask a question or go on with the set-up.
_SETTING_UP = (
    r"\b(?:let|sampl|probabilit|chance|find|what|how|comput|calculat|percentile|table|decimal|digit"
    r"|deviations|positive|negative|sensitiv|specific|prevalence|disease|outcomes|ways|rule|fair)"
    r"|\b(?:confiden|significan|observ|see\b)|\b(?:flip|toss|roll)\w* [a-z ]+ \d+ times"
    r"|¤ (?:is|has|be|are|have|counts|denotes)\b"
)
_NOT_A_BOUND = "".join(
    f"(?<!{word} )"
    for word in "least most than exactly between and or above below exceeds within all the".split()
)

CUES = (
    *(Cue(name, each) for name in ("changing-the-model", "new-circumstance") for each in _CHANGES),
    # A measure in words that no model accounts for: "a three-page letter", "heads 60% of the time".
    Cue(
        "changing-the-model",
        rf"^(?!.*(?:{_SETTING_UP})).*?(?:{_NOT_A_BOUND}(?!one|once|two\b ){NUMBER}"
        rf"(?:[ -](?!sided|tailed|and|or|to|is|by|from|in|as)[a-z]{{2}})"
        rf"|\b(?:mean|rate) (?:is|becomes|to) (?:{NUMBER}|¤ (?:here|now)))",
    ),
    # A part of the data, or of a statistic.
    Cue("new-circumstance", r"\b(?:remaining|contribut\w+|half (?:of )?the [¤p][- ]value)\b"),
)
