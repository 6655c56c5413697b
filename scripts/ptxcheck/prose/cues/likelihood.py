"""Phrases about likelihoods, their models, their estimates and their fits."""

from ptxcheck.model.distributions import DISTRIBUTIONS
from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.quantities import MLE

_LAWS = "|".join(sorted({row.name for row in DISTRIBUTIONS}, key=lambda name: (-len(name), name)))
_ESTIMATING = r"\bestimat(?:e|ing|ors? (?:of|for)) (?:[a-z]+ ){0,3}"

CUES = (
    Cue("about-likelihood", rf"likelihood|{MLE}|\bWald\b|\bAIC|\bnumerical|\boptimi[sz]er"),
    Cue("mle", rf"{MLE}|\bmaximum[- ]likelihood\b|\bmaximi[sz]\w+ the (?:log[- ]?)?likelihood"),
    Cue("of-something", r" (?:of|for) the "),
    Cue(
        "other-estimator",
        r"\b(?:moments?|Bayes|prior|posterior|MAP\b|shr[iu]nk|plus[- ]four|adjusted|smooth|Laplace"
        r"|unbiased|median|least squares|Newton|iterat|bootstrap|starting|initial)",
    ),
    Cue(
        "unusual-data",
        r"\b(?:censor\w*|truncat\w+|still (?:\w+ing|alive)|mixture|missing|unobserved|profile"
        r"|penali[sz]\w+|zero-inflated|randomi[sz]ed response|or (?:more|fewer)|at (?:least|most)"
        r"|(?:cannot be|never|not) (?:seen|observed|recorded|counted)|restricted|constrain\w+"
        r"|subject to|only (?:know|told|record)|recaptur\w+|without replacement|either|one of the"
        r"|an? (?:positive )?(?:integer|whole number)|log-?normal|(?:mean|average) log|odds"
        r"|until the (?:second|third|\w+th)|conditional(?:ly)?|negative (?:of the )?log"
        r"|alleles?|likelihood (?:of|for|from) (?:the (?:first|last)|each|just|only))\b",
    ),
    Cue(
        "law-named",
        rf"\b(?P<law>{_LAWS})(?:ly)?\b(?! (?:coefficient|approximation|theorem|function|curve))"
        rf"(?P<rest>.*?(?=(?:,| and| with) (?=[^,]*\bprior\b)[^,]*(?:\b(?:{_LAWS})\b|¤))|.*)",
    ),
    Cue(
        "before-a-density",
        r"\b(?:(?:with|has|have|from the) (?:common )?(?:density|pdf)(?: function)?"
        r"|(?:prior|posterior) (?:density|pdf)(?: (?:of|for) ¤)?(?: is)?) $",
    ),
    Cue(
        "before-a-kernel",
        r"\b(?:prior|posterior)(?: density| pdf)?(?: (?:of|for) ¤)? is (?:\w+ )?proportional to $",
    ),
    Cue("recognising", r"^(?:this|that|it)\b|\b(?:which is|recogni[sz]|kernel|uniqueness)"),
    Cue("recognising", r"\bthe (?:distribution|law) is\b"),
    Cue(
        "listed-values", r"\b(?:discrete|either|equally likely|values|hypothes[ie]s|probabilities)"
    ),
    Cue("a-prior", r"\bprior\b"),
    Cue("squared-loss", r"\b(?:squared?[- ]error|quadratic) loss"),
    Cue(
        "shape-first",
        r"\bshape (?:parameter )?{shape:number} and (?P<kind>rate|scale) (?:parameter )?"
        r"{second:number}",
    ),
    Cue("identifying", r"\b(?:uniqueness|recogni[sz]|identif|so\b|hence|thus|therefore)"),
    Cue(
        "transformed-data",
        r"\b(?:(?:log(?:arithm)?|root|square|reciprocal)s? of (?!the (?:lik|dens|joint))|logged"
        r"|log[- ](?!lik)|transform|differences|errors|residuals|noise|weight(?:ed|s ¤)|round)",
    ),
    Cue("of-a-joint-density", r"\b(?:marginal|joint|conditional) (?:densit|p\.?d\.?f)"),
    Cue("of-a-joint-density", r"\bthe marginals? (?:is|are|of)\b"),
    Cue("after-a-whole", r"^(?:[,.;]|$| (?:for|on|and|which)\b)"),
    Cue(
        "at-an-end", r"\b(?:boundary|endpoint|outside|out of|restrict|constrain|allowed|admissible)"
    ),
    Cue("its-summary", r"^(?:\w+,? )?its\b"),
    Cue("significance", r"\b(?:is|are) (?:not |also |highly )*(?:statistically )?significant\b"),
    Cue(
        "second-parameter",
        r"\bsecond (?:parameter|number|argument) (?:is|being|denotes|gives) the "
        r"(?:(?P<variance>variance)|standard deviation)",
    ),
    Cue("is-distributed", r"¤ (?:is|are|be|has|have|follows?) [^¤]*$"),
    Cue("a-density", r"\bdensit|\bp\.?[dm]\.?f\b|\bmass function|\bdistribut|\bdrawn|\bsample"),
    Cue("until-the-first", r"\buntil\b|\bto (?:see|get) (?:our|the|a) first\b"),
    Cue("counting-trials", r"\bup to and including\b|\b(?:flips|tosses|trials|attempts|rolls)\b"),
    Cue("counting-failures", r"\b(?:failures|misses|tails) (?:before|until|preceding)\b"),
    Cue("rate-of-events", r"\brate\b"),
    Cue("trial-value", r"\b(?:start\w*|initial|guess|try|trying|when|at|if|null|test\w*)\b"),
    Cue("up-to-a-constant", r"\b(?:proportional|up to an? |dropp|ignor|omitt|relative|scaled)"),
    Cue("about-slopes", r"\b(?:increas|decreas|positive|negative|concave|interval|zero|otherwise)"),
    Cue("function-range", r"{:math},? (?:on|over) (?:the interval )?{range:math}"),
    # Estimators, and what a model gives.
    Cue("method-named", rf"(?P<moments>\bmoments?\b|\bMo[Mm]\b)|{MLE}|likelihood"),
    Cue("other-moments", r"\bsecond (?:\w+ )?moment (?:instead|alone|only)|\bsample variance"),
    Cue("solving-it", r"\bsolv(?:e|ing)\b[^,]*[:,] $"),
    Cue(
        "set-equal-to",
        r"\b(?:set|equat)\w* (?:it|this|that) (?:equal )?to (?:the \w+ \w+ )?{value:number}",
    ),
    Cue("invariance", r"\b(?:in|equi)variance\b"),
    Cue(
        "feature-estimated",
        rf"(?:\bestimat\w+|{MLE})(?: of| for)? (?:(?:the (?:[a-z]+ )?)?{{target:math}}|(?:the|its) "
        r"(?:\w+ )?(?P<feature>mean|median|variance|standard deviation|probability|chance)\b"
        r"(?! of the))(?! and | of at )",
    ),
    Cue("estimand", rf"{_ESTIMATING}{{target:math}}"),
    Cue("estimand", r"\bestimator ¤ (?:of|for) {target:math}"),
    Cue("before-an-estimand", rf"{_ESTIMATING}$"),
    Cue(
        "other-estimand",
        r"\bestimat\w+ (?:of |for )?(?:the (?:variance|probability|chance|odds|square)|a func)",
    ),
    Cue("about-information", r"\binformation\b|\bRao\b|\bCRLB"),
    Cue(
        "by-the-bound",
        r"\bRao\b|\bCRLB|\binformation (?:inequality|bound)|\b(?:any|every) unbiased",
    ),
    Cue("one-observation-alone", r"\b(?:one|single|per|each) observation"),
    Cue("about-mgf", r"\bmoment[- ]generating|\bm\.?g\.?f\b"),
    Cue(
        "roughly",
        r"\b(?:asymptotic|approximat(?:e|ion)\b|large|delta method|simulat|CLT|central limit)",
    ),
    Cue("not-independent", r"\b(?:correlat|without replacement|(?<!in)dependent|given that)"),
    Cue("unit-square", r"\bunit square\b"),
    # Priors and posteriors.
    Cue("belief", r"\b(?P<stage>prior(?! to)|posterior|predictive|MAP|Bayes(?= estim))\b"),
    Cue(
        "flat-prior", r"\b(?:uniform|flat) prior\b(?! (?:on|over|between) (?:the interval )?¤ and)"
    ),
    Cue(
        "of-another",
        r"\b(?:mean|variance|deviation|median|mode|interval) (?:of|for) "
        r"(?!¤|\d|th(?:e|is) (?:posterior|prior|distribution|parameter|rate|proportion))",
    ),
    Cue("credible", r"\b(?:credible|posterior) (?:interval|set|region)"),
    Cue("other-credible", r"\b(?:HPD|HDI|highest|shortest|one-sided|approximat|upper|lower)"),
    # Fits.
    Cue(
        "other-model", r"\b(?:another|second|third|rival|null|reduced|simpler|other) (?:\w+ )*model"
    ),
    Cue("wald", r"\bWald\b"),
    Cue("few-candidates", r"¤ (?:is|must be|can be) (?:only )?(?:one of|either) ¤"),
    Cue(
        "listing-summaries", r"\b(?:means|variances|deviations|mean \w+s) (?:of |are |were )?[¤\d]"
    ),
    Cue("by-curvature", r"\b(?:Wald|Hessian|curvature|(?:observed|Fisher) information)\b"),
    Cue("plain-hessian", r"\bthe Hessian of the log-likelihood is"),
    # Headings of a table that compares models, or lists estimates.
    Cue("heads-count", r"^(?:[kKpq](?:_\{?i\}?)?|(?:\\text\{)?df\}?|(?:[\w.#]+ ){0,2}param.*)$"),
    Cue("heads-height", r"^(?:(?:\\\w*hat\W*)?\\ell|\\l(?:n|og)\b|(?:max\w* )?log[- ]?lik)"),
    Cue("heads-distance", r"^(?:\\Delta|Δ|delta|d ?AIC)"),
    Cue("heads-score", r"^(?:\\(?!Delta)\w+ ?\{)?Q?[AB]IC"),
    Cue("heads-aic", r"^(?:\\\w+ ?\{)?AIC\}?(?:_\{?i\}?)?$"),
    Cue("heads-weight", r"^(?:w(?:_\{?\w\}?)?$|(?:Akaike |AIC |model )?weights?\b)"),
    Cue("heads-estimate", r"^(?:estimate|MLE)"),
    Cue("heads-error", r"^(?:(?:\\\w+\{)?s\.?e\b|st(?:andar)?d\.? err)"),
)
