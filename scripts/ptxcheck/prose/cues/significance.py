"""Phrases about hypothesis tests."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.quantities import P_VALUE

_NULL = r"(?:(?:the|our|this) (?:null|hypothesis|claim)|¤|H_?0|it\b|\.?$)"

CUES = (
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
    Cue("testing", rf"\bhypothes|\btest\b|\breject|{P_VALUE}|\bsignifican"),
    Cue(
        "other-test",
        r"\b(?:ANOVA|analysis of variance|(?:F|sign|rank|permutation|randomization|ratio|Wald"
        r"|runs)[- ](?:test|statistic)|Wilcoxon|Whitney|Kolmogorov|Fisher|McNemar|simulat\w+"
        r"|bootstrap\w*|likelihood[- ]ratio|deviance"
        r"|regression|correlation|least[- ]squares|slope)",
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
        r"\b(?:(?<!no )estimat|MLE|maximum likelihood|fitted|binomial|Poisson|normal|geometric"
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
)
