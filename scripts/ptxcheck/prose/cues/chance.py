"""Phrases about random variables, events and their laws."""

from ptxcheck.model.distributions import DISTRIBUTIONS
from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.distributions import CDF, PDF, PMF

_NAMES = sorted({row.name for row in DISTRIBUTIONS} | {"indicator", "Gaussian"}, key=len)[::-1]
_LAW = rf"(?P<law>standard normal|{'|'.join(_NAMES)})(?:ly|s)?\b"
_IID = r"(?:i\.? ?i\.? ?d\b\.?|independent(?:ly)?,? (?:and )?identically distributed|random sample)"
_IS = r"(?:is|are|be|has|have|follows?|is said to have|denotes?|forms?)"
_FILLER = (
    r"(?:(?:an?|the|each|both|all|also|now|then|two|three|of|from|drawn|continuous|discrete"
    r"|(?<=independent )and"
    r"|mutually|independent(?:ly)?|random|variables?|samples?|observations?|measurements?"
    r"|distributed"
    r"|as|with|having|that|which|is|has|have|size ¤|(?P<roughly>approximately|roughly|nearly)"
    rf"|{_IID}),? )*"
)
# As in "the heights X and Y of two plants are ...".
_OWNER = r"(?: (?:of|on|in|per)(?: [a-z]+){1,5}?)?"
_OF = r" ?(?:of|is|was|equal to|=|:)? (?:about )?"
# A description runs as far as the next clause, or the next variable that is described.
_REST = rf"(?:(?!¤ {_IS}\b|;|\b(?:so|then|thus|hence)\b|, (?:and )?the\b).)*"
_INDEPENDENT = r"(?:mutually |statistically |stochastically )?independent\b"

