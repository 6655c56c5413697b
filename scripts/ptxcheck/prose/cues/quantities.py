"""Phrases that name a statistic, or give it a value."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.data import TIME, TRIALS

MLE = r"(?:\bM\.?L\.?E\.?s?\b|\bmaximum[- ]likelihood (?:estimat\w+|values?)|\bML estimat\w+)"
P_VALUE = r"(?:\bp|¤)[- ]?value"
_OF = r"(?: (?:of|for) (?:{target:math}(?= is)|(?:the|this|these|our|its|their)(?: [a-z-]+){1,3}))?"
_IS = (
    r"(?:(?:, which)? (?:is|was|are|equals|of|comes to|works out to|will be))?(?: given by)?:? "
    r"(?:(?:about|approximately|roughly|then|therefore|thus|only|just|known to be|equal to) )*"
)
# A name is explained, and the sentence then closes with its value.
_AT_LAST = (
    r" is (?P<aside>(?:the|an?|found|obtained) "
    r"(?:[^;:]*(?::|, (?:which|and) (?:comes|works out) to|, giving)"
    r"|(?:(?! of )[^;:])*, (?:which is|namely))) (?:about )?{value:number}(?: [a-z]+)?\.?$"
)

# What each quantity is called. The keys are the values of `Quantity`.
_NAMES = {
    "size": r"\bsample size",
    "mean": r"\b(?:(?:mean(?! square)|average[ds]?)(?: [a-z]+){0,2}?"
    r"|Bayes estimat\w+(?: under [a-z -]+ loss)?)",
    "variance": r"\bvariance",
    "standard deviation": r"\bstandard deviation",
    "median": r"\bmedian(?: [a-z]+)??",
    "mode": r"\b(?:mode|MAP(?: estimat\w+)?)",
    "Fisher information": r"\bFisher information(?: (?:in|for) (?:[a-z]+ ){0,2}[a-z]+)?",
    "Cramér-Rao bound": r"\b(?:(?:Rao|the|information|variance) (?:lower )?bound|CRLB)",
    "moment estimate": r"\bmoments? estimat\w+",
    "total": r"\b(?:total(?: [a-z]+){0,2}?|sum(?:ming)?(?: to)?|add\w* up to)",
    "sample proportion": r"\bsample proportion",
    "standard error": r"\bstandard error",
    "margin of error": r"\bmargin of error",
    "confidence level": r"\b(?:confidence level|level of confidence)",
    "significance level": r"\b(?:significance level|level of significance|at level)",
    "critical value": r"\b(?:critical values?|(?<=the )(?:[tz¤][- ])?multiplier)",
    "test statistic": r"(?:\btest |\bthe |\b[ztF][- ]|ratio |¤[- ]|squared? )statistic",
    "p-value": P_VALUE,
    "degrees of freedom": r"\bdegrees of freedom",
    "slope": r"\bslope",
    "intercept": r"\bintercept",
    "correlation": r"\bcorrelation(?: coefficient)?",
    "coefficient of determination": r"\bcoefficient of determination(?: ¤)?",
    "residual sum of squares": r"\b(?:RSS|SSE|residual sum of squares|sum of squared residuals)",
    "total sum of squares": r"\b(?:SST|TSS|total sum of squares)",
    "pooled variance": r"\bpooled (?:sample )?variance",
    "number of groups": r"\bnumber of (?:groups|treatments)",
    "estimate": MLE,
    "log-likelihood": r"\bmaxim(?:um|i[sz]ed) log[- ]?likelihood",
    "Hessian": r"\bHessian(?: matrix)?",
    "information": r"\bobserved information(?: matrix)?",
    "covariance matrix": r"\b(?:covariance matrix|inverse (?:[a-z]+ ){0,3}(?:Hessian|information))",
    "number of parameters": r"\bnumber of parameters",
    "AIC": r"\bAIC",
    "BIC": r"\bBIC",
    "Akaike weight": r"\bAkaike weight",
}
# The other ways of giving one a value.
_GIVING = {
    "size": (
        rf"{{value:number}} (?:[a-z]+ ){{0,2}}(?:measurements|observations|data points|{TRIALS})",
        r"\b(?:fit(?:ted)?|regression|based) (?:to|on) {value:number} (?:[a-z]+ )?[a-z]+s\b",
        r"{value:number} (?:paired )?(?:differences|pairs|readings)\b",
        r"\b(?:samples? of size|(?:sample|survey|poll|batch|study|group) of) {value:number}",
        r"\b(?:flip|toss|roll|throw|spin|spun)\w* (?:[a-z-]+ ){0,4}{value:number} times",
        r"\b(?:sampl|survey|poll|test|inspect|plant|ask|measur|weigh)(?:e|es|s|ed)? "
        r"{value:number} [a-z]+s\b",
        rf"(?:^|, |s )(?:out of|of|among|^for|^using) (?:the )?{{value:number}} "
        rf"(?!(?:{TIME})s?\b)[a-z]",
        r"^(?!two|one){value:number} (?:[a-z¤]+ ){1,5}?(?:ha(?:ve|d)|gi?a?ve|add up|were|are)\b",
    ),
    "confidence level": (
        r"{value:number}(?: ?%)? (?:[a-z-]+ ){0,2}?(?:confiden|Wald|CI|interval)",
    ),
    "significance level": (r"{value:number}(?: ?%)? (?:significance )?level\b(?! of conf)",),
    "sample proportion": (r"\b(?:finds?|found|shows?) that {value:number}(?<=%)",),
    "critical value": (
        r"\bcritical values? (?:of|for|at|on|with) [^,;]{1,60}? is {value:number}",
        r"% (?:point|cutoff)(?: (?:of|for|on|with) [^,;]{1,60}?)? is {value:number}",
    ),
    "Cramér-Rao bound": (
        r"\bvariance (?:[\w¤]+ ){0,7}(?:is at least|(?:less than|below)) {value:math}",
    ),
    "number of groups": (r"{value:number} (?:groups|treatments)\b",),
    "degrees of freedom": (r"{value:number} (?:residual )?(?:degrees? of freedom|d\.?f\b)",),
    "estimate": (
        r"(?<!negative log-)likelihood[ ¤,]*(?:is (?:greatest|maximi[sz]ed)|\w+ its maximum|peaks) "
        r"at {value:math}",
    ),
    "number of parameters": (r"{value:numbers} (?:free |fitted |estimated )?parameters?\b",),
    "AIC": (r"\bAIC(?:s| values| scores) are {value:numbers}",),
    "Akaike weight": (r"\bAkaike weights are {value:numbers}",),
}

CUES = (
    *(Cue(f"names-{name}", rf"{words}(?:s?\b)") for name, words in _NAMES.items()),
    *(Cue(f"gives-{name}", f"{words}{_OF}{_IS}{{value:number}}") for name, words in _NAMES.items()),
    *(Cue(f"gives-{name}", f"{words}{_AT_LAST}") for name, words in _NAMES.items()),
    *(Cue(f"gives-{name}", each) for name, rows in _GIVING.items() for each in rows),
    # "The mean of 3 and 5", and "the mean and the variance are 3 and 5".
    Cue("before-operands", r"\bthe (?:mean|average|sum|median)(?: [a-z]+){0,2} of $"),
    Cue("before-operands", r" and (?:\w+ ){1,4}are:? $"),
    Cue("from-the-sample", r"\bsampl|\bobserv|\bmeasure|\bdata\b|\bdifferences\b|\breadings\b"),
    Cue(
        "of-a-population", r"\b(?:population|known|true|claim|hypothes|advertis|supposed|national)"
    ),
)
