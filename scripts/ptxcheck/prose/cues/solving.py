"""Phrases of solving: the task, the words between two lines, and the conclusion."""

from ptxcheck.prose.cue import Cue

_SO = (
    r"so|thus|hence|therefore|whence|then|i\.e\.,?|that is,?|(?:or )?equivalently,?|meaning"
    r"|(?:which |this |that )?(?:gives|yields|means|implies|becomes|tells|simplifies to|reduces to"
    r"|leads to|shows)(?: us)?|giving(?: us)?|yielding|to (?:get|find|obtain|give)"
    r"|we (?:get|find|have|see|obtain|arrive at|conclude)|it follows"
    r"|(?:which )?has (?:the |a )?(?:only |single |double )?(?:solution|root)s?"
    r"|(?:the|whose|its) (?:only )?(?:solution|root|zero|eigenvalue|critical \w+)s? (?:is|are)"
)
_OPERATIONS = (
    "factor|divid|multiply|subtract|add|simplify|squar|combin|expand|distribut|rearrang|rewrit"
    "|clear|cancel|complet"
)
_VANISHES = "vanishes|is zero|equals zero"
_ARROW = "[⇒⟹⇔⟺→⟶∴]"
_SET = r"solution sets?"
_IS = r"(?:is|are|as|would be|will be|must be)(?: (?:just|simply|therefore|thus|then))?:?"
_NOTATION = r"(?:in|using) (?:set-builder|set builder|interval|set) notation"
_ABOUT = r"(?: (?:to|of|for) (?:the|this|our|that)(?: [\w-]+){1,2})?"
_NOTHING = r"(?:there (?:is|are) |it has )?no (?:real )?solutions?"
_EVERYTHING = r"(?:the set of )?all real numbers"
_SUCH_THAT = r"(?:in ¤ )?(?:if|with|such that|for which|(?:that )?satisf\w+)"
_SOUGHT = rf"(?:values? of |numbers )?{{sought:math}} {_SUCH_THAT}"
ALL_BUT = (
    r"(?:the set of )?(?:all|every) (?:reals|real numbers?|(?:real |values of )?¤),? "
    r"(?:except(?: for)?|other than|but) {excepted:maths}\.?$"
)
# Words that lead from "is" or "holds" to a set without changing it.
_NAMELY = (
    r"(?: (?:exactly|precisely|only))?(?: (?:on|for|when|in))?"
    r"(?: (?:all|those|every) (?:real )?(?:numbers |values (?:of )?)?(?:¤ )?(?:in|with))?"
    r"(?: the (?:open |closed )?\w+)?"
)

