"""Phrases about samples, confidence intervals, tests and regression."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.quantities import MLE, P_VALUE

_BEST_LINE = r"least[- ]squares|regression (?:line|equation)|linear regression|best[- ](?:\w+ )?fit"
_NULL = r"(?:(?:the|our|this) (?:null|hypothesis|claim)|¤|H_?0|it\b|\.?$)"
_SIGNIFICANT = r"(?:statistically )?significant(?:ly different\b|(?= at |[.,;]|$))"
# The headings P(θ) and P(x | θ) of a table of Bayes' rule.
_CAUSE, _GIVEN = r"(?:\\theta|H)", r"(?:\||\\mid) ?"
_OF_A_CAUSE = rf"(?:[Pf]|\\pi)\({_CAUSE}"
# They are tried on the source of whole sections, so each is a row that its own words rule out.
_SIGNS_OF_STATISTICS = (
    r"\bsample (?:mean|variance|standard|size|proportion)",
    r"\b(?:random sample|standard deviation|standard error|degrees of freedom|statistic\b)",
    r"\bthe (?:mean|median) is\b",
    r"\bconfidence (?:interval|level|limit)",
    r"\b(?:(?:null|reject the) hypothesis|significance level|chi-square|\b[pP]\W+value)",
    r"\b(?:regression|residuals|correlation coefficient)\b",
    r"\\chi\^|\\(?:wide)?hat\W*(?:p\b|\\lambda|\\(?:theta|beta)\W*=)|\bH_\{?0\W+(?:colon\W*)?(?:mu|p|sigma)",
    r"\b(?:estimator|prior\b(?! to)|posterior\b|Fisher information|Rao\b|method of moments)",
    r"\b(?:moment[- ]generating|mgf\b|i\.?i\.?d\b|ANOVA)",
    r"\b(?:joint|marginal|conditional) (?:prob\w+ )?(?:dens|p\.?d)|\bthe marginals? (?:is|are)\b",
    r"\b[tz][- ]test|\banalysis of variance|\bM_\{?[XYZ][+Y]*\}?\(t\)|\b(?:MSE|[Bb]ias)\W*\\\w*hat",
    r"\b(?:one|two)[- ](?:sided|tailed) (?:\d|test)|\d ?% level\b",
    r"likelihood|\bWald\b|\bAIC|(?-i:\\L\()",
    MLE,
    _BEST_LINE,
)

CUES = (
    *(Cue("about-statistics", each) for each in _SIGNS_OF_STATISTICS),
    # What ends a clause that has had its own value, or begins a conclusion.
    Cue("new-clause", r"(?:(?<=[¤\d])[,;:]? (?:and |while |where |with )|, (?:and|so) |; )"),
    Cue("new-clause", r"\bestimate ¤ (?:by|with) "),
    Cue("negating", r"\b(?:not?|never|false|wrong|incorrect\w*|than)\b|n't"),
    Cue(
        "changed-data",
        r"\b(?:remov|tripl|quadrupl|halv|doubl|delet|omit|exclud|replac|convert|outlier|trimm"
        r"|(?:is|are|was|were) added|additional)",
    ),
    Cue("plainly-of-the-data", r"\bunbiased estimate"),
    Cue("reworked-data", r"\b(?:weighted|grouped|coded|frequenc|thousands|millions|differences)"),
    Cue("beyond-the-data", r"\b(?:population|expected|distribut|probabilit|random variable)"),
    Cue("beyond-the-data", r"\b(?:prior(?! to)|posterior|invariance)\b"),
    Cue("plainly-of-the-data", r"\b(?:sample \w+|(?:the|their|its) \w+(?: \w+)? (?:is|was))\b"),
    Cue("by-the-sample", r"sample|\bunbiased estimate"),
    Cue("sample-spread", r"\bsample (?:variance|standard)|\bunbiased estimate"),
    Cue("biased-variance", rf"{MLE}|\b(?:biased|uncorrected|divi[ds]\w+ by (?:n|¤))"),
    Cue(
        "two-samples", r"\b(?:two[- ](?:\w+ )?(?:sample|group|population)|differen|control|pooled)"
    ),
    Cue("pooling", r"\b(?:pool(?:ed|ing)|(?:equal|common) variance)"),
    Cue("paired", r"\b(?:paired|matched|before and after|differences)\b"),
    Cue(
        "other-procedure",
        r"\b(?:interval|CI|limits|test) (?:for|of|on|about) (?:the |a |its )?(?:\w+ )?(?:variance"
        r"|standard deviation|odds|ratio|median|total|rate|number)|finite population|Bonferroni"
        r"|\b(?:upper|lower) (?:confidence )?bound|\b(?:Wilcoxon|Whitney|Kruskal|Fisher|simulat"
        r"|(?:F|sign|rank|permutation|ratio|Wald)[- ](?:test|statistic)|bootstrap|deviance"
        r"|for the (?:numerator|denominator)|regression|correlation|least[- ]squares|slope)",
    ),
    Cue("anova", r"\b(?:ANOVA|analysis of variance)\b"),
    Cue("anova", r"\b(?:three|four|five|six|[3-9]) (?:\w+ )?\w+s\b.*\bequal means\b"),
    Cue("other-design", r"\b(?:two[- ](?:way|factor)|block|interaction|repeated|Tukey|pairwise)"),
    Cue("likelihood-ratio", r"\blikelihood[- ]ratio|\bWilks|\bLRT\b"),
    Cue("of-the-slope", r"\bslope"),
    Cue("beside-the-slope", r"\b(?:intercept|predict|mean response|residual standard|of estimate)"),
    Cue("of-the-spread", r"\binterval for the (?:population |true )?(?:variance|standard dev)"),
    Cue(
        "put-another-way",
        r"^(?: [a-z]+)?[,.:]? (?:that is|i\.e\.|or|(?:which|this|it) (?:is|gives|runs)|giving|so)"
        r"(?:,? (?:the|interval|is|runs|about|roughly|approximately|from|between))*,? $",
    ),
    # Intervals.
    Cue("confidence", r"\bconfidence (?:interval|limit)|\bCIs?\b"),
    Cue("an-interval", r"(?<!in the )\bintervals?\b|\bCIs?\b|\bconfiden(?:t|ce limits)\b"),
    Cue("no-interval", r"\b(?:if|would|suppose|not|than|compare\w*|reports?|claims?)\b[^¤]*¤"),
    Cue(
        "interval-for",
        r"(?:\bintervals?|\bCIs?|\band|,) for (?:the (?:(?!is )\w+ ){1,3})?{target:math}",
    ),
    Cue(
        "other-interval",
        r"\b(?:profile|likelihood[- ]ratio|score interval|Wilson|exact|bootstrap|credible|transform"
        r"|log(?:it)?[- ]scale|delta method|one-sided|prediction|Agresti|Clopper|plus[- ]four)",
    ),
    Cue("student", r"^(?!.*\b(?:not|or|instead)\b).*(?:\bt|¤)[- ](?:distribution|interval|test)"),
    # Tests.
    Cue("testing", rf"\bhypothes|\btest\b|\breject|{P_VALUE}|\bsignifican|[tz¤][- ]statistic"),
    Cue("about-power", r"\bpower\b|\btype (?:II|2)\b"),
    Cue("one-tailed", r"\b(?:one|1|left|right|upper|lower)[- ](?:tail|sided)"),
    Cue("two-tailed", r"\b(?:two|2)[- ](?:tail|sided)|\bin either direction\b"),
    Cue("testing-a-coin", r"\bfair coin\b|\bcoin\b[^.]*\bfair\b"),
    Cue("keeping-null", rf"(?:\bnot|n't|\bcannot|\b(?:fail\w*|unable) to) reject ?{_NULL}"),
    Cue("keeping-null", rf"\b(?:no|not|insufficient) (?:\w+ ){{0,4}}evidence to reject ?{_NULL}"),
    Cue(
        "keeping-null", rf"\b(?:accept|retain) {_NULL}|(?:hypothesis|¤) (?:is not|cannot be) rejec"
    ),
    Cue(
        "rejecting-null",
        rf"(?:^|\bwe (?:can )?|\b(?:so|and|therefore|thus) |[,:;] )reject ?{_NULL}",
    ),
    Cue("keeping-null", rf"\b(?:is|are) not {_SIGNIFICANT}|\bdo(?:es)? not differ significantly"),
    Cue("rejecting-null", rf"\b(?:is|are) (?:highly )?{_SIGNIFICANT}|s differs? significantly"),
    Cue("rejecting-null", r"(?:null(?: hypothesis)?|¤) is rejected"),
    Cue(
        "no-decision",
        r"\b(?:if|would|when\w*|unless|need\w*|only|whether|might|could|error|region|rule"
        r"|otherwise|but|although|however)\b|\?",
    ),
    Cue(
        "naming-a-table", r"(?:(?:point|value) (?:of|for)|compare\w* (?:\w+ )?(?:with|to)) ¤[^¤]*$"
    ),
    Cue("naming-a-table", r"¤ distribution$"),
    Cue("no-decision", r"\b(?:not?|cannot|almost|nearly)\b.*\bthat\b.*\bsignificant|\bpractic"),
    Cue(
        "keeping-null",
        r"\bthere is (?:not? (?:significant|sufficient|enough)|insufficient) evidence",
    ),
    Cue("rejecting-null", r"\bthere is (?:significant|sufficient|enough) evidence"),
    Cue("weighing-evidence", r"\bevidence\b(?! to reject)"),
    # χ².
    Cue("chi-squared", r"\bchi[- ]squared?|\bgoodness[- ]of[- ]fit"),
    Cue("association", r"\b(?:independen(?:t|ce)|homogene\w+|associat\w+|contingency|related)\b"),
    Cue("evenly", r"\b(?:fair|equal(?:ly)?|uniform(?:ly)?|evenly|no preference)\b"),
    Cue("unevenly", r"\b(?:twice|ratio|proportion|binomial|Poisson|normal|geometric|two dice)"),
    Cue("in-the-ratio", r"(?P<ratio>\b\d{1,4}(?: ?: ?\d{1,4})+)"),
    Cue("fitted-parameters", r"\b(?:estimat|MLE|likelihood|fit|binomial|Poisson|normal|geometric)"),
    Cue("merging", r"\b(?:combin|pool|merg|collaps|lump)"),
    Cue("heads-observed", r"\bobs|^[Oo](?:_\{?\w\}?)?$|^(?:counts?|freq\w*)"),
    Cue("heads-expected", r"^exp\w*\.?(?: (?:counts?|freq\w*))?(?: \(?E\S*)?$|^E(?:_\{?\w\}?)?$"),
    Cue("heads-chance", r"\bprob|\bproportion|\bpercent|^p(?:_\{?\w\}?)?$"),
    Cue(
        "heads-no-sum",
        r"\b(?:means?|averages?|avg|medians?|SD|st\w*\.? dev\w*|variances?|MS|rates?|ratios?"
        r"|cumulative|range|max\w*|min\w*)\b|\\bar|\\overline|^[sF]$",
    ),
    # Tables of results.
    Cue("heads-freedom", r"^(?:d\.? ?f\.?|degrees of freedom)$"),
    Cue("heads-squares", r"^(?:SS|sums? (?:of )?sq\w*\.?)$"),
    Cue("heads-mean-square", r"^(?:MS|mean sq\w*\.?)$"),
    Cue("heads-statistic", r"^(?P<letter>[Ft])(?:[- ]?(?:value|ratio|stat\w*))?$"),
    Cue("heads-p-value", r"^(?:p(?:[- ]?val\w*)?$|Pr?\(\W*(?:gt\W*)?[Ft]\b)"),
    Cue("heads-coefficient", r"^(?:estimate|coef\w*\.?)$"),
    Cue("heads-size", r"^(?:n|(?:sample )?size)$"),
    Cue("heads-mean", r"^(?:(?:sample )?mean|\\(?:bar|overline)\W*x\W*)$"),
    Cue("heads-spread", r"^(?:s|s\.?d\.?|(?:sample )?st\w*\.? dev\w*\.?)$"),
    Cue("heads-difference", r"^(?:diff\w*\.?|change|gain|loss|d(?:_\{?i\}?)?)(?: \(?d\S*)?$"),
    Cue("heads-mse", r"^(?:\\\w+\{)?(?:MSE\}?|mean squared? error)$"),
    Cue("heads-running", r"^cum(?:ulative|\.)"),
    Cue("row-of-residuals", r"^(?:within|error|resid)"),
    Cue("heads-prior", rf"^prior(?!.*lik)|^{_OF_A_CAUSE}\)$"),
    Cue("heads-likelihood", rf"^likelihood(?!.*prior)|^[Pf]\([^()]*{_GIVEN}{_CAUSE}\)$"),
    Cue("heads-product", rf"^{_OF_A_CAUSE}\).+{_GIVEN}|{_GIVEN}{_CAUSE}\).*{_OF_A_CAUSE}\)$"),
    Cue("heads-product", r"^(?:prior.+lik|lik.+prior|product|joint|unnormali|Bayes numerator)"),
    Cue("heads-posterior", rf"^posterior(?!.*odds)|^{_OF_A_CAUSE} ?{_GIVEN}[^()]*\)$"),
    # Regression.
    Cue("least-squares", _BEST_LINE),
    Cue("about-regression", rf"{_BEST_LINE}|\b(?:regression|correlation|determination|residual)"),
    Cue(
        "other-line",
        r"\b(?:by eye|guess|propos|another|trend line|origin|since|years? after|logarithm|transform"
        r"|quadratic|exponential|multiple|instead|rather than)",
    ),
    Cue("heads-prediction", r"\bpred|\bfit(?:ted)?\b|^\\(?:wide)?hat ?\{? ?[yY]\}?(?:_\{?i\}?)?$"),
    Cue("heads-residual", r"\bres(?:id\w*)?\b|\berror\b|^e_\{?i|[yY](?:_\{?i\}?)? ?- ?\\\w*hat"),
    Cue("heads-deviation", r"^\W*(?:\\left\()?[yY](?:_\{?i\}?)? ?- ?\\\w+ ?\{? ?(?:avg|mean)"),
    Cue("heads-square", r"\^ ?\{?2|²|\bsquare"),
)
