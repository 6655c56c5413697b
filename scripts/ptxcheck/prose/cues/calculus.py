"""The tasks of a calculus course, and what is said in answering them.

A cue named other-… marks a variant of a task, for which its plain answer would be wrong.
"""

from ptxcheck.prose.cue import Cue

FIND = r"\b(?:find|compute|calculate|determine|evaluate|give|obtain|write(?: down| out)?|what is)"
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|\d(?:st|nd|rd|th))"
ARTICLES = r"(?:(?:the|an?|this|each|its|given|following|exact|function's) )*"
# What is asked for or told, as opposed to "the error in the ..." or "the point where the ...".
_WANTED = rf"(?:{FIND}|\b(?:approximate|estimate)|^(?:so|thus|hence|then),?|^) ?(?:the|its) "
_CONVERGES = (
    r"(?:also |must |clearly |therefore |is |which )*"
    r"(?:(?P<how>absolutely|conditionally) )?(?:(?P<yes>converge(?:s|nt)?)|diverge(?:s|nt)?)\b"
    r"(?: (?P<manner>absolutely|conditionally))?(?: to {value:number}(?=$|[.;,]| by ))?"
    r"(?! (?:or|if|when|for|provided|only|exactly|precisely|unless) )"
)

_QUESTIONS = (
    Cue("find", FIND),
    Cue("showing", r"\b(?:show|prove|verify|explain why|given|know)\b"),
    Cue("approximating", r"\b(?:approximat|estimat)"),
    Cue(
        "other-units",
        r"\b(?:hundred|thousand|million|billion)s?\b|\bin (?:\w+ ){1,2}per\b|\b(?:convert|percent)",
    ),
    # A sentence that names a quantity and gives its value, as a question and its answer would.
    Cue("telling", r"^(?:\w+,? )?(?:the|an?) .*{:math}.* is(?: given by)? {value:math}\.?$"),
    Cue(
        "telling",
        r"(?:^|(?<=, )|(?<=and )|(?<=that )|(?<=since ))(?:the |an anti-?)derivative of {:math} "
        r"is {value:math}(?=[,;]| and | so |\.?$)",
    ),
    # Just before a formula: it is what the working has come to.
    Cue(
        "leading-up",
        r"(?:^|[¤,;:(]|\b(?:is|are|be|ha(?:s|ve)|gives?|giving|gets?|obtain|finds?|yields?|becomes?"
        r"|us|or|and|so|thus|hence|therefore|then|that|by|as|to|namely|i\.e\.|equation|solutions?"
        r"|polynomial|implies|means|now|finally)) ?$",
    ),
    Cue("leading-up", r"\bwe (?!use|put|set|choose|take|try|substitute)\w+(?: at| with)? $"),
    # Its formulas are not steps towards the answer.
    Cue(
        "digressing",
        r"\b(?:(?:as a|to) check|instead|would|compar\w+|recall|say|contrast|whereas)\b",
    ),
    Cue("digressing", r"^with [a-z][^,¤]*,|\bin place of\b"),
    # Before an equation in dy/dx: it picks out some points of the curve.
    Cue("picking-points", r"\b(?:when|where|if|set(?:ting)?|at|need|want|horizontal|vertical)\b"),
    Cue(
        "work-out", rf"(?:{FIND}|\bsum) {ARTICLES}(?:\w+ ){{0,3}}(?:integral|limit|sum|series)s?\b"
    ),
    Cue("work-out", rf"{FIND}(?: the value of)? {{:math}}|\bclosed form|\bto what value"),
    Cue(
        "not-the-value",
        r"\b(?:approximat|estimat|set up|re-?write|sketch|describe|partial|terms?\b|bound|error"
        r"|radius|interval|order of|how|substitution (?:that|which|to use)|choice|identify)",
    ),
)

_DERIVATIVES = (
    Cue("differentiate", r"(?:^|, |\bto )differentiate\b"),
    Cue("differentiate", rf"{FIND} {ARTICLES}(?:(?P<order>{_ORDINAL}) )?derivatives?\b"),
    Cue("differentiate", rf"{_WANTED}(?:(?P<order>{_ORDINAL}) )?derivative of {{:math}}"),
    Cue("differentiate", rf"{FIND} the slope of the (?:tangent|line tangent|curve|graph)"),
    Cue("with-respect-to", r"\bwith respect to {variable:math}"),
    # The derivative that is wanted is not the plain one.
    Cue("other-derivative", r"\b(?:inverse|implicit|partial|directional|differential|estimat)"),
    Cue("other-derivative", r"\b(?:approximat|and second|simplify first|zero|maxim|minim|where)"),
    Cue("other-derivative", r"\b(?:the same as|twice|times)\b|\bderivative of the \w+ of\b"),
    Cue("tangent-line", r"\b(?:tangent(?: and normal)? lines?|lines? tangent|tangent to)\b"),
    Cue("tangent-line", r"\b(?:lineari[sz]ation|linear approximation)\b"),
    Cue("normal-line", r"\b(?:normal|perpendicular)\b(?!.*\btangent)[^.;]*$"),
    Cue(
        "other-tangent",
        r"\b(?:parallel|perpendicular|horizontal|vertical|through|inverse|secant|plane|origin)",
    ),
)

