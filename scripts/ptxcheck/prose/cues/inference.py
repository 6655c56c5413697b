"""Phrases about samples, intervals, tests and regression."""

from ptxcheck.prose.cue import Cue

_ROUGHLY = (
    r"(?:(?:about|approximately|roughly|then|therefore|thus|only|just|known to be|equal to"
    r"|found to be) )*"
)
_WHOSE = r"(?: (?:of|for) (?:the|this|these|our|its|their)(?: [a-z]+){1,2}| here)?"
_GIVES = (
    rf"{_WHOSE}(?: (?:is|was|are|equals|of|comes to|works out to|will be))?(?: the sum"
    rf"| given by)?:? {_ROUGHLY}{{value:number}}"
)
_QUALIFIED = r"(?:of|for|at|with) (?:(?! is )[^,;]){1,60}"
_P_VALUE = r"(?:\bp|¤)[- ]?value"
_INTERVAL = r"(?:confidence|Wald|CIs?\b|interval)"
_LINE = (
    r"(?:least[- ]squares|(?:linear )?regression (?:line|equation|gives)|linear regression"
    r"|best[- ](?:linear )?fit(?:ting)? (?:line|as|is)|line of best fit)"
)
_NULL = r"(?:(?:the|our|this) (?:null|hypothesis|claim)|¤|H_?0|it\b|\.?$)"

