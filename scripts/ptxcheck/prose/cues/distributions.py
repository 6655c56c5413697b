"""Phrases around a distribution that is spelt out, as a formula or in a table."""

from ptxcheck.prose.cue import Cue

PDF = r"(?:p\.?d\.?f\b\.?|probability density)"
CDF = (
    r"(?:c\.?d\.?f\b\.?|cumulative (?:probability )?(?:distribution|density)"
    r"|(?<!y )distribution function)"
)
PMF = r"(?:p\.?m\.?f\b\.?|mass function|probability function)"

CUES = (
    # Densities, mass functions and cdfs.
    Cue("density", PDF),
    Cue("plain-density", r"(?<!cumulative )\bdensity\b"),
    Cue("cumulative", CDF),
    Cue("mass", PMF),
    Cue(
        "formula-of",
        rf"(?:{PDF}|{CDF}|{PMF}|density)(?: function)? (?:¤ )?(?:of|for) {{name:math}}",
    ),
    Cue("has-a-subject", r"(?<!it )(?<!which )(?<!variable )(?<!we )\b(?:has|have)\b"),
    Cue(
        "not-a-marginal",
        r"\b(?:joint|conditional|posterior|proportional|likelihood|transform)|^given ¤,",
    ),
    Cue(
        "values-in",
        r"\b(?:values (?:in|on)|support(?:ed on| is)?|on|over) (?:the interval )?{interval:math}",
    ),
    Cue("not-a-marginal", r"^(?:is|does|can|could)\b.*\?$|\b(?:whether|(?:decide|determine) if)\b"),
    Cue("one-piece", r"^(?:for|if|when|on|over) (?:the interval )?¤,? (?:the|its?|we)\b"),
    Cue("continuous", r"\bcontinuous\b"),
    Cue("fresh-variable", r"^(?:now |next,? )?(?:let|suppose|assume|if|consider|an? )"),
    # A table or formula that is not put forward as a whole distribution.
    Cue(
        "maybe-no-distribution",
        r"\b(?:(?:in)?valid|legitimate|not a (?:prob|dist|p\.?[dm]|dens|c\.?d)|(?:is|be|define) "
        r"(?:this|it|the following|¤) an? |could|cannot be|which of|wrong|mistake)",
    ),
    Cue(
        "part-of-a-distribution",
        r"\b(?:among others|partial|incomplete|missing|first few|(?:some|part) of the"
        r"|selected values)",
    ),
    Cue("hypothetical", r"\b(?:would|were)\b[^.]*[.:]? ?$"),
    # Markov chains.
    Cue("about-chains", r"\b(?:Markov|chain\b|stochastic|stationary|steady|probabilit)"),
    Cue("transition-matrix", r"\b(?:transition (?:probability )?|stochastic )matrix\b"),
    Cue("transition-matrix", r"\bchain (?:with|has) (?:matrix )?(?:¤|$)"),
    Cue(
        "other-chain", r"\b(?:bas[ei]s|coordinat|generator|Leslie|not a|instead|modif|damp|whether)"
    ),
    Cue(
        "stationary", r"\b(?:stationary|steady[- ]state|equilibrium|invariant|limiting|long[- ]run)"
    ),
    Cue("gives-stationary", r"\b(?:stationary|steady[- ]state|invariant) \w+ is $"),
    Cue(
        "initial-distribution", r"\b(?:initial|start\w*|guess|try|eigenvector|multiple|choos\w+)\b"
    ),
    # Tables.
    Cue("chance-heading", r"^(?:probabilit(?:y|ies)|prob\.?|chance)$"),
    Cue("derived-heading", r"\b(?:pred|fit|res|est|exp|avg|mean)"),
    Cue("total-heading", r"^(?:totals?|sums?|marginal\w*|all)\b"),
    Cue(
        "about-distribution",
        rf"\b(?:distribution|random variable|sample space|outcomes?\b|expected|{PMF})",
    ),
    Cue("joint", r"\bjoint"),
    Cue("marginal", r"\bmarginal"),
    Cue("conditional-table", r"\b(?:conditional|transition|payoff|cumulative)"),
    Cue("distribution-of", r"\b(?:distribution(?: table)?|p\.?m\.?f\.?) (?:for|of) {name:math}"),
    Cue(
        "distribution-of",
        r"{name:math} (?:with|has) (?:(?:the|this|following|probability) )*distribution\b",
    ),
    Cue(
        "fair-title",
        r"\b(?:for|of) an? (?:fair|balanced|unbiased) (?:[\w-]+ )?(?:die|coin|spinner)$",
    ),
)
