"""Phrases that describe the usual experiments: coins, dice and arrivals."""

from ptxcheck.prose.cue import Cue

_FAIR = r"(?:fair|balanced|unbiased|standard|ordinary)"
_DIE = r"(?:die|dice|D\d+)"
_THROW = r"(?:flip|toss|roll|throw)\w*"
_BE = r"(?:be|is|denotes?|counts?|represents?|for|equals?)"
_SUCCESS = r"(?:heads?|success)"
_COMING_UP = r"(?:(?:coming up|landing(?: on)?|showing|getting|a) )*"
_UNIT = (
    r"(?P<unit>(?<!the )second|minute|hour|day|week|month|year|mile|km|page|acre"
    r"|(?:kilo)?(?:met(?:er|re)|base))s?\b"
)
_RESULT = r"(?P<what>heads?|tails?|success)(?:es)?"
_SEEING = (
    r"(?:(?:we|you|it) )?(?:first )?(?:(?:see|get|roll|comes? up|lands?(?: on)?|show)s? )?"
    r"(?:(?:the|our) first |an? )?"
)
_END = r"(?:\.|$| and (?=¤|let|write|we|assume|suppose|find)|, (?:and|so|then|with|which)\b)"
_EVENT = r"(?:be |for |denotes? |is )?(?:the )?event (?:that |of )?"

_ROLLED = r"(?: (?:roll|die|number|result))?"
_COMPARED = (
    r"(?:exactly |equal to |(?P<sign>at least|at most|above|below|over|under|exceeds|[<≤>≥]"
    r"|(?:more|greater|higher|larger|less|fewer|lower|smaller) than) ?)?"
)
_OR_BEYOND = r"(?: (?P<or>or (?:more|greater|less|fewer)))?"