_INTEGRALS = (
    Cue("antidifferentiate", r"\b(?:an|the general) anti-?derivative of {:math}"),
    Cue("antidifferentiate", rf"{FIND} {ARTICLES}(?:(?:most )?general )?anti-?derivatives?\b"),
    Cue("antidifferentiate", r"(?:^|, )(?:integrate|anti-?differentiate)\b"),
    Cue("average-value", rf"{_WANTED}(?:average|mean) (?:value|of ¤ (?:on|over))\b"),
    Cue("average-rate", rf"{_WANTED}average rate of change\b"),
    Cue("arc-length", rf"{_WANTED}(?:arc ?length|length of the (?:curve|arc|graph))\b"),
    Cue("area", rf"{_WANTED}(?:total |exact )?area\b(?! moment| of the surface)"),
    Cue("under-a-graph", r"\b(?:under|beneath|below) (?:the (?:graph|curve|parabola)|{:math})"),
    Cue("under-a-graph", r"\bx[- ]axis"),
    Cue(
        "other-region",
        r"\b(?:quadrant|polar|signed|net|centroid|cent(?:er|re) of|mass|triangle|maxim|minim|half"
        r"|largest|smallest|tangent|rectangle|cross|above|left of|right of|loop|petal)",
    ),
    # In a reply: what it works out is an estimate, or is counted in its own way.
    Cue("other-measure", r"\b(?:signed|net|negative|rectangles|trapezoids|estimat\w+|traced)\b"),
    Cue("volume", rf"{_WANTED}(?:exact )?volume\b"),
    Cue("axis", r"\b(?:revol|rotat)\w+\b.*\b(?:about|around) (?:the (?:line )?)?{axis:math}"),
    Cue("simpson", r"\bSimpson"),
    Cue("trapezoid", r"\btrapezoid(?:al)? (?:rule|method|sum|approx)|\btrapezium rule"),
    Cue("midpoint", r"\bmid(?:point|dle) (?:rule|method|(?:Riemann )?sum|approx)|\bmidpoints\b"),
    Cue("left-sum", r"\bleft(?:[- ]hand)?[- ](?:rule|(?:Riemann )?sum|endpoint)"),
    Cue("right-sum", r"\bright(?:[- ]hand)?[- ](?:rule|(?:Riemann )?sum|endpoint)"),
    Cue(
        "subintervals",
        r"{count:number} (?:equal(?:ly)? )?(?:spaced )?(?:sub-?intervals|rectangles)",
    ),
    Cue("error-bound", r"\b(?:errors?|how (?:many|large)|smallest|within|differen)"),
)

_SERIES = (
    Cue("taylor", r"\b(?:Taylor|Mac ?laurin|power series (?:for|representation|expansion))"),
    Cue("maclaurin", r"\b(?:Mac ?laurin|(?:about|at|around) the origin)"),
    Cue("degree", rf"\b(?P<order>{_ORDINAL})[- ](?:order|degree|Taylor|Mac ?laurin)"),
    Cue("degree", r"\b(?:degree|order)[- ]{count:number}"),
    Cue("centre", r"\b(?:about|around|cent(?:er|re)e?d at) (?:the point )?{centre:number}"),
    Cue("other-series", r"\b(?:derivative|integra|antideriv|th term|general term|coefficient)"),
    Cue("first-terms", r"\bfirst (?:{count:number}|few) (?:terms|partial sums)\b"),
    Cue("partial-sum", r"\bpartial sum"),
    Cue("to-index", r"\b(?:index|up to and including|through the term)\b"),
    Cue(
        "whether-it-converges", r"^(?:determine|decide|state) (?:whether|if)\b[^.]* (?:con|di)verg"
    ),
    # The whole of a short reply, or how one of its sentences opens.
    Cue(
        "verdict",
        r"^(?:(?:so|thus|hence|therefore),? (?=the ))?"
        r"(?:(?:it|the (?P<noun>series|integral|sequence|limit)) (?:is )?)?"
        r"(?:(?P<how>absolutely|conditionally) )?"
        r"(?:(?P<yes>converge(?:s|nt))|diverge(?:s|nt)|does not (?:exist|converge)|DNE)\b"
        r"(?: (?P<manner>absolutely|conditionally))?(?: to {value:number})?"
        r"(?=$|[.;,:]| \(| by | since | because | as )",
    ),
    *(
        Cue("said-to-converge", subject + _CONVERGES)
        for subject in (
            r"(?:\b(?P<noun>sequence) )?{subject:math},? ",
            r"^(?:the (?P<noun>\w+) )?{subject:math} (?:is|has) [^.;]* (?:so|hence|therefore) it ",
            r"\bthe (?:given |original )?(?:improper )?(?P<noun>series|integral) ",
        )
    ),
    # Anywhere in a problem: "the series" or "the integral" may be a part, or one that is compared.
    Cue("other-subjects", r"\b(?:split|pieces?|parts|tail|absolute|endpoints?|harmonic|each|both)"),
    Cue("undecided-convergence", r"\b(?:if|whether|neither|nor|unless|mean|imply|not|when)\b"),
    Cue("not-the-subject", r"\b(?:terms|sums|of|to|with|than|as|for|from|by|in) (?:the series )?$"),
)

CUES = (*_QUESTIONS, *_DERIVATIVES, *_INTEGRALS, *_SERIES)