# What each quantity is called. The keys are the values of `Quantity`.
_NAMES = {
    "size": r"\bsample size",
    "sample mean": r"\bsample (?:mean|average)(?: [a-z]+)??",
    "sample variance": r"\bsample variance",
    "sample standard deviation": r"\bsample standard deviation",
    "mean": r"(?<!sample )(?<!error of the )\b(?:mean|average[ds]?)(?: [a-z]+){0,2}?",
    "variance": r"(?<!sample )\bvariance",
    "standard deviation": r"(?<!sample )\bstandard deviation",
    "median": r"\bmedian",
    "total": r"\b(?:total(?: [a-z]+){0,2}?|sum(?:ming)?(?: to)?)",
    "sample proportion": r"\bsample proportion",
    "standard error": r"\bstandard error(?: of the mean)?",
    "margin of error": r"\bmargin of error",
    "critical value": r"\bcritical values?",
    "test statistic": r"(?:\btest |\bthe |\b[zt][- ]|¤[- ]|squared? )statistic",
    "p-value": _P_VALUE,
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
    Cue("gives-total", r"\b(?:add(?:s|ed|ing)? up to|totall?(?:ing|ed)) {value:number}"),
    Cue(
        "gives-expected count",
        r"\bexpect {value:number} (?:[a-z]+ )?(?:(?:in|for|of|on) )?(?:each|per|every)\b",
    ),
    *(
        Cue(f"gives-{name}", rf"{_NAMES[name]} {_QUALIFIED} is {_ROUGHLY}{{value:number}}")
        for name in ("critical value", "margin of error", "p-value")
    ),
    Cue("classes", r"{count:number} (?:classes|categories|cells|bins)\b"),
    Cue(
        "estimated-parameters",
        r"{count:number} (?:(?:estimated|fitted) parameters?|parameters? (?:is |are |was "
        r"|were )?(?:estimated|fitted))|\bestimated? {other:number} parameter",
    ),
    Cue("gives-size", r"\b(?:sample|survey|poll)(?: of size| of) {value:number}"),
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
    Cue(
        "about-inference",
        r"\bsample (?:mean|variance|standard|size|proportion)|\brandom sample|\btype II error"
        r"|\bnull hypothesis"
        r"|\bconfidence (?:interval|level|limit)|% (?:confident|CI)|\bmargin of error\b.*\bconfiden"
        r"|\bsignificance level|\blevel of significance|\bchi-squared?|\bgoodness[- ]of[- ]fit"
        r"|\bstandard (?:deviation|error)|\bstatistic\b|\bdegrees of freedom|\bp[- ]value"
        rf"|{_LINE}|best fit|coefficient of determination|\bcorrelation coefficient|\bresiduals\b"
        r"|\b(?:reject|test) (?:the hypothesis|¤:|¤ (?:at|against))|(?:one|two|1|2)-tailed"
        r"|-sided (?:¤ )?test"
        r"|¤-value\b[^.]*\b(?:reject|significan|test\b)",
    ),
    Cue("hinting-at-inference", r"\b(?:sample|hypothesis|reject|observations|significant)\b"),
    Cue("asking", r"\b(?:find|compute|calculate|determine|give|construct|state|what (?:is|are))\b"),
    Cue("from-the-sample", r"\bsampl|\bobserv|\bmeasure|\bdata\b"),
    Cue(
        "of-a-population",
        r"\b(?:population|known|claim\w*|hypothes\w+|advertis\w+|supposed|national\w*"
        r"|historical\w*)\b",
    ),
    Cue("of-the-truth", r"\b(?:true|truly|actual\w*|in fact|really|alternative)\b"),
    Cue(
        "plainly-of-the-data",
        r"\b(?:the|their|its) (?:mean|average|median|variance|standard deviation)"
        r"(?: of (?:the|these|this) (?:data(?: set)?|sample|values|scores|measurements"
        r"|numbers))? (?:is|was)\b",
    ),
    Cue(
        "beyond-the-data",
        r"\b(?:population|hypothes|claim|expected|distribut|probabilit|true\b|random variable"
        r"|weighted)",
    ),
    Cue(
        "changed-data",
        r"\b(?:remov|tripl|quadrupl|halv|(?:increas|decreas|shift)\w+ (?:by|the|each)|delet|omit"
        r"|exclud|replac|correct(?:ed|ing)|multipli|convert|doubl|outlier"
        r"|trimm|without the"
        r"|(?:is|are|was|were) added|adds?\b|adding|additional|new (?:value|observation|data)"
        r"|first (?:\d|two|three|four|five))",
    ),
    Cue(
        "reworked-data",
        r"\b(?:weighted|weights of \d|credits?|differences|midpoints?|grouped|coded|ranks|logs?"
        r"|logarithms?|respectively|with (?:\w+ )?frequenc\w+|must|needs?"
        r"|five-number|(?:first|last) (?:few )?(?:values|rows)|population consists|thousands?"
        r"|millions?)\b",
    ),
    Cue("another-owner", r"\b(?!(?:sample|data|set|it|let|that)['’])\w+['’]s\b"),
    Cue(
        "two-samples",
        r"\b(?:two[- ]sample|two (?:\w+ )?(?:samples|groups|populations|means|proportions)"
        r"|difference (?:in|between|of)|control|pooled|second sample|each (?:group|sample))",
    ),
    Cue("paired", r"\b(?:paired|matched|before and after|differences)\b"),
    Cue(
        "biased-variance", r"\b(?:maximum likelihood|MLE|biased|uncorrected|divi[ds]\w+ by (?:n|¤))"
    ),
    # Intervals.
    Cue("confidence", r"\bconfidence (?:interval|limit)|\bCIs?\b"),
    Cue("an-interval", r"(?<!in the )\bintervals?\b|\bCIs?\b|\bconfiden(?:t|ce limits)\b"),
    Cue(
        "no-interval",
        r"\b(?:if|would|suppose|not|narrower than|wider than|compare\w*|reports?|claims?)\b[^¤]*¤",
    ),
    Cue("percentage-points", r"\bpercentage points"),
    Cue(
        "level",
        rf"{{level:number}}(?P<percent> ?%| percent)? (?:[a-z-]+ ){{0,2}}?(?:{_INTERVAL}"
        rf"|confident|level of confidence)",
    ),
    Cue(
        "level",
        r"\b(?:confidence level|level of confidence|confidence coefficient)(?: of| is)? "
        r"{level:number}(?P<percent> ?%)?",
    ),
    Cue(
        "other-target",
        r"\b(?:interval|CI|limits|test) (?:for|of|on|about) (?:the |a |its )?(?:\w+ )?"
        r"(?:variance|standard deviation|slope|intercept|odds|ratio|median|total|rate"
        r"|correlation|coefficient|(?:week|month|year)ly|annual|number)"
        r"|compar\w+ (?:\w+ ){0,2}variances|finite population"
        r"|\b(?:upper|lower) (?:confidence )?bound"
        r"|Bonferroni",
    ),
    Cue("no-student", r"\b(?:not|instead|rather|or|either|approximat\w+)\b"),
    Cue("student", r"(?:\bt|¤)[- ](?:distribution|interval|test|table)|\bStudent"),
    # Tests.
    Cue(
        "significance",
        r"{level:number}(?P<percent> ?%)? (?:significance level|level of significance|level\b"
        r"(?! of conf))",
    ),
    Cue(
        "significance",
        r"\b(?:significance level|level of significance|at level)(?: of| is)? {level:number}"
        r"(?P<percent> ?%)?",
    ),
    Cue("testing", rf"\bhypothes|\btest\b|\breject|{_P_VALUE}|\bsignifican"),
    Cue(
        "other-test",
        r"\b(?:ANOVA|analysis of variance|(?:F|sign|rank|permutation|randomization|ratio|Wald"
        r"|runs)[- ](?:test|statistic)|Wilcoxon|Whitney|Kolmogorov|Fisher|McNemar|simulat\w+"
        r"|bootstrap\w*|regression|correlation|least[- ]squares|slope)",
    ),
    Cue("about-power", r"\bpower\b|\btype (?:II|2)\b|\brejection region"),
    Cue("one-tailed", r"\b(?:one|1|left|right|upper|lower)[- ](?:tail|sided)|\bfor one\b"),
    Cue("two-tailed", r"\b(?:two|2)[- ](?:tail|sided)"),
    Cue("z-test", r"\bz[- ](?:test|statistic|score)|\bstandard normal"),
    Cue(
        "supposed-value",
        r"\b(?:if|suppose|would|had|want\w*|need\w*|desired|at least|at most|to (?:get|have"
        r"|achieve))\b",
    ),
    Cue("fair-null", r"\bfair (?P<what>coin|die)\b|\b(?P<thing>coin|die)\b[^.]*\bfair\b"),
    Cue(
        "claimed-share",
        r"\b(?:claim(?:s|ed)?|told|advertis\w+|states?|believed?) (?:that )?(?:[a-z]+ ){0,6}"
        r"{value:number}",
    ),
    Cue(
        "true-share",
        r"{value:number} probability|\b(?:probability|proportion)(?: of| is)? {other:number}",
    ),
    Cue("keeping-null", r"\b(?:result|difference|this|it) is not (?:statistically )?significant"),
    Cue(
        "keeping-null",
        rf"(?:\bnot|n't|\bcannot|\bfail(?:s|ed)? to|\bunable to|\b(?:not|no|insufficient|lack) "
        rf"(?:[a-z]+ ){{0,4}}(?:evidence|reason|grounds) to) reject ?{_NULL}",
    ),
    Cue(
        "keeping-null",
        rf"\b(?:accept|retain) {_NULL}|(?:null(?: hypothesis)?|¤) (?:is not|cannot be) rejected",
    ),
    Cue("rejecting-null", r"\b(?:result|difference|this|it) is (?:statistically )?significant\b"),
    Cue(
        "rejecting-null",
        rf"(?:^|\bwe (?:can |must |should |therefore |thus )?|\b(?:so|and|therefore|thus"
        rf"|hence),? |[,:;] |evidence to )reject ?{_NULL}",
    ),
    Cue("rejecting-null", r"(?:null(?: hypothesis)?|¤) is rejected"),
    Cue(
        "no-decision",
        r"\b(?:if|would|when\w*|unless|need\w*|only|whether|might|could|error|region|rule"
        r"|otherwise|but|although|however)\b|\?",
    ),
    # χ².
    Cue("chi-squared", r"\bchi[- ]squared?|\bgoodness[- ]of[- ]fit"),
    Cue("association", r"\b(?:independen(?:t|ce)|homogene\w+|associat\w+|contingency|related)\b"),
    Cue("evenly", r"\b(?:fair|equal(?:ly)?|uniform(?:ly)?|evenly|no preference)\b"),
    Cue(
        "unevenly",
        r"\b(?:twice|ratio|proportional|binomial|Poisson|normal|geometric|sum|two dice)|%",
    ),
    Cue("in-the-ratio", r"(?P<ratio>\d{1,4}(?: ?: ?\d{1,4})+)"),
    Cue("only-a-ratio", r"^ ?\d{1,4}(?: ?: ?\d{1,4})+ ?$"),
    Cue(
        "listed-chances",
        r"\b(?:probabilities|proportions|percentages)(?: [a-z]+){0,4}? {values:numbers}",
    ),
    Cue(
        "fitted-parameters",
        r"\b(?:estimat|MLE|maximum likelihood|fitted|binomial|Poisson|normal|geometric"
        r"|exponential|Hardy)",
    ),
    Cue("merging", r"\b(?:combin|pool|merg|collaps|lump)"),
    Cue("heads-observed", r"\bobs|^[Oo](?:_\{?\w\}?)?$|^(?:counts?|freq\w*)"),
    Cue(
        "heads-expected",
        r"^exp\w*\.?(?: (?:counts?|freq\w*|number|values?))?(?: \(?[Ee]\S*)?$|^[Ee](?:_\{?\w\}?)?$",
    ),
    Cue(
        "heads-no-sum",
        r"\b(?:means?|averages?|avg|medians?|SD|st\w*\.? dev\w*|variances?|MS|rates?|ratios?"
        r"|cumulative|range|max\w*|min\w*)\b|\\bar|\\overline|^[sF]$",
    ),
    Cue(
        "overlapping", r"\b(?:overlap\w*|more than one|all that apply|multiple (?:answ|resp)\w+)\b"
    ),
    Cue("heads-chance", r"\bprob|\bproportion|\bpercent|^p(?:_\{?\w\}?)?$"),
    # Regression.
    Cue("least-squares", _LINE),
    Cue(
        "about-regression",
        rf"{_LINE}|best fit|\bregression|\bcorrelation|coefficient of determination|\bresidual",
    ),
    Cue("predicting", r"^(?!.*\b(?:actual|observed|residual)).*\bpredict"),
    Cue(
        "other-line",
        r"\b(?:by eye|eyeball\w*|guess\w*|propos\w+|candidate|another|compar\w+|not the"
        r"|trend line|weighted|origin|since|years? after"
        r"|logarithm\w*|transform\w*|coded|quadratic|exponential|multiple|median|instead"
        r"|rather than)\b",
    ),
    Cue("heads-prediction", r"\bpred|\bfit(?:ted)?\b|^\\(?:wide)?hat ?\{? ?[yY]\}?(?:_\{?i\}?)?$"),
    Cue(
        "heads-residual",
        r"\bres(?:id\w*)?\b|\berror\b"
        r"|^e_\{?i|^\W*(?:\\left\()?[yY](?:_\{?i\}?)? ?- ?\\(?:wide)?hat",
    ),
    Cue("heads-deviation", r"^\W*(?:\\left\()?[yY](?:_\{?i\}?)? ?- ?\\\w+ ?\{? ?(?:avg|mean)"),
    Cue("heads-square", r"\^ ?\{?2|²|\bsquare"),
)
