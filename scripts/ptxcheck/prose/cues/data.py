"""Phrases that report data: lists of observations, counts, and the headings of tables."""

from ptxcheck.prose.cue import Cue

_TIME = r"sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year"
# What a rate of events may be reckoned by.
_EXTENT = rf"{_TIME}|page|meter|metre|mile|km|acre"
_MEASURE = r"[mck]?[mg]|ft|lb|gram|inche|meter|metre|mile|pound|point"
_UNIT = rf"(?: (?:{_TIME}|{_MEASURE}|in)s?\b\.?)?"
_ITEM = rf"{{:number}}{_UNIT}"
_SEE = (
    r"(?:see|sees|saw|observ(?:e|es|ed|ing)|get|gets|got|count(?:s|ed)?|finds?|found|shows?|showed"
    r"|record(?:s|ed)?|obtain(?:s|ed)?|yields?|gives?|reveals?|contains?|detect(?:s|ed)?)"
)
_OUTCOME = r"(?P<what>heads?|tails?|success(?:es)?|failures?)\b"
_TRIALS = r"(?:flips|tosses|trials|rolls|throws|spins|attempts|shots)\b"
_TRIAL = r"(?:flip|toss|trial|roll|throw|spin|attempt|shot|try)"
FIRST_SUCCESS = r"\bfirst (?:[a-z\d]+,? ){1,5}on "
_SAMPLE = r"(?:sample|survey|poll|batch|study|group|shipment|test)"
_NOT_A_BOUND = r"(?<!least )(?<!most )(?<!than )(?<!first )(?<!expect )"
# After or before these words, a number counts no successes.
_BEFORE_A_MEASURE = """of for in at by per to on than least most first last within after before over
under about from between or a an the is be was every each age aged size number group part level day
week"""
_AFTER_A_MEASURE = (
    rf"(?:{_TIME}|{_MEASURE}|and|or|to|percent|degree|dollar|decimal|independent|different|more"
    r"|times as|side|face|group|classe|categorie|question|option|choice|type|kind)"
)
_A_TALLY = (
    "".join(rf"(?<!\b{word} )" for word in _BEFORE_A_MEASURE.split())
    + rf"(?!one\b|two\b|once|twice){{k:number}}(?= (?!{_AFTER_A_MEASURE}s?\b)[a-z]|[.,]? ?$|,)"
)
_ABOUT = r"(?:(?:exactly|only|just|a total of) )?"