CUES = (
    # The text is about chance.
    Cue(
        "about-chance", r"\b(?:probabilit|random(?:ly)?\b|sample space|expected value|expectation)"
    ),
    Cue(
        "about-chance",
        rf"\b(?:(?:co)?variance\b|events? ¤|(?<!in )the event (?:that|of)|estimator|{_IID}|{PDF}"
        rf"|{CDF}|{PMF})",
    ),
    Cue(
        "about-chance",
        rf"\b(?:(?:joint|marginal|continuous|discrete|{_LAW})(?: distribut| variable| densit)"
        r"|fair (?:coin|di)|standard deviation)",
    ),
    Cue(
        "introducing-variable",
        r"\b(?:let|write|define) {name:math} (?:be|denote|count|for|represent) ",
    ),
    Cue(
        "about-z",
        r"\b(?:normal(?:ly)? (?:distribut|approx|table|curve|with|random)|standard normal"
        r"|standardi[sz]|test statistic)|[z¤][- ]score|[p¤][- ]value",
    ),
    Cue("about-normal", r"\b(?:normal|standard|gaussian|score)"),
    Cue(
        "with-correction",
        r"\b(?:with|using|apply\w*|use) (?:an?|the) continuity correction(?! (?:if|when|where))",
    ),
    Cue(
        "without-correction",
        r"\b(?:without|no|not|omit\w*|ignor\w+) (?:\w+ ){0,3}correction|uncorrected",
    ),
    # Distributions named in words. `rest` holds the parameters.
    Cue(
        "has-law",
        rf"{{names:maths}}{_OWNER},? {_IS} {_FILLER}{_LAW}"
        rf"(?P<rest>{_REST})",
    ),
    Cue(
        "has-law",
        rf"(?:\bmodel (?:\w+ ){{0,3}}|(?=¤ is modell?ed)){{names:maths}} (?:is modell?ed )?"
        rf"(?:by|as|with|using) {_FILLER}{_LAW}(?P<rest>{_REST})",
    ),
    Cue(
        "has-law",
        rf"\b{_LAW} (?:distributed )?(?:random )?variables? {{names:maths}}(?P<rest>{_REST})",
    ),
    Cue("has-law", r"\b(?P<law>standard normal) {names:maths}(?P<rest>)"),
    Cue("has-written-law", rf"{{names:maths}},? {_IS} {_FILLER}{{law:math}}"),
    Cue("has-written-law", r"\btreat {names:math} as {law:math}"),
    Cue("picked-uniformly", r"{range:math} uniformly"),
    Cue(
        "indicates",
        r"{name:math} (?:indicates?|(?:is|be) (?:an?|the) indicator(?: random)?(?: variable)? "
        r"(?:of|for)) (?:(?:the|an) )?(?:event )?{event:math}",
    ),
    Cue(
        "parameter",
        rf"\b(?P<label>mean|expected value|expectation|average)(?: [a-z]+)??{_OF}{{value:number}}",
    ),
    Cue(
        "parameter",
        rf"\b(?P<label>variance|standard deviation|rate|probability|size){_OF}{{value:number}}",
    ),
    Cue("parameter", rf"\b(?P<label>probability) of success{_OF}{{value:number}}"),
    Cue("parameter", r"{value:number} (?:independent )?(?P<label>trials|degrees of freedom)"),
    Cue("parameter", r"\b(?P<label>parameter)s? {value:numbers}"),
    Cue("parameter", r"\b(?P<label>on|over) (?:the interval )?{value:math}"),
    Cue("parameter", r"\b(?P<label>between) {value:numbers}"),
    Cue(
        "has-moments",
        r"{names:maths}(?P<gap>[^¤]{0,90}?)\b(?:has|have|with|having) (?P<rest>(?:\w+ ){0,3}"
        rf"(?:mean|expected value|variance|standard deviation)s?\b{_REST})",
    ),
    Cue(
        "geometric-from-1",
        r"\b(?:up to and including|(?:trials|flips|tosses|rolls|attempts) (?:needed|required))\b",
    ),
    Cue("approximately-distributed", r"\b(?:approximate|roughly|central limit|CLT\b)"),
    Cue("law-follows", r"\b(?:then|so|thus|hence|therefore|since)\b[^;]{0,12}$|^$"),
    Cue(
        "aggregate",
        r"\b(?:mean|average|total|sum|number|proportion|difference|largest|smallest|max|min)",
    ),
    # Independence and its kin.
    Cue(
        "identical",
        rf"{_IID}|identically distributed|same distribution|independent (?:sample|copies)",
    ),
    Cue(
        "independent",
        rf"{{names:maths}}{_OWNER},? (?:are|be|is|denote|form) (?:(?:an?|two|three|both|all|also"
        rf"|indeed|therefore|thus) )*(?:{_INDEPENDENT}|{_IID})",
    ),
    Cue(
        "independent",
        rf"(?<!not )(?:{_INDEPENDENT}|{_IID}) (?:[\w-]+ ){{0,3}}{{names:maths}}(?<!of ¤)",
    ),
    Cue("independent", rf"{{names:math}} (?:is|be) {_INDEPENDENT} of {{others:maths}}"),
    Cue("independent-laws", rf"\bindependent|{_IID}"),
    Cue(
        "dependent",
        r"{names:maths} (?:are (?:therefore |thus )?(?:not independent|dependent)|aren't "
        r"independent|cannot be independent)",
    ),
    Cue(
        "asks-independence",
        r"\b(?:are|whether) (?:the )?(?:events |(?:random )?variables )?{names:maths} "
        r"(?:are )?independent",
    ),
    Cue(
        "qualified-independence",
        r"\b(?:conditional(?:ly)?|without replacement|pairwise|linearly|given|not necessarily"
        r"|need not|unless|whether"
        r"|only if)\b|independent (?:if|when)\b|\?",
    ),
    Cue(
        "altered-law",
        r"\b(?:shifted|conditioned|truncated|censored|capped|on the (?:integers|whole))\b"
        r"|, (?:minus|plus|less|times) ",
    ),
    Cue("conditional-law", r"^(?:given|condition(?:al(?:ly)?|ed) on)(?: that)? ¤,"),
    Cue(
        "they-are-independent",
        r"\b(?:they|the (?:two )?(?:random )?(?:events|variables)) are "
        r"(?:therefore |thus |indeed )?(?:(?:not in)?dependent|(?P<yes>independent))\b",
    ),
    Cue("conditionally", r"\b(?:conditional(?:ly)?|independent,? given)\b"),
    Cue(
        "disjoint",
        r"{names:maths} (?:are|be) (?:two |three |pairwise )*(?:disjoint|mutually exclusive)\b"
        r"(?! if)",
    ),
    Cue("disjoint", r"\b(?:disjoint|mutually exclusive) events {names:maths}"),
    Cue(
        "sets-in-general",
        r"\b(?:(?:disjoint|exclusive|two|any) (?:sets|events)|called|in general|defin\w+|means)\b",
    ),
    # Bias.
    Cue(
        "unbiased",
        r"\b(?:is|are) (?:\w+ly |therefore |thus |also |indeed )?(?P<not>not )?(?:an? )?"
        r"(?P<un>un)?biased\b(?: (?:estimat\w+ )?(?:for|of) {target:math})?",
    ),
    Cue("so-clause", r", (?:and )?(?:so|thus|hence|therefore)\b"),
    Cue("this-estimator", r"\b(?:estimator|estimate|it|MLE) $"),
    Cue(
        "hedging",
        r"\b(?:if|whether|unless|suppose|assume|when(?:ever)?|may|might|would|show that|called|say"
        r"|asymptotically)\b|\?",
    ),
)
