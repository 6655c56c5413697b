"""Phrases that report data: lists of observations, counts, and the headings of tables."""

from ptxcheck.prose.cue import Cue

TIME = r"sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year"
TRIALS = r"(?:flips|tosses|trials|rolls|throws|spins|attempts|shots)\b"
# What a rate of events may be reckoned by.
_EXTENT = rf"{TIME}|page|meter|metre|mile|km|acre"
_MEASURE = r"[mck]?[mg]|ft|lb|gram|inche|meter|metre|mile|pound|point"
_ITEM = rf"{{:number}}(?: (?:{TIME}|{_MEASURE}|in)s?\b\.?)?"
_SEE = r"\b(?:sees?|saw|observ\w+|gets?|got|count\w*|finds?|found|show\w*|record\w*|detect\w*)"
_HAPPEN = r"(?:arrive|occur|pass|(?:are|were) (?:\w+ed|seen))"
_OUTCOME = r"(?P<what>heads?|tails?|success(?:es)?|failures?)\b"
_NOT_A_BOUND = r"(?<!least )(?<!most )(?<!than )(?<!first )(?<!expect )"
# After these words, or before a unit, a number counts no successes.
_BEFORE_A_MEASURE = """of for in at by per to on than least most first last within after before over
under about from between or a an the is be was every each age size"""
_UNIT = rf"(?:{TIME}|{_MEASURE}|and|or|to|percent|degree|dollar|decimal|more|side|group)s?\b"

CUES = (
    Cue(
        "number-in-words",
        r"(?<![-¤])(?<!\ba )(?<!first )(?!¤){value:number}(?<!%)(?![-%\w]| ?%| percent)"
        r"(?! (?:otherwise|elsewhere))",
    ),
    Cue("only-a-value", r"^(?:about |approximately |roughly )?{value:number}(?: [a-z]+){0,3}\.?$"),
    Cue("from-to", r"\b(?:from|is) {low:number}(?: [a-z]+)? to {high:number}"),
    Cue("from-to", r"\b(?:between|are) {low:number}(?: [a-z]+)? and {high:number}"),
    # Samples.
    Cue("list-of-data", rf"{_ITEM}(?:(?: ?[,;](?: and)? ?| and ){_ITEM})+"),
    Cue("observing", rf"{_SEE}\b|\b(?:data|sampl|measur|values|times|after|wait|lifetime|drawn)"),
    Cue(
        "before-no-data",
        r"\b(?:when|deviations|squares|residuals|means|expected|predicted|probabilities|ratio|AIC)"
        r"(?: [a-z]+){0,4}:? $",
    ),
    Cue("before-no-data", r"\b(?:mean and (?:the )?(?:variance|standard)|moments)[a-z ]{0,40}:? $"),
    Cue("one-observation", rf"\b(?:takes|took|needs?|needed) {{value:number}} {TRIALS}"),
    Cue("one-observation", rf"{_SEE} (?:an?|the) (?:[a-z]+ ){{1,4}}?(?:at|of) {{value:number}}"),
    Cue(
        "one-observation",
        r"\b(?:observed|single|observe one) \w+(?: \w+)?(?: is| was| of|,) {value:number}",
    ),
    Cue("one-observation", r"\bobserv(?:e|es|ed|ing|ation)(?: that)? {value:math}(?:[.,]|$| and)"),
    Cue("one-observation", rf"\b(?:after|lasts|lasted) {{value:number}} (?:{TIME})s?\b"),
    # Successes in trials.
    Cue("seeing", rf"{_SEE}\b|\bof (?:them|these|those)\b"),
    Cue("successes", rf"{_NOT_A_BOUND}{{k:number}} (?:of them )?(?:are |were )?{_OUTCOME}"),
    Cue(
        "so-many-of",
        rf"{_NOT_A_BOUND}{{k:number}} (?:{_OUTCOME} (?:in|from)|(?:[a-z]+ )?(?:out )?of) "
        r"(?:the |these )?{n:number}(?!%)",
    ),
    Cue("so-many-of", rf"{{n:number}} {TRIALS} with {{k:number}} {_OUTCOME}(?! and \d)"),
    Cue("of-so-many", r"\b(?:of|among) {n:number} (?:[a-z]+ ){0,4}[a-z]+, {k:number} [a-z]"),
    Cue("hits-and-misses", r"{k:number} \w+ and (?:miss|fail|los)\w* {m:number}"),
    Cue("hits-and-misses", r"{k:number} \w+ and {m:number} (?:miss|loss)"),
    Cue(
        "a-tally",
        "".join(rf"(?<!\b{word} )" for word in _BEFORE_A_MEASURE.split())
        + rf"(?<!,)(?!one\b|two\b|once|twice|¤){{k:number}}(?<!%)(?= (?!{_UNIT})[a-z]|[.,]? ?$|,)",
    ),
    Cue("not-observed", r"\b(?:would|expect\w*|extreme|probability (?:that|of \w+ing) (?:at|\d))"),
    Cue("chance-of", rf"\b(?:probability|chance)(?: ¤)? (?:of|that) (?:[a-z]+ ){{0,5}}?{_OUTCOME}"),
    Cue("chance-of", rf"\b{_OUTCOME} with (?:an? )?(?:unknown )?probability"),
    # Events in time.
    Cue("stretch-of-time", rf"{{t:number}}[- ](?P<unit>{_EXTENT})s?\b"),
    Cue(
        "events",
        rf"{{k:number}} (?!{_UNIT})[a-z]+ (?:[a-z]+ ){{0,6}}?(?:in|over|during|along) (?:an? )?"
        rf"{{:number}}[- ](?:{_EXTENT})",
    ),
    Cue("events", rf"{_SEE} {{k:number}} (?!{_UNIT}|per\b)[a-z]"),
    Cue("events", rf"{{k:number}} (?!{_UNIT})(?:[a-z]+ ){{1,2}}{_HAPPEN}"),
    Cue("unit-of-time", rf"(?!(?<=the )second)\b(?P<unit>{TIME})s?\b"),
    Cue("unit-of-rate", rf"\bper (?P<unit>{_EXTENT})"),
    Cue("unit-of-rate", r"\b(?P<unit>hourly|daily|weekly|monthly|yearly|annual)\b"),
    # Tables.
    Cue("heads-values", r"s$|^(?:number|no\.|#|[xk]$)|\b(?:value|score|size|rating|children)"),
    Cue("row-of-totals", r"^(?:sums?|totals?|Σ|∑)\b"),
    Cue("plain-frequencies", r"\bfreq|\bobserved\b"),
    Cue("frequencies", r"\bfreq|\bobserved$|^counts?$|^(?:number|no\.?|#) of |^[fO](?:_\{?i\}?)?$"),
    Cue("derived-series", r"\b(?:pred|fit|resid|res\b|expected|deviation|squar|differen|prob)"),
)
