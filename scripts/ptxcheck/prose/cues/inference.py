"""Phrases about samples and confidence intervals."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.regression import BEST_LINE

_INTERVAL = r"(?:confidence|Wald|CIs?\b|interval)"
# They are tried on whole sections, so each is a row that its own words rule out at once.
_SIGNS_OF_INFERENCE = (
    r"\bsample (?:mean|variance|standard|size|proportion)",
    r"\b(?:random sample|standard deviation|standard error|degrees of freedom|statistic\b)",
    r"\bdata\b.{0,200}\bthe (?:mean is|median is)\b",
    r"\bmedian\b[^.]*\b(?:sample|data)\b",
    r"\bconfidence (?:interval|level|limit)",
    r"% (?:confiden|CI)",
    r"\b(?:null hypothesis|significance level|level of significance|type II error)",
    r"\b(?:reject|test) (?:the hypothesis|¤:|¤ (?:at|against))",
    r"(?:one|two|1|2)-tailed",
    r"-sided (?:¤ )?test",
    r"\b(?:p-value|p value)",
    r"¤-value\b[^.]*\b(?:reject|significan|test\b)",
    r"\bcritical value\b[^.]*\breject",
    r"\b(?:chi-square|goodness[- ]of[- ]fit)",
    r"\b(?:regression|residuals|correlation coefficient|coefficient of determination|best fit)\b",
    BEST_LINE,
)

CUES = (
    *(Cue("about-inference", each) for each in _SIGNS_OF_INFERENCE),
    Cue(
        "hinting-at-inference",
        r"\b(?:sample|hypothesis|reject|observations|significant)\b"
        r"|\b(?:the|their) (?:mean|average) (?:\w+ )?is\b",
    ),
    Cue("asking", r"\b(?:find|compute|calculate|determine|give|construct|state|what (?:is|are))\b"),
    Cue("asking", r"^estimate\b"),
    Cue("from-the-sample", r"\bsampl|\bobserv|\bmeasure|\bdata\b"),
    Cue(
        "of-a-population",
        r"\b(?:population|known|claim\w*|hypothes\w+|advertis\w+|supposed|national\w*"
        r"|historical\w*)\b",
    ),
    Cue("of-the-truth", r"\b(?:true|truly|actual\w*|in fact|really|alternative)\b"),
    Cue(
        "plainly-of-the-data",
        r"\b(?:the|their|its) (?:mean|average|median|variance|standard deviation)(?: \w+)??"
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
    Cue("a-result", r"\b(?:deviations|squares|range|mode|quartile|maximum|minimum) is {:number}"),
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
    Cue("student", r"(?:\bt|¤)[- ](?:distribution|interval|test|table)|\bStudent(?:'s|’s)? [t¤]"),
)
