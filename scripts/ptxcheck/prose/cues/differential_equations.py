"""What is said in posing and solving a differential equation."""

from ptxcheck.prose.cue import Cue
from ptxcheck.prose.cues.calculus import ARTICLES, FIND

_SOLVED = r"(?:differential equation|equation|initial[- ]value problem|system|ODE|IVP|problem)"
# A trial, another curve, the solution of a changed equation, or only the start of a series.
_VARIANT = (
    r"\b(?:without|instead|neglect\w*|ignor\w+|truncat\w+|iterates?|up to (?:degree|order|terms)"
    r"|seek\w*|look(?:ing)? for|varying|discard\w*|reject\w*|isoclines?|tangent|trajectories"
    r"|to (?:\w+[- ])?order|first (?:\w+ ){1,2}terms)\b"
)

CUES = (
    Cue("solve-equation", rf"\bsolve\b|{FIND} {ARTICLES}(?:\w+ ){{0,3}}solutions?\b"),
    Cue("solve-equation", rf"{FIND} .*\b(?:given that|such that|satisf\w+|if)\b"),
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
    Cue("gives-solution", r"\bis solved by {formulas:maths}"),
    Cue("gives-solution", r"{formulas:math} satisfies (?:the (?:\w+ )?equation )?{equation:math}"),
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
    Cue("homogeneous", r"\b(?:homogeneous|complementary|(?:associated|reduced|unforced) eq)"),
    Cue("not-to-solve", r"\b(?:Euler|slope field|direction field|approximat|estimat|equilibri)"),
)
