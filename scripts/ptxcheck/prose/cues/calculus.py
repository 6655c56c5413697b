"""The tasks of a calculus course, and what is said of series and differential equations."""

from ptxcheck.prose.cue import Cue

_FIND = r"\b(?:find|compute|calculate|determine|evaluate|give|obtain|write(?: down| out)?|what is)"
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|\d(?:st|nd|rd|th))"
_NOUN = r"(?:(?:the|an?|this|each|its|given|following|exact|function's) )*"
_SOLVED = r"(?:differential equation|equation|initial[- ]value problem|system|ODE|IVP|problem)"
# A trial, another curve, the solution of a changed equation, or only the start of a series.
_VARIANT = (
    r"\b(?:without|instead|neglect\w*|ignor\w+|truncat\w+|iterates?|up to (?:degree|order|terms)"
    r"|seek\w*|look(?:ing)? for|varying|discard\w*|reject\w*|isoclines?|tangent|trajectories"
    r"|to (?:\w+[- ])?order|first (?:\w+ ){1,2}terms)\b"
)

CUES = (
    Cue("differentiate", r"(?:^|, |\bto )differentiate\b"),
    Cue("differentiate", rf"{_FIND} {_NOUN}(?:(?P<order>{_ORDINAL}) )?derivatives?\b"),
    Cue("differentiate", rf"^the (?:(?P<order>{_ORDINAL}) )?derivative of {{:math}}"),
    Cue("motion", rf"{_FIND} (?:its|the(?: \w+'s)?)(?: instantaneous)? (?:velocity|acceleration)"),
    Cue("velocity", r"\bvelocity"),
    Cue("acceleration", r"\bacceleration"),
    Cue("other-motion", r"\b(?:average|when|hits?|reach\w*|speed|initial|after|ground)\b"),
    Cue("position", r"\b(?:position|height|displacement)\b"),
    Cue("differentiating", r"\b(?:differentiat\w+|derivatives? of both sides)"),
    Cue("find", _FIND),
    # A sentence that names a quantity and gives its value, as a question and its answer would.
    Cue("telling", r"^(?:\w+,? )?(?:the|an?) .*{:math}.* is(?: given by)? {value:math}\.?$"),
    Cue("telling", r"^[^¤]*{value:math} is (?:an|the general) anti-?derivative of {:math}\.?$"),
    Cue("antidifferentiate", r"\b(?:an|the general) anti-?derivative of {:math}"),
    Cue("with-respect-to", r"\bwith respect to {variable:math}"),
    # The derivative that is wanted is not the plain one.
    Cue("other-derivative", r"\b(?:inverse|implicit|partial|directional|differential|estimat)"),
    Cue("other-derivative", r"\b(?:approximat|and second|simplify first|zero|maxim|minim|where)"),
    Cue("antidifferentiate", rf"{_FIND} {_NOUN}(?:(?:most )?general )?anti-?derivatives?\b"),
    Cue("antidifferentiate", r"(?:^|, )(?:integrate|anti-?differentiate)\b"),
    Cue("work-out", rf"(?:{_FIND}|\bsum) {_NOUN}(?:\w+ ){{0,3}}(?:integral|limit|sum|series)s?\b"),
    Cue("work-out", rf"{_FIND}(?: the value of)? {{:math}}|\bclosed form|\bto what value"),
    Cue(
        "not-the-value",
        r"\b(?:approximat|estimat|set up|re-?write|sketch|describe|partial|terms?\b|bound|error"
        r"|radius|interval|order of|how|substitution (?:that|which|to use)|choice|identify)",
    ),
    Cue("tangent-line", r"\b(?:tangent(?: and normal)? lines?|lines? tangent|tangent to)\b"),
    Cue("tangent-line", r"\b(?:lineari[sz]ation|linear approximation)\b"),
    Cue("normal-line", r"\b(?:normal(?: lines?)?)\b(?!.*\btangent)[^.;]*$"),
    Cue("slope-of-tangent", rf"{_FIND} the slope of the (?:tangent|line tangent|curve|graph)"),
    Cue(
        "other-tangent",
        r"\b(?:parallel|perpendicular|horizontal|vertical|through|inverse|secant|plane|origin)",
    ),
    Cue("average-value", r"\b(?:average|mean) value of\b"),
    Cue("average-rate", r"\baverage (?:rate of change|velocity)\b"),
    Cue("arc-length", r"\b(?:arc ?length|length of the (?:curve|arc|graph))\b"),
    Cue("area", r"\barea\b"),
    Cue("under-a-graph", r"\b(?:under|beneath|below) (?:the (?:graph|curve|parabola)|{:math})"),
    Cue("under-a-graph", r"\bx[- ]axis"),
    Cue("volume", r"\bvolume\b"),
    Cue("surface-area", r"\b(?:surface area|area of the surface)\b"),
    Cue("revolving", r"\b(?:revol|rotat)"),
    Cue("axis", r"\b(?:revol|rotat)\w+\b.*\b(?:about|around) (?:the (?:line )?)?{axis:math}"),
    Cue(
        "other-region",
        r"\b(?:quadrant|polar|signed|net|centroid|cent(?:er|re) of|mass|triangle|maxim|minim|half"
        r"|largest|smallest|tangent|rectangle|cross|above|left of|right of|loop|petal)",
    ),
    Cue("approximating", r"\b(?:approximat|estimat)"),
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
    Cue("taylor", r"\b(?:Taylor|Mac ?laurin|power series (?:for|representation|expansion))"),
    Cue("maclaurin", r"\b(?:Mac ?laurin|(?:about|at|around) the origin)"),
    Cue("polynomial", r"\bpolynomial"),
    Cue("degree", rf"\b(?P<order>{_ORDINAL})[- ](?:order|degree|Taylor|Mac ?laurin)"),
    Cue("degree", r"\b(?:degree|order)[- ]{count:number}"),
    Cue("centre", r"\b(?:about|around|cent(?:er|re)e?d at) (?:the point )?{centre:number}"),
    Cue("other-series", r"\b(?:derivative|integra|antideriv|th term|general term|coefficient)"),
    Cue("first-terms", r"\bfirst (?:{count:number}|few) (?:non-?zero )?terms\b"),
    Cue("first-partial-sums", r"\bfirst {count:number} partial sums\b"),
    Cue("partial-sum", r"\bpartial sum"),
    Cue("sum-to-index", r"\b(?:index|up to and including|through the term)\b"),
    Cue("radius", r"\bradius (?:and (?:the )?interval )?of convergence"),
    Cue("interval-of-convergence", r"\binterval (?:and (?:the )?radius )?of convergence"),
    # The whole of a short reply, or its opening.
    Cue(
        "verdict",
        r"^(?:(?:it|the (?:series|integral|sequence|limit)) (?:is )?)?"
        r"(?:(?P<how>absolutely|conditionally) )?"
        r"(?:(?P<yes>converge(?:s|nt))|diverge(?:s|nt)|does not (?:exist|converge)|DNE)\b"
        r"(?: (?P<manner>absolutely|conditionally))?(?: to {value:number})?"
        r"(?=$|[.;,:]| \(| by | since | because | as )",
    ),
    Cue(
        "said-to-converge",
        r"{subject:math},? (?:also |must |clearly |therefore |is |which )*"
        r"(?:(?P<how>absolutely|conditionally) )?(?:(?P<yes>converge(?:s|nt)?)|diverge(?:s|nt)?)\b"
        r"(?: (?P<manner>absolutely|conditionally))?(?: to {value:number}(?=$|[.;,]| by ))?"
        r"(?! or )",
    ),
    Cue("undecided-convergence", r"\b(?:if|whether|neither|nor|unless|mean|imply|not|when)\b"),
    Cue("not-the-subject", r"\b(?:terms|sums|of|to|with|than|as|for|from|by|in) (?:the series )?$"),
    Cue("solve-equation", rf"\bsolve\b|{_FIND} {_NOUN}(?:\w+ ){{0,3}}solutions?\b"),
    Cue("solve-equation", rf"{_FIND} .*\b(?:given that|such that|satisf\w+|if)\b"),
    Cue(
        "verify-solution", r"\b(?:verify|check|show|confirm|prove)\b.* that\b.*\b(?:sol[uv]|satisf)"
    ),
    Cue(
        "gives-solution",
        r"\bsolutions?(?: (?:to|of|for) (?:(?:the|this|our) )?(?:\w+ ){0,2}"
        rf"(?:{_SOLVED}|{{:math}}))?"
        r"(?: (?:is|are|must be|will be|becomes)(?: (?:then|therefore|thus|now))?)?"
        r"(?: given by)?:? {formulas:maths}",
    ),
    Cue("gives-solution", r"\b(?:motion|position|displacement) is (?:given by )?{formulas:maths}"),
    Cue(
        "gives-solution",
        r"{formulas:maths} (?:(?:is|are) (?:also |indeed )?(?:an?|the) (?:\w+ )?solution|solves?\b"
        r"|are (?:both |all )?(?:\w+ ){0,2}solutions)",
    ),
    Cue(
        "other-solution",
        r"\b(?:not|no|guess\w*|try|trial|assum\w+|suppos\w+|form|if|whether|which of|approximat\w+"
        r"|Euler|numerical|lineari[sz]\w+|nullclines?|asymptot\w+|steady|transient|values? of"
        r"|for what|approach\w*|tends?|line)\b",
    ),
    Cue(
        "other-equation",
        r"\b(?:guess|try|trial|assum|suppos|instead|change of variable|new equation)",
    ),
    Cue("other-solution", _VARIANT),
    Cue("other-equation", _VARIANT),
    Cue("one-of-many", r"\b(?:an?|one|another) (?:particular|second|other) solution"),
    Cue("posing", r"\b(?:consider|suppose|example|another|now|next|similarly|however|while)\b"),
    Cue("solving", r"\b(?:solve|solving|separat\w+|integrating factor|general solution)\b"),
    Cue("drawing-the-result", r"^(?:hence|thus|therefore|so|consequently|finally)\b"),
    Cue(
        "characteristic",
        r"\b(?:characteristic|auxiliary) (?:equation|polynomial)(?: (?:of|for) [\w ¤]+?)?"
        r"(?:,? (?:is|becomes)[:,]?|(?<=equation)[:,]?|(?<=polynomial)[:,]?) {equation:math}",
    ),
    Cue("naming-an-equation", r"\b(?:differential equation|ODE|problem) $"),
    Cue("by-parts", r"\bby parts\b"),
    Cue("homogeneous", r"\b(?:homogeneous|complementary|(?:associated|reduced|unforced) eq)"),
    Cue("not-to-solve", r"\b(?:Euler|slope field|direction field|approximat|estimat|equilibri)"),
    Cue("other-derivative", r"\bthe same as\b"),
    Cue("showing", r"\b(?:show|prove|verify|explain why|given|know)\b"),
    # Before an equation in dy/dx: it picks out some points of the curve.
    Cue("picking-points", r"\b(?:when|where|if|set(?:ting)?|at|need|want|horizontal|vertical)\b"),
)
