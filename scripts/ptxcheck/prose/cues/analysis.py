"""Phrases that describe a function: its roots, where it rises and bends, and its graph."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.solving import ALL_BUT

_TREND = r"(?P<trend>increasing|decreasing|concave (?:up|down)|convex|positive|negative)(?:wards?)?"
_IS = r"(?:is|are|must be|will be|remains)(?: (?:also|always|strictly|therefore|thus|still))*"
_IT = r"(?:it|(?:the|this|its) (?:function|graph|curve|parabola))"
_SUBJECT = rf"(?:{{function:math}}|\b(?P<it>{_IT}))"
_INTERVALS = r"(?:the (?:open |closed )?intervals? )?"
_ON = rf"(?:on|over|in|for(?: all)?|when(?:ever)?|if|throughout) {_INTERVALS}"
_REACH = r"(?:(?P<reach>global|absolute|local|relative) (?:\([^()¤]*\) )?)?"
_EXTREME = rf"{_REACH}(?P<kind>max|min|(?:larg|small)est(?= value))(?:imum|ima)?(?: values?)?"
_OF = r"(?: (?:of|for) {function:math})?"
_LINES = r"(?:at )?(?:the lines? )?{lines:maths}"
_ASYMPTOTE = r"(?:vertical|horizontal) asymptotes?"
_HAS = r"(?:{function:math} has|\b(?:has|there is|there are|and))"
_DOMAIN = rf"(?: (?:on|over|in) {_INTERVALS}{{domain:math}})?"
_AT = r"(?:at|when) (?:the (?:critical |end)?(?:point|number|value)s? )?{places:maths}"
_PEAK = rf"{_EXTREME}(?: of {{value:math}})?{_DOMAIN}"
_OCCURS = r"(?:,? (?:and|which))?,? (?:occurs?|occurring|is attained|is reached|is)"
_ARE = r"(?:is|are)(?: (?:therefore|thus|then|just|located|exactly|precisely))?"
_CRITICAL = r"critical (?:number|point|value)s?"
_ROOTS = r"(?P<noun>" + _CRITICAL + r"|zeros?|roots?|inflection points?|points? of inflection)"
_INTERCEPT = r"(?:(?P<axis>horizontal|vertical) |{letter:math} ?-)intercepts?"
_OF_CURVE = r"(?: (?:of|for) (?:(?:the|this) (?:line|parabola|graph|function)|{curve:math}))?"
_POINTS = r"(?:at )?(?:the points? )?{points:maths}(?! ?-[a-z])"
_CURVE = r"(?:the |this )?(?:graph|line|curve|parabola|circle)"
_ITS_GRAPH = r"(?:the|its) (?:graph|curve|line|parabola)(?: (?:of )?{curve:math})?"
_CROSSES = rf"\b{_ITS_GRAPH}(?: has [^,;]* and)? (?:crosses|meets|intersects|cuts)"
_PLOTTED = r"(?:the point )?{points:math} (?:is|lies) (?:a point )?on (?:the|its) graph(?! of)"
_SO = r"because|since|as|(?:and )?so|then|we have|(?:which )?(?:means|tells us)|meaning|that is,"
_LINKED = rf"(?:,|[,;]? (?:{_SO})(?: that)?) "
_SOLUTIONS = r"(?:roots?|zeros?|solutions?)"
_PROBLEM = r"(?:the (?:\w+ )?(?:equation|polynomial|quadratic) )?{function:math}"
_FIND = r"^(?:find|determine|compute|what (?:is|are)) "
_AND_NO_MORE = (
    r" (?:of|for) (?:(?:the|each|this|given) )*(?:[a-z]+,? ?)?(?:{function:math})?[.?:]?$"
)

CUES = (
    # Anywhere in a problem: it has a function or a curve that is given only in words.
    Cue(
        "transforming",
        r"\b(?:shift|reflect|translat|stretch|compress|shrink|dilat|flip|rescal|transform)"
        r"|\b(?:inverse|new|mov(?:e|ed|ing)|slide)\b",
    ),
    Cue("local", r"\b(?:local|relative|critical values?|turning)"),
    Cue("other-curves", r"\b(?:parallel|perpendicular|tangent|normal|(?:second|another) line)\b"),
    Cue(
        "related-function",
        r"\b(?:(?:anti-?)?derivatives?(?! test)|slopes?|numerator|denominator|factor|integral"
        r"|velocity|speed|acceleration|rate|marginal|average|square|logarithm)\b",
    ),
    Cue("it", r"\bits?\b"),
    Cue("in-degrees", r"¤ degrees\b|\bin degrees\b"),
    # In the heading of a table: "sign of f(x)".
    Cue("made-from", r"(?<!value )(?<!values )\b(?:of|in) ¤"),
    # A subject with what is said of it, or a second thing said of the same subject.
    Cue("trend", rf"{_SUBJECT} {_IS} {_TREND}"),
    Cue("trend", rf"(?:^|[,;] |\band |\bbut |\bthen )(?:is )?{_TREND}"),
    Cue("then-said", r"^,? (?:(?:we (?:see|have|find|know)|it follows)(?: that)? |then )?$"),
    Cue("own-region", rf"^ {_ON}¤"),
    # All that may stand between two things said of one subject.
    Cue(
        "same-subject",
        r"^(?:[ ,;()¤]|\b(?:on|over|in|for|all|when(?:ever)?|if|throughout|the|open|closed"
        r"|intervals?|and|or|but|then|also|again|since|because|as|at)\b)*$",
    ),
    Cue("region", rf"\b{_ON}{{regions:maths}}"),
    # All that may stand between two things said of one region, or between one and the region.
    Cue("same-region", r"^[ ,()]*(?:(?:and|so|hence|thus|therefore|that|meaning|i\.e\.)[ ,()]*)*$"),
    Cue(
        "extremum",
        rf"{{function:math}} (?:has|attains|reaches|achieves) (?:an?|its|the) {_PEAK} {_AT}",
    ),
    Cue("extremum", rf"(?:^|[,;] |\b(?:and|is|has) )(?:an?|its) {_PEAK} {_AT}"),
    Cue("extremum", rf"\b(?:the|its) {_EXTREME}{_OF}{_DOMAIN}{_OCCURS} {_AT}"),
    Cue(
        "extremum",
        rf"\b(?:the|its) {_EXTREME}{_OF}{_DOMAIN} {_ARE} {{value:math}}(?:(?:{_OCCURS})?,? {_AT})?",
    ),
    Cue("extremum", rf"{{function:math}} is (?P<kind>max|min)imi[sz]ed{_DOMAIN} {_AT}"),
    Cue("roots", rf"\bthe (?:only |two |three )?{_ROOTS}{_OF} {_ARE} (?:at )?{{places:maths}}"),
    Cue("roots", rf"(?:{_SUBJECT}|\band) has (?:\w+ ){{0,2}}{_ROOTS}(?: at|:|,) {{places:maths}}"),
    Cue("roots", rf"{{places:maths}} (?:is|are) (?:an? |the (?:only )?)?{_ROOTS}{_OF}(?:[.,;]|$)"),
    Cue("roots", rf"\b{_SOLUTIONS} (?:of|to) {_PROBLEM} {_ARE} {{places:maths}}"),
    Cue("roots", rf"{_PROBLEM},? (?:which )?has (?:the )?{_SOLUTIONS} (?:at )?{{places:maths}}"),
    Cue("roots", rf"{{places:maths}} (?:is an?|are) {_SOLUTIONS} (?:of|to) {_PROBLEM}"),
    Cue("called-false", r"\bis (?:false|untrue|not true)\b"),
    Cue("asymptote", rf"{_HAS} (?:an? |two )?{_ASYMPTOTE}(?: at| of|,|:)? {_LINES}"),
    Cue("asymptote", rf"\b(?:the|its) {_ASYMPTOTE}{_OF} {_ARE} {_LINES}"),
    Cue("asymptote", rf"{{lines:maths}} (?:is an?|is the|are) {_ASYMPTOTE}{_OF}(?:[.,;]|$)"),
    Cue("tends-to", r"{output:math},? as {input:math}(?=[.,;)]|$| and so)"),
    Cue(
        "tends-to",
        r"(?:^|[,;] |\b(?:that|and|so|but) )as {input:math},? "
        r"(?:we (?:have|see that) )?{output:math}(?! as )",
    ),
    # Just before an equation: its condition came first, so a later "when" opens the next case.
    Cue(
        "case-by-case",
        r"(?:^|[,;:] |\b(?:and|so|that) )(?:when|at|if|for) ¤,? (?:we have |then )?$",
    ),
    # Tasks with one thing to find, and their bare answers.
    Cue("find-roots", rf"{_FIND}(?:all|the) (?:the )?(?:real )?{_ROOTS}{_AND_NO_MORE}"),
    Cue("find-intercept", rf"{_FIND}(?:all|any|the) {_INTERCEPT}{_AND_NO_MORE}"),
    Cue("bare-places", r"^{places:maths}\.?$"),
    Cue("bare-points", r"^{points:maths}\.?$"),
    # Just before a phrase: it describes what is wanted, and not what is so.
    Cue(
        "asking-for",
        r"\b(?:such that|so that|for which|where|find|sketch|wants?|appears?|seems?)\b[^,;]*$",
    ),
    Cue("before-a-range", r"\b(?:on|over|in|interval|domain(?: of ¤)?(?: is)?) $"),
    Cue("whole-inputs", r"\b(?:whole|integers?|round\w*)\b"),
    Cue("candidates", r"\bcandidates?\b"),
    Cue("inexact-table", r"\b(?:data|measured|observed|predicted|estimates?|euler|residuals?)\b"),
    Cue("inexact-table", r"\b(?:best[- ]fit|fitted|regression|least[- ]squares)\b"),
    Cue("inexact-column", r"\b(?:approx|estimat|numeric|measured|observed)"),
    Cue("point-column", r"^(?:points?|ordered pairs?|solutions?|coordinates)$"),
    Cue(
        "domain-is",
        rf"\bdomain(?: of (?:the function )?(?:{{function:math}}|(?:this|the) function))? "
        rf"{_ARE} (?:the (?:set|interval) )?"
        rf"(?:{{answer:math}}|(?P<all>(?:the set of )?all real numbers)[.]?$)",
    ),
    Cue("domain-is", rf"\bdomain{_OF} (?:{_ARE}|consists of) {ALL_BUT}"),
    Cue("domain-is", r"{function:math} has (?:a |the )?domain (?:of )?{answer:math}"),
    Cue(
        "find-domain", r"^(?:find|determine|state|give|what is) the domain (?:of|for)\b[^.]*[.?:]?$"
    ),
    Cue(
        "in-context",
        r"\b(?:context|restrict\w*|makes? sense|realistic|practical|relevant"
        r"|physical\w*|must be positive)\b",
    ),
    Cue("intercept", rf"{_INTERCEPT}{_OF_CURVE}(?: {_ARE}| occurs?| of|,|:)? {_POINTS}"),
    Cue("intercept", rf"{_CROSSES} the {{letter:math}} ?-axis at {_POINTS}"),
    Cue(
        "vertex",
        rf"\bvertex{_OF_CURVE}(?: {_ARE}| occurs|,|:)? (?:at )?(?:the point )?{{points:math}}",
    ),
    Cue(
        "axis-of-symmetry",
        rf"\baxis of symmetry{_OF_CURVE} {_ARE} (?:the (?:vertical )?line )?{{points:math}}",
    ),
    Cue("besides-domain", r"\b(?:range|graph|inverse|composit\w+)\b"),
    Cue("value-from-graph", f"(?<!¤ and )(?<!¤, ){{value:math}}{_LINKED}{_PLOTTED}"),
    Cue("value-from-graph", f"(?<!¤ and )(?<!¤, ){_PLOTTED}{_LINKED}{{value:math}}(?! and ¤|, ¤)"),
    Cue("symmetric", r"\b(?:even|odd|period\w*|symmetr\w+)\b"),
    Cue("on-graph", rf"{{points:maths}} (?:lies?|is|are) on {_CURVE}(?: (?:of )?{{curve:math}})?"),
    Cue("on-graph", r"{curve:math} (?:passes|goes) through (?:the points? )?{points:maths}"),
)
