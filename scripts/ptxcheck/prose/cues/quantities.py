"""Phrases that name a statistic, or give it a value."""

from ptxcheck.prose.cue import Cue

_ROUGHLY = (
    r"(?:(?:about|approximately|roughly|then|therefore|thus|only|just|known to be|equal to"
    r"|found to be) )*"
)
_WHOSE = r"(?: (?:of|for) (?:the|this|these|our|its|their)(?: [a-z]+){1,3}| here)?"
_GIVES = (
    rf"{_WHOSE}(?: (?:is|was|are|equals|of|comes to|works out to|will be))?(?: the sum"
    rf"| given by)?:? {_ROUGHLY}{{value:number}}"
)
_QUALIFIED = r"(?:of|for|at|with) (?:(?! is )[^,;]){1,60}"
P_VALUE = r"(?:\bp|¤)[- ]?value"

# What each quantity is called. The keys are the values of `Quantity`.
_NAMES = {
    "size": r"\bsample size",
    "sample mean": r"\bsample (?:mean|average)(?: [a-z]+)??",
    "sample variance": r"\bsample variance",
    "sample standard deviation": r"\bsample standard deviation",
    "mean": r"(?<!sample )(?<!error of the )\b(?:mean|average[ds]?)(?: [a-z]+){0,2}?",
    "variance": r"(?<!sample )\bvariance",
    "standard deviation": r"(?<!sample )\bstandard deviation",
    "median": r"\bmedian(?: [a-z]+)??",
    "total": r"\b(?:total(?: [a-z]+){0,2}?|sum(?:ming)?(?: to)?)",
    "sample proportion": r"\bsample proportion",
    "standard error": r"\bstandard error(?: of the mean)?",
    "margin of error": r"\bmargin of error",
    "critical value": r"\bcritical values?",
    "test statistic": r"(?:\btest |\bthe |\b[zt][- ]|¤[- ]|squared? )statistic",
    "p-value": P_VALUE,
    "degrees of freedom": r"\bdegrees of freedom",
    "expected count": r"\bexpected (?:count|frequency)(?: (?:in|for) each [a-z]+)?",
    "power": r"\bpower",
    "slope": r"\bslope",
    "intercept": r"\bintercept",
    "correlation": r"\bcorrelation(?: coefficient)?",
    "coefficient of determination": r"\bcoefficient of determination(?: ¤)?",
    "residual sum of squares": (
        r"\b(?:RSS|SSE|residual sum of squares|sum of squared (?:residuals|errors))"
    ),
    "total sum of squares": r"\b(?:SST|TSS|total sum of squares)",
}

CUES = (
    *(Cue(f"gives-{name}", words + _GIVES) for name, words in _NAMES.items()),
    *(Cue(f"names-{name}", words + r"\b") for name, words in _NAMES.items()),
    Cue("gives-degrees of freedom", r"{value:number} degrees? of freedom"),
    Cue(
        "gives-size",
        r"^(?!two|one){value:number} (?:[a-z¤]+ ){1,5}?(?:ha(?:ve|d)|gi?a?ve|yield(?:ed)?"
        r"|add(?:ed)? up|sum|total|average)\b",
    ),
    Cue("gives-mean", r"{value:number} (?:[a-z]+ ){0,3}on average\b"),
    Cue("gives-total", r"\b(?:add(?:s|ed|ing)? up to|totall?(?:ing|ed)) {value:number}"),
    Cue(
        "gives-expected count",
        r"\bexpect {value:number} (?:[a-z]+ )?(?:(?:in|for|of|on) )?(?:each|per|every)\b",
    ),
    *(
        Cue(f"gives-{name}", rf"{_NAMES[name]} {_QUALIFIED} is {_ROUGHLY}{{value:number}}")
        for name in ("critical value", "margin of error", "p-value")
    ),
    Cue("before-operands", r"\bthe (?:mean|average|sum|median)(?: [a-z]+){0,2} of $"),
    Cue("classes", r"{count:number} (?:classes|categories|cells|bins)\b"),
    Cue(
        "estimated-parameters",
        r"{count:number} (?:(?:estimated|fitted) parameters?|parameters? (?:is |are |was "
        r"|were )?(?:estimated|fitted))",
    ),
    Cue("estimated-parameters", r"\bestimated? {count:number} parameter"),
    Cue("gives-size", r"\b(?:samples? of size|(?:sample|survey|poll) of(?: size)?) {value:number}"),
    Cue(
        "gives-size", r"{value:number} (?:[a-z]+ ){0,2}(?:measurements|observations|data points)\b"
    ),
    Cue(
        "gives-size", r"\b(?:sampl|measur|test|weigh|observ)(?:e|es|s|ed)? {value:number} [a-z]+s\b"
    ),
    Cue(
        "gives-size",
        r"{value:number} (?:[a-z]+ ){1,3}(?:are|were) (?:sampled|measured|tested|weighed)",
    ),
)
