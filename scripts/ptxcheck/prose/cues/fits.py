"""Phrases about what a numerical fit reports, and about comparing models."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.likelihood import IS

_LOG_LIKELIHOOD = r"(?P<negative>negative )?log[- ]?likelihood"
_BEST = r"(?:maxim(?:um|ized|ised|al)|minim(?:um|ized|ised))"

CUES = (
    Cue("fitted-height", rf"\b{_BEST} {_LOG_LIKELIHOOD}(?: value)? (?:of |{IS}){{value:number}}"),
    Cue(
        "fitted-height",
        rf"\b(?:at (?:its|the) (?:maximum|MLE|optimum|peak),? the|fit\w* (?:\w+ )?(?:has|gives)"
        rf"(?: a)?) {_LOG_LIKELIHOOD} (?:of |{IS})?{{value:number}}",
    ),
    Cue(
        "fitted-height",
        rf"\b(?:at which|where|there|at (?:these|those|the) (?:values|estimates)|with),? "
        rf"(?:the |a )?{_LOG_LIKELIHOOD} (?:of |{IS})?{{value:number}}",
    ),
    Cue(
        "fitted-height",
        rf"{_LOG_LIKELIHOOD} (?:there|at (?:its|the) (?:maximum|MLE|optimum|peak|estimates?)) {IS}"
        r"{value:number}",
    ),
    Cue(
        "fitted-score",
        r"\b(?P<score>AICc?|BIC)(?: value| score)?(?: (?:of|for) (?:this|the|our) (?:model|fit))? "
        rf"(?:of |{IS}){{value:number}}",
    ),
    Cue(
        "fitted-error",
        rf"\bstandard errors? (?:(?:of|for) {{targets:maths}} )?(?:of |{IS})?{{values:numbers}}"
        r"(?! (?:is|are)\b)",
    ),
    Cue("fitted-error", r"{targets:math},? \((?:SE|s\.e\.|standard error):? {values:number}\)"),
    Cue("fitted-error", r"{targets:math},? with (?:an? )?standard error (?:of )?{values:number}"),
    Cue(
        "other-model",
        r"\b(?:proposes?|reports?|another|second|third|fourth|rival|null|reduced|simpler|other) "
        r"(?:\w+ ){0,2}model|\breports?\b",
    ),
    Cue("hessian", r"\bHessian\b"),
    Cue("scalar-information", rf"\bobserved information(?: at the MLE)? {IS}{{value:number}}"),
    Cue("information", r"\binformation\b"),
    Cue("covariance-matrix", r"\bcovariance matrix|\binver(?:se|t)"),
    Cue("another-interval", r"(?<!Wald) intervals? (?:is |of )?¤"),
    Cue("wald", r"\bWald\b"),
    Cue("by-curvature", r"\b(?:Wald|Hessian|curvature|(?:observed|Fisher) information)\b"),
    Cue(
        "other-interval",
        r"\b(?:profile|likelihood[- ]ratio|score (?:interval|confid\w+|method)|Wilson"
        r"|exact|bootstrap\w*|credible"
        r"|log(?:it)?[- ]scale|transform\w*|delta method|one-sided|prediction|Agresti|Clopper"
        r"|plus[- ]four|conservative|Chebyshev)\b",
    ),
    Cue(
        "interval-for",
        r"\b(?:intervals?|CIs?|limits) (?:for|of) (?:the (?:(?!is )[a-z]+ ){1,3})?{target:math}",
    ),
    Cue("interval-for", r"(?:\band|,) for {target:math}"),
    Cue(
        "listed-scores",
        rf"\bAICs?(?: values?| scores?)?(?: of the [a-z ]+ models)? "
        rf"(?:of |{IS}){{values:numbers}}",
    ),
    Cue(
        "listed-distances",
        rf"\b(?:differences|distances)(?: [a-zA-Z¤]+){{0,5}}? (?:of |{IS}){{values:numbers}}",
    ),
    Cue(
        "listed-heights",
        rf"(?<!negative )\blog[- ]?likelihoods? (?:values? )?(?:of |{IS})?{{values:numbers}}",
    ),
    Cue("listed-counts", r"{values:numbers} (?:free |fitted |estimated )?parameters?\b"),
    Cue("listed-weights", rf"\bweights(?: [a-z¤]+){{0,4}}? (?:of |{IS}){{values:numbers}}"),
    Cue("some-models", r"\b(?:top|only the|not shown|omitted|best \w+ of)\b"),
    # Headings of a table that compares models, or lists estimates.
    Cue(
        "heads-count",
        r"^(?:[kKpq](?:_\{?i\}?)?|(?:\\text\{)?df\}?|npar|(?:(?:number|no\.?|#) "
        r"(?:of )?)?param\w*.*)$",
    ),
    Cue("heads-depth", r"^(?:- ?2 ?\\?(?:ell|ln|log)|deviance)"),
    Cue("heads-negative", r"^(?:- ?\\?(?:ell|ln|log)|neg\w* log|(?:\\\w+\{)?NLL)"),
    Cue(
        "heads-height",
        r"^(?:(?:\\(?:wide)?hat ?\{? ?)?\\ell|\\l(?:n|og)\b|(?:max\w* )?log[- ]?lik|LL$)",
    ),
    Cue("heads-distance", r"^(?:\\Delta|Δ|delta|d ?AIC)"),
    Cue("heads-score", r"^(?:\\(?!Delta)\w+ ?\{)?Q?[AB]IC"),
    Cue("heads-aic", r"^(?:\\\w+ ?\{)?AIC\}?(?:_\{?i\}?)?$"),
    Cue("heads-weight", r"^(?:w(?:_\{?\w\}?)?$|(?:Akaike |AIC |model )?weights?\b)"),
    Cue("heads-estimate", r"^(?:estimate|MLE|fitted value)"),
    Cue("heads-error", r"^(?:(?:\\\w+\{)?s\.?e\b|st(?:andar)?d\.? err)"),
    Cue("heads-lower", r"^lower\b|^2\.5 ?%"),
    Cue("heads-upper", r"^upper\b|^97\.5 ?%"),
    Cue("heads-level", r"\b(?P<percent>[89]\d)\\?%"),
    Cue("heads-interval", r"\binterval|\bCI\b"),
)