CUES = (
    # The whole of the text between two lines: the second follows from the first.
    Cue(
        "leads-to",
        rf"^,? ?(?:{_ARROW}|(?:and )?(?:{_SO})(?:,? (?:{_SO}))?(?: that| at| when)?),?:?$",
    ),
    Cue(
        "leads-to",
        rf"^\.? ?(?:solving|simplifying|rearranging|factoring|dividing|multiplying|adding"
        rf"|subtracting|isolating|squaring|taking)\b[^.]*? (?:{_SO})(?: that)?,?:?$",
    ),
    Cue("leads-to", rf"^\. ?(?:{_OPERATIONS})e?\b[^.]* to (?:get|obtain|find|conclude)(?: that)?$"),
    Cue("leads-to", rf"^\. ?(?:{_SO})(?:,? (?:{_SO}))?(?: that)?,?:?$"),
    Cue("leads-to", r"^\.? ?(?:solving|isolating) (?:for )?¤,?(?: [\w ]{1,30})?:?$"),
    # Before a value, in its sentence: it is the result of the working.
    Cue(
        "giving-the-result",
        r"^(?:so|thus|hence|therefore|in conclusion)\b(?!.*\b(?:set|let|try|tak))",
    ),
    Cue("giving-the-result", r"\b(?:solutions?|answer|found|conclude)\b(?: \w+){0,2} $"),
    # Just before a formula: it is drawn from what came before.
    Cue("drawing", rf"\b(?:{_SO})(?: that)?,? $"),
    # Just after a formula: it is the subject of a clause.
    Cue("predicate", r"^ (?:is|are|has|have|does|gives|will|must|can)\b"),
    # Just before an equation: something is done to it, or it is only what another is likened to.
    Cue("acted-on", r"\b(?:in|into|to|of|from|on|with|by|as|\w+ing)(?: the \w+)? $"),
    Cue("same-thing", r"^,? ?(?:[⇔⟺]|that is|i\.e\.|(?:or )?equivalently),?$"),
    Cue("arrow", rf"^,? ?{_ARROW}$"),
    # The whole of the text between a condition and the values that meet it.
    Cue(
        "holds-when",
        rf"^,? ?(?:(?:which )?(?:occurs|happens|holds|is true|{_VANISHES}) )?"
        r"(?:(?P<only>only|exactly|precisely|(?:if|when) and only) )?(?:when|if|at|for)$",
    ),
    Cue("holds-when", r"^(?P<only>iff)$"),
    # Just after an expression: it is one side of an equation.
    Cue("vanishing", rf"^,? (?:which )?(?:{_VANISHES}) (?:only |exactly )?(?:when|at|for) ¤"),
    # The whole of the text between two parts of one line.
    Cue("alongside", r"^[,;]? ?(?P<word>or|and)?(?: at| when)?$"),
    Cue(
        "solving-words",
        r"\b(?:solv(?:e|es|ed|ing)|isolat\w+|both sides|each side|solution set"
        r"|find the domain)\b",
    ),
    Cue("manipulating", rf"\b(?:{_OPERATIONS})ing\b"),
    Cue(
        "manipulating",
        rf"(?:^|\b(?:we|to|then|now|next|first|can|will|and),? )(?:{_OPERATIONS})e?\b",
    ),
    # Work beside the problem, on an equation of its own.
    Cue("side-work", r"\b(?:restrict\w*|exclud\w+|undefined|domain|boundary|critical)\b"),
    # An argument, which may weaken an inequality on purpose.
    Cue(
        "bounding",
        r"\b(?:show|prove|induct\w+|in particular|certainly|surely|suffic\w+|enough"
        r"|(?:upper|lower) bounds?|bounded)\b",
    ),
    Cue(
        "moving-a-curve",
        r"\b(?:dilat|stretch|compress|shift|translat(?:e|ion)|reflect|rotat|symmetr)",
    ),
    Cue(
        "isolating",
        r"\b(?:solv(?:e|ing) (?:[\w¤]+ ){0,3}for|isolat(?:e|ing)|rearrang\w+|point-slope)\b",
    ),
    Cue(
        "several-equations",
        r"\b(?:systems?|simultaneous\w*|elimination|(?:two|three|both) equations"
        r"|(?:first|second|third|other) equation)\b",
    ),
    Cue("a-system", r"\b(?:systems?|simultaneous\w*)\b"),
    Cue("plotting", r"\b(?:intercepts?|table of values)\b"),
    # In the sentence of a display: it is made from the equations of the system.
    Cue(
        "working-a-system",
        rf"\b(?:{_OPERATIONS}|substitut|plug|replac|eliminat|solv|isolat|(?:{_SO})\b)|^[\W¤]*$",
    ),
    # An arbitrary constant may stand for something new on each line.
    Cue("arbitrary-constant", r"\b(?:integrat\w+|antideriv\w+|differential equation|arbitrary)\b"),
    Cue("solve-this", r"\bsolve\b"),
    Cue(
        "solve-this",
        r"\b(?:find|determine|what (?:is|are))(?: all| the)+ (?:real )?(?:solutions?|roots?)\b",
    ),
    Cue("solve-this", rf"^(?:find|determine) (?:(?:all|every) (?:real )?|the )?{_SOUGHT} ¤\.$"),
    Cue("solve-this", r"^for (?:what|which) (?:values? of )?¤ (?:is|does) ¤(?: true| hold)?\?$"),
    Cue(
        "solve-for",
        r"\bsolve (?:(?:the|this|each|following|linear|equation|formula|¤),? )*for {unknown:math}",
    ),
    # The task is not about all real numbers, or asks for something besides the solutions.
    Cue(
        "other-task",
        r"\b(?:differential|initial|recurrence|congruence|mod(?:ulo)?|newton|whether|check"
        r"|bisection|iterat\w+|how many|number of|not solve"
        r"|(?:and|then),? (?:give|find|compute|calculate|evaluate|determine)"
        r"(?! (?:\w+ ){1,2}(?:answer|solution|root))"
        r"|(?:add|sum of|product of) (?:the|its|all) (?:solutions|roots))\b",
    ),
    Cue("a-universe", r"\b(?:over|in|among) the (?:integers|rationals?|naturals?|field|ring)\b"),
    Cue(
        "some-solutions",
        r"\b(?:positive|negative|integers?|whole n\w+|natural|smallest|largest|between"
        r"|context|discard\w*|reject\w*|makes? (?:no )?sense|one solution)\b"
        r"|^(?:find|determine) (?:the value of )?¤ ",
    ),
    Cue(
        "some-solutions",
        r"\b(?:non-?(?:zero|trivial|negative)|(?:small|larg|great|less)er|least|greatest|acute"
        r"|obtuse|quadrant|principal|rational (?:root|solution|zero)s?)\b",
    ),
    Cue(
        "solution-set-of",
        rf"\b{_SET} (?:to|of|for) (?:the \w+ )?{{posed:math}} {_IS} {{answer:math}}",
    ),
    Cue("solution-set", rf"\b{_SET}{_ABOUT}(?:,? {_NOTATION},?)? {_IS}{_NAMELY} {{answer:math}}"),
    Cue("solution-set", rf"{_NOTATION},? (?:(?:this |it |that )?is |it's |as )?{{answer:math}}"),
    Cue("solution-set", rf"{{answer:math}},? {_NOTATION}"),
    Cue(
        "solution-set",
        rf"\b{_SET}{_ABOUT} {_IS} (?:(?P<none>empty|the empty set)|(?P<all>{_EVERYTHING}))",
    ),
    Cue(
        "solution-set",
        rf"\b(?:the|our|its) (?:only |two |three |final |(?:complete |full )?list of )?"
        rf"(?:solution|answer)s?{_ABOUT} {_IS} {{answer:maths}}(?:\.|,|$)",
    ),
    Cue(
        "solution-set",
        r"\b(?:equation|inequality)\b[\w ¤]{0,20} (?:has (?:exactly |precisely )?"
        r"(?:the )?(?:only |two |three )?(?:solution|root)s?"
        r"|(?:holds|is true) (?:exactly|precisely|only) (?:when|for)) {answer:maths}\.?$",
    ),
    Cue("to-be-solved", r"\b(?:solve|(?:the|this) (?:equation|inequality)):? {posed:math}"),
    Cue(
        "solution-set",
        r"(?:^|so,? |thus,? |therefore,? ){answer:maths} (?:is|are) the (?:only )?solutions?\b",
    ),
    Cue("list", r"{answer:maths}"),
    # In the clause of some values: they are not offered as solutions, or not as all of them.
    Cue(
        "set-aside",
        r"\b(?:not?|cannot|n['’]t|extraneous|reject\w*|discard\w*|fails?|candidates?|possible"
        r"|check|test|if|unless|except|but)\b",
    ),
    Cue("one-more", r"\b(?:also|likewise|similarly|(?:an)?other|second|one (?:of|solution))\b"),
    Cue("solution-words", r"\b(?:solution|root)s?\b"),
    Cue("bare-solution", r"^{answer:maths}\.?$"),
    Cue("bare-solution", rf"^(?:(?P<none>{_NOTHING})|(?P<all>{_EVERYTHING}))\.?$"),
    Cue("bare-solution", f"^{ALL_BUT}"),
)