CUES = (
    Cue("new-clause", r"(?:[,;:]| and| so| but) (?=(?:the|an?|its|their|our|so|we|then)\b)"),
    Cue("new-clause", r"(?:(?<!¤),|:|\bso|, and) (?=¤)"),
    Cue("any-formula", "{:math}"),
    Cue("any-number", "{value:number}"),
    Cue("only-a-value", r"^(?:about |approximately |roughly )?{value:number}(?: [a-z]+){0,3}\.?$"),
    Cue("from-to", r"\b(?:from|is) {low:number}(?: [a-z]+)? to {high:number}"),
    Cue("from-to", r"\b(?:between|are) {low:number}(?: [a-z]+)? and {high:number}"),
    # Samples.
    Cue("list-of-data", rf"{_ITEM}(?:(?: ?[,;](?: and)? ?| and ){_ITEM})+"),
    Cue(
        "observing",
        r"\b(?:observ|data\b|sampl|measur|record|values? (?:are|were|¤|\d)|counts?\b|times?\b|see\b"
        r"|saw\b|c[ao]mes? out|results?\b|drawn|lifetimes?|last(?:s|ed)\b|readings?|scores?"
        r"|after\b|wait|\bfirst\b|\b(?:takes|took)\b)",
    ),
    Cue("timing", r"\b(?:wait(?:s|ed)?|last(?:s|ed)|takes|took|after)\b"),
    Cue(
        "before-working",
        r"\b(?:(?<!standard )deviations|squares|residuals|products|ranks|expected \w+|predicted \w+"
        r"|fitted values)(?: [a-z]+){0,3} are:? $",
    ),
    Cue(
        "no-data",
        r"\b(?:when|candidates (?:are|¤)|critical|roots?|probabilities|levels?|ratio|faces)(?!\w)",
    ),
    Cue(
        "one-observation",
        r"\b(?:takes|took|needs?|needed) {value:number} (?:flips|tosses|rolls|trials|tries"
        r"|attempts)\b",
    ),
    Cue(
        "one-observation",
        rf"\b{_SEE} (?:(?:an?|one|the) (?:[a-z]+ ){{1,4}}?(?:at|after|of) "
        rf"|(?:one|a single) [a-z ]+, )"
        r"{value:number}",
    ),
    Cue("one-observation", r"\b(?:observed|single) \w+(?: \w+)?(?: is| was| of|,) {value:number}"),
    Cue("one-observation", r"\bobserv(?:e|es|ed|ing|ation)(?: that)? {value:math}(?:[.,]|$| and)"),
    Cue("one-observation", rf"{FIRST_SUCCESS}(?:the |{_TRIAL} (?:number )?){{value:number}}"),
    Cue("one-observation", rf"\b(?:after|lasts|lasted) {{value:number}} (?:{_TIME})s?\b"),
    # Successes in trials.
    Cue("trials", rf"{{n:number}} (?:(?:independent|coin|Bernoulli|more|free|such) )*{_TRIALS}"),
    Cue(
        "trials",
        r"\b(?:flip|toss|roll|throw|thrown|spin|spun|repeat)\w* (?:[a-z-]+ ){0,4}{n:number} times",
    ),
    Cue("trials", rf"\b{_SAMPLE} (?:of size|of|size(?: is| of)?) {{n:number}}"),
    Cue(
        "trials",
        r"\b(?:sampl|survey|poll|test|inspect|plant|ask|interview|examin)(?:e|es|s|ed)? "
        r"{n:number} [a-z]",
    ),
    Cue(
        "trials", rf"(?:^|, )(?:out of|of|among|in) (?:the )?{{n:number}} (?!(?:{_TIME})s?\b)[a-z]"
    ),
    Cue(
        "trials",
        r"{n:number} (?:[a-z]+ ){1,3}(?:are|were) (?:sampled|surveyed|polled|tested|inspected"
        r"|planted)",
    ),
    Cue("so-many-of", r"\b(?:with|among|on) {n:number} [a-z ]+, {k:number} (?!and\b|or\b)[a-z]"),
    Cue(
        "so-many-of",
        rf"(?:^|, |and )(?:out of|of) {{n:number}} (?:[a-z]+ ){{0,2}}[a-z]+,? {_A_TALLY}",
    ),
    Cue(
        "so-many-of",
        rf"{{n:number}} (?!{_AFTER_A_MEASURE}s\b)(?:[a-z]+ )?[a-z]+s,? and [a-z]+ "
        rf"{_A_TALLY}(?:[.,]| of (?:them|these)\b)",
    ),
    Cue("so-many-of", rf"{_NOT_A_BOUND}{{k:number}} {_OUTCOME} (?:in|out of|from) {{n:number}}"),
    Cue(
        "so-many-of",
        rf"{_NOT_A_BOUND}{{k:number}} (?:[a-z]+ )?(?:out of|of) (?:the |these )?{{n:number}}(?!%)",
    ),
    Cue("so-many-of", r"{n:number} (?:[a-z]+ ){0,3}[a-z]+,? (?:of|among) wh(?:ich|om) {k:number}"),
    Cue("so-many-of", r"{n:number} (?:[a-z]+ ){0,3}[a-z]+,? and {k:number} of (?:them|these)\b"),
    Cue("so-many-of", rf"{{k:number}} [a-z]+ in {{n:number}} {_TRIALS}"),
    Cue("successes", rf"{_NOT_A_BOUND}{{k:number}} of (?:them|these|those|which|whom)\b"),
    Cue("flips", r"(?-i:\b[HT](?:,? ?[HT]){3,}\b)"),
    Cue(
        "successes",
        rf"{_NOT_A_BOUND}{{k:number}} (?:of them |of which )?(?:(?:are|were|land(?:ed)?"
        rf"|c[ao]me up) )?{_OUTCOME}",
    ),
    Cue("successes", rf"\b{_OUTCOME} (?:(?:comes?|came) up |appear\w* )?{{k:number}} times"),
    Cue(
        "successes",
        rf"\b{_SEE} (?:that )?{_ABOUT}{{k:number}}(?: (?!and\b|to\b|is\b|for\b|as\b)[a-z]|\.?$)",
    ),
    Cue(
        "successes",
        rf"(?:, |\band |^|\bwhich |\bwhom |\bthat ){_ABOUT}{{k:number}} (?:of the \w+ )?"
        r"(?:are|were|said|say|ha[dsv]e?|do|did|\w+ed)\b",
    ),
    Cue("a-tally", rf"(?:^|[,;] |\b[a-z]+ ){_A_TALLY}"),
    Cue(
        "share-of-sample",
        r"(?:, |\band |\bthat )(?P<share>[\d.]+%) (?:of (?:them|whom|those \w+) )?(?:are|were"
        r"|said|say|favou?r|support|prefer|approve|oppose|plan|have|own|\w+ed)\b",
    ),
    Cue(
        "not-observed",
        r"\b(?:would|expect\w*|extreme|enough|minimum|needed|probability (?:that|of (?:see|gett"
        r"|observ)ing))\b",
    ),
    Cue(
        "chance-of",
        rf"\b(?:probability|chance|proportion)(?: ¤)? (?:of|that) (?:[a-z]+ ){{0,5}}?{_OUTCOME}",
    ),
    Cue("chance-of", rf"\b{_OUTCOME} with (?:an? )?(?:unknown )?probability"),
    Cue("chance-of", rf"\bnumber of {_OUTCOME}"),
    Cue(
        "parameter-described",
        r"\b(?:probability|chance|proportion|fraction|percentage)(?: ¤)? (?:of|that|who|with) "
        r"(?P<what>[a-z' -]+?)(?: is ¤| by | and |[.,?:]|$| ¤)",
    ),
    Cue(
        "parameter-described",
        r"\b(?!the|its|with|unknown|true|sample|population)(?P<what>[a-z]+) "
        r"(?:probability|rate)\b(?! of| that| ¤ of| ¤ that)",
    ),
    Cue("parameter-described", r"(?P<what>[a-z]+) with (?:an? )?(?:unknown )?probability ¤"),
    Cue("negating", r"\b(?:not?|non|never|without|fail\w* to)\b|n't"),
    # Events in time.
    Cue("stretch-of-time", r"\bin (?:a )?time (?:interval )?(?:of length )?{t:math}"),
    Cue("stretch-of-time", rf"{{t:number}}[- ](?P<unit>{_EXTENT})s?\b"),
    Cue(
        "events",
        rf"{{k:number}} (?!(?:{_TIME})s?\b)[a-z]+ (?:[a-z]+ ){{0,6}}?(?:in|over|during|along) "
        rf"(?:an? |time )?{{t:number}}(?:[- ](?P<unit>{_EXTENT}))?",
    ),
    Cue("unit-of-time", rf"(?!(?<=the )second)\b(?P<unit>{_TIME})s?\b"),
    Cue("events", rf"\b{_SEE} {_ABOUT}{{k:number}} (?!(?:{_TIME})s?\b|per\b)[a-z]"),
    Cue(
        "events",
        rf"{{k:number}} (?!(?:{_TIME})s?\b)(?:[a-z]+ ){{1,2}}(?:(?:are|were) (?:seen|observed"
        rf"|counted|recorded|detected)|arrive|occur|pass|enter|happen)",
    ),
    Cue("unit-of-rate", rf"\bper (?P<unit>{_EXTENT})"),
    Cue("unit-of-rate", r"\b(?P<unit>hourly|daily|weekly|monthly|yearly|annual)\b"),
    Cue("no-individual", rf"^(?:{_AFTER_A_MEASURE}|time)$"),
    # Tables.
    Cue("so-many-units", r"{n:number} (?:[a-z-]+ )??(?P<unit>[a-z]{3,})s\b"),
    Cue("heads-values", r"s$|^(?:number|no\.|#|[xk]$)|\b(?:value|score|size|rating|children)"),
    Cue("row-of-totals", r"^(?:sums?|totals?|Σ|∑)\b"),
    Cue("plain-frequencies", r"\bfreq|\bobserved\b"),
    Cue(
        "frequencies",
        r"\bfreq|\bobserved$|^counts?$|^(?:number|no\.?|#) of (?:trials|days|intervals|times"
        r"|weeks|plots|families|samples|observations|students)|^[fO](?:_\{?[ik]\}?)?$",
    ),
    Cue(
        "derived-series",
        r"\b(?:pred|fit|resid|res\b|estimat|expected|deviation|squared?\b|prob)|\\Pr",
    ),
)
