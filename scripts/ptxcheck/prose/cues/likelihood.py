"""Phrases about likelihoods, their models and their estimates."""

from ptxcheck.model.distributions import DISTRIBUTIONS
from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.data import FIRST_SUCCESS

_LAWS = "|".join(sorted({row.name for row in DISTRIBUTIONS}, key=lambda name: (-len(name), name)))
_MLE = r"(?:\bM\.?L\.?E\.?s?\b|\bmaximum[- ]likelihood (?:estimat\w+|values?)|\bML estimat\w+)"
IS = (
    r"(?:is|are|was|equals|will be|works out to|comes to):? (?:(?:about|approximately|then"
    r"|therefore|thus) )*"
)

CUES = (
    Cue("about-likelihood", rf"likelihood|{_MLE}|\bWald\b|\bAIC"),
    Cue("about-akaike", r"\bAIC|\bAkaike"),
    Cue("likelihood", r"likelihood"),
    Cue("mle", rf"{_MLE}|\bmaximum[- ]likelihood\b|\bmaximi[sz]\w+ the (?:log[- ]?)?likelihood"),
    Cue(
        "fitting",
        r"\b(?:numerical(?:ly)? (?:search|fit|optimi|maximi)|optimi[sz]er"
        r"|fit(?:ting)? (?:\w+ ){0,2}(?:gives|yields))",
    ),
    Cue(
        "mle-is",
        r"(?<!negative log-)likelihood(?: function)?[ ¤,]*(?:which )?(?:is (?:greatest|largest"
        r"|maximi[sz]ed)|(?:has|attains|reaches|takes) its (?:global )?maximum|peaks) "
        r"(?:at|when|by) {value:maths}",
    ),
    Cue(
        "mle-is",
        rf"{_MLE}(?: (?:of|for) (?:{{target:math}}|the (?:[a-z]+ ){{0,2}}[a-z]+"
        rf"(?: {{named:math}})?))? {IS}{{value:number}}",
    ),
    Cue(
        "asks-mle",
        rf"\b(?:find|compute|calculate|determine|give|state|what is) the {_MLE}(?: (?:of|for) "
        rf"(?:{{target:math}}|the (?:[a-z]+ ){{0,2}}[a-z]+(?: {{named:math}})?)| ¤)?[.?]",
    ),
    Cue(
        "function-of-parameter",
        rf"{_MLE} (?:of|for) the (?!(?:\w+ ){{0,2}}(?:rate|parameter|bias|proportion)\b"
        rf"|probability of (?:heads|tails|success|failure))",
    ),
    Cue(
        "unusual-parameter",
        rf"{_MLE} (?:of|for) the (?!(?:[\w'-]+ ){{0,3}}(?:rate|parameter|bias|proportion|fraction"
        r"|probability|chance|mean)\b)",
    ),
    Cue("unusual-parameter", r"\b(?:alleles?|odds|logit|twice|both|pairs?)\b"),
    Cue(
        "more-data", r"\b(?:if|suppose|further|additional|another|more|extra)\b[^¤%]*\d(?![\d.]*%)"
    ),
    Cue(
        "unusual-data",
        r"\b(?:average|mean|expected|normali[sz]ed|scaled) (?:negative )?log|\blog-?normal"
        r"|\b(?:logs|logarithms) of (?:the )?\w+ are\b"
        r"|\b(?:cannot be|never|not) (?:seen|found|observed|recorded|counted|detected)\b",
    ),
    Cue("mle-is", rf"{_MLE}(?: are|:)? (?=¤(?:,| and) ¤){{value:maths}}"),
    Cue("mle-is", r"{value:math} is the " + _MLE),
    Cue(
        "other-estimator",
        r"\b(?:moments?|Bayes\w*|prior|posterior|MAP|shr[iu]nk\w*|plus[- ]four|adjusted|pooled"
        r"|smooth\w+"
        r"|Laplace|unbiased|bias[- ]corrected|correct\w* (?:\w+ ){0,2}bias|median"
        r"|least squares|equating the (?:mean|variance)|Newton|iterat\w+|bootstrap\w*)\b",
    ),
    Cue("other-estimator", rf"\b(?:than|above|below|unlike|from) the {_MLE}"),
    Cue(
        "tentative",
        r"\b(?:guess\w*|tempting|naive\w*|could|alternativ\w+|another|instead|start\w*|initial"
        r"|suppose|if|local|candidate|not)\b",
    ),
    Cue(
        "denying-estimate",
        r"\b(?:not|isn't|rather than|instead of|unlike|whereas|whether)\b[^,;()]*$",
    ),
    Cue(
        "unusual-data",
        r"likelihood (?:of|for|from) (?:the (?:first|second|last)|each|just|only)\b|\bcontribution",
    ),
    Cue(
        "whole-parameter",
        r"\b(?:(?:is|be) an? (?:positive )?(?:integer|whole number)|either|one of the"
        r"|possible values)\b",
    ),
    Cue(
        "unusual-data",
        r"\b(?:censor\w*|truncat\w+|still (?:work|alive|run|burn|function)\w*|mixture|missing"
        r"|unobserved"
        r"|conditional(?:ly)?|profile|penali[sz]\w+|zero-inflated|randomi[sz]ed response"
        r"|or (?:more|fewer)|at (?:least|most)|(?:no|not|cannot) (?:be )?(?:more|less|exceed)"
        r"|under (?:the null|¤)|restricted|constrain\w+|subject to|only (?:know|told|record)"
        r"|false positive"
        r"|recaptur\w+|without replacement|either|one of the)\b",
    ),
    Cue(
        "law-named",
        rf"\b(?P<law>{_LAWS})(?:ly)?\b(?! (?:coefficient|approximation|theorem|function|curve"
        rf"|is never))(?P<rest>.*)",
    ),
    Cue(
        "until-the-first",
        r"\buntil\b|\bto (?:see|get) (?:our|the|a) first\b|\bup to and including\b",
    ),
    Cue("until-the-first", FIRST_SUCCESS),
    Cue(
        "counting-trials",
        r"\bup to and including\b|\b(?:number of|takes?|took|counts? the) (?:\S+ ){0,9}?(?:flips"
        r"|tosses|trials|attempts|rolls|tries)\b",
    ),
    Cue("counting-failures", r"\b(?:failures|misses|tails) (?:before|until|preceding)\b"),
    Cue("is-distributed", r"¤ (?:is|are|has|follows) [^¤]*$"),
    Cue("a-density", r"\bdensit|\bp\.?[dm]\.?f\b|\bmass function|\bdistribution"),
    Cue("trial-value", r"\b(?:start\w*|initial|guess|try|trying|when|at|if|null|test\w*)\b"),
    Cue(
        "number-in-words",
        r"(?<![-¤])(?<!\ba )(?<!first )(?!¤){value:number}(?<!%)(?![-%\w]| ?%| percent)",
    ),
    Cue("counted", r"\b(?:number|count|observed)"),
    Cue("rate-of-events", r"\brate\b"),
    Cue("waiting", r"\b(?:times?|wait\w*|lifetimes?|after)\b"),
    Cue(
        "up-to-a-constant",
        r"\b(?:proportional|up to an? (?:\w+ )?constant|(?:dropp|ignor|omitt)\w+|relative|scaled"
        r"|normali[sz])",
    ),
    Cue("negative-log-likelihood", r"\bnegative (?:of the )?log[- ]?likelihood"),
    Cue(
        "about-slopes",
        r"\b(?:increas|decreas|positive (?:for|on|when)|negative|concave|interval (?:for|is)"
        r"|confiden|Wald|zero|otherwise|plausible|rises|falls)",
    ),
    Cue(
        "parameter-range",
        r"{name:math} (?:takes? values|lies|is|ranges) (?:in|over|on) "
        r"(?:the interval )?{range:math}",
    ),
    Cue("function-range", r"{:math},? (?:on|over) (?:the interval )?{range:math}"),
)