CUES = (
    # Events in words.
    Cue(
        "tally-event",
        rf"^(?:the )?(?P<tally>sum|total|product|first|second|1st|2nd){_ROLLED}"
        r"(?: of the (?:two )?(?:rolls|dice|numbers))? (?:is |equals |shows |of )?"
        rf"(?:(?P<parity>even|odd)|{_COMPARED}(?:(?:an? )?{{value:number}}{_OR_BEYOND}|the "
        rf"(?P<other>first|second){_ROLLED}))$",
    ),
    Cue(
        "tally-event",
        rf"^(?:there (?:are|is) |we (?:get|see) |getting |seeing )?{_COMPARED}(?:{{value:number}}"
        rf"|no){_OR_BEYOND} (?P<tally>heads?|tails?)(?: appears?| occurs?)?$",
    ),
    Cue("names-event", rf"{{name:math}} {_EVENT}(?P<what>[^¤.,;]*)"),
    Cue("clause-ends", r"^(?:[.;]|$|,? (?:and )?(?:let )?¤ (?:be )?the event)"),
    # The experiment.
    Cue(
        "repeated",
        rf"\b{_THROW} (?:[^\s.¤]+ ){{0,6}}?(?:{{count:number}} times|once|(?P<two>twice))\b",
    ),
    Cue(
        "repeated",
        r"{count:number} (?:(?:independent|fair|coin|successive|Bernoulli) )*(?:flips|tosses|rolls"
        r"|trials)\b",
    ),
    Cue(
        "repeated",
        rf"(?:{{count:number}}|(?P<two>pair of)) (?:{_FAIR},? )?(?:\w+-sided )?(?:coins|dice)\b",
    ),
    Cue("repeated-until", rf"\b{_THROW}\b.*\b(?:until|repeatedly)\b"),
    Cue("fair-coin", rf"\b{_FAIR} coins?\b|\bcoins? (?:is|are) fair\b"),
    Cue("fair-die", rf"\b{_FAIR},? (?:\w+-sided )?{_DIE}\b|\b{_DIE} (?:is|are) fair\b"),
    Cue(
        "doubting-fairness",
        r"\b(?:whether|unfair|than|suspect|hypothesis|weighted|loaded|biased|wonder|not|another"
        r"|other|also|either)\b|\?",
    ),
    Cue(
        "about-trials",
        rf"\b(?:coin|{_DIE}\b|flip|toss|roll|trials|heads|tails|success|bias)|¤ \w+ the "
        r"(?:sum|total|average|product|max|min|larger|smaller|result|outcome|score|number)",
    ),
    Cue("marked-faces", r"\b(?:faces|sides|marked|labell?ed|numbered|painted)\b"),
    Cue("until-first", rf"\buntil {_SEEING}{_RESULT}(?: appears| occurs| comes up)?{_END}"),
    Cue(
        "counts-all-trials",
        rf"{{name:math}} {_BE} the number of (?:flips|tosses|rolls)(?: needed| required)?\.$",
    ),
    Cue("about-dice", rf"\b{_DIE}\b"),
    Cue("die-sides", r"{count:number}-sided|\bD(?P<digits>\d\d?)\b"),
    Cue(
        "die-faces",
        r"\b(?:faces|sides)(?: are)?(?: numbered| labell?ed| marked| showing)? {faces:numbers}",
    ),
    Cue(
        "success-chance",
        rf"\b{_SUCCESS}(?: on (?:a|each) \w+)? with (?:an? )?(?:unknown )?probability "
        rf"(?:of )?{{value:number}}",
    ),
    Cue("success-chance", rf"\bprobability (?:of )?{{value:number}} of {_COMING_UP}{_SUCCESS}"),
    Cue(
        "success-chance",
        rf"\b(?:probability|chance) of {_COMING_UP}{_SUCCESS}(?: on each \w+)? "
        rf"(?:is )?{{value:number}}",
    ),
    Cue("success-chance", r"\bheads {value:number} of the time"),
    Cue("success-chance", r"\b(?:bias|success probability) (?:of |is )?{value:number}"),
    # Its variables.
    Cue(
        "counts-successes",
        rf"{{name:math}} {_BE} the (?:total )?(?:number of )?(?:times {_SEEING})?{_RESULT}"
        rf"(?: (?:obtained|observed|seen|rolled))?(?:{_END}| in (?:all|the|these|those)? ?"
        rf"(?:{{count:number}} )?(?:independent |Bernoulli )*(?:flips|tosses|rolls|trials))",
    ),
    Cue("counts-successes", rf"\bcount the number of {_RESULT},? {{name:math}}{_END}"),
    Cue(
        "counts-trials",
        rf"{{name:math}} {_BE} the number of (?:flips|tosses|rolls|trials) (?:needed |required )?"
        rf"(?:until|to|up to and including) {_SEEING}{_RESULT}(?: appears| occurs)?{_END}",
    ),
    Cue(
        "indicate-heads",
        r"{names:maths} (?:to |each )?indicates? heads on (?:each|the \w+) (?:flip|toss)",
    ),
    Cue(
        "of-the-rolls",
        rf"{{name:math}} {_BE} the (?P<what>sum|total|average|product|maximum|larger|minimum"
        r"|smaller)(?: value)?(?: of the (?:two |three |\d+ )?(?:rolls|dice|results|numbers|faces"
        rf"|values)(?: rolled| shown| showing)?)?{_END}",
    ),
    Cue(
        "one-roll",
        rf"{{names:maths}} {_BE} (?:the|each) (?:roll's result|(?:roll|result|outcome|score"
        r"|number (?:rolled|shown|showing))s?)(?: (?:of|on) (?:rolling )?(?:an?|the|each) "
        rf"(?:{_FAIR} )?(?:\w+-sided )?(?:{_DIE}|rolls?))?{_END}",
    ),
    # Arrivals.
    Cue("poisson-process", r"\bpoisson\b"),
    Cue(
        "arrival-rate",
        rf"{{value:number}} (?:[a-z]+ ){{0,2}}(?:an? |each |(?:per|every) "
        rf"(?:{{per:number}} )?){_UNIT}",
    ),
    Cue(
        "window",
        r"\b(?:in|on|during|over|within|for|along) (?:(?:an?|the|next|first|second|given) )*"
        rf"(?:(?P<half>half)[- ](?:an? )?|{{value:number}}[- ]|(?!\w+s\b)){_UNIT}"
        r"(?P<more> (?:and a|half|\d))?",
    ),
    Cue(
        "counts-arrivals",
        rf"{{name:math}} (?:counts?|{_BE} the (?:total )?(?:number|count)) (?:the number )?"
        rf"(?:(?:of|the) (?=(?P<what>[a-z]+)))?+(?!{_UNIT})(?:[a-z]+{_END}"
        r"|(?P<windowed>[a-z ]*?\b(?:in|on|during|over|within)) )",
    ),
    Cue("only-some", r"%|\b(?:percent|with probability|fraction|proportion|of them|of these)"),
)
