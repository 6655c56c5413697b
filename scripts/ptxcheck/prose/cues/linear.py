"""Phrases about vectors and matrices."""

from ptxcheck.prose.cue import Cue

# The groups are named for the rows of rules/linear/quantities.py.
_QUANTITY = (
    "(?:(?P<determinant>determinants?)|(?P<inverse>(?:matrix )?inverses?)"
    "|(?P<transpose>transposes?)|(?P<trace>traces?)|(?P<rank>ranks?)|(?P<nullity>nullity)"
    "|(?P<reduced>(?:row[- ])?reduced (?:row[- ])?echelon forms?|rref)"
    "|(?P<characteristic>characteristic polynomials?)|(?P<dot>(?:dot|scalar) products?)"
    "|(?P<cross>(?:cross|vector) products?)|(?P<length>(?:length|norm|magnitude)s?)"
    "|(?P<projection>(?:orthogonal |vector )?projection)|(?P<angle>angle)"
    "|(?P<direction>unit vector(?= in the (?:same )?direction)))"
)
_THE = r"(?:(?:the|each|this|these|given|following|square|two|augmented) )*"
_NOUN = rf"{_THE}(?:matrix |matrices |vectors? )?"
_OF = r"(?:of|for|between|in the (?:same )?direction (?:of|as))"
_OPERANDS = rf"{_NOUN}{{first:math}}(?: (?:and|onto|on|with) {_NOUN}{{second:math}})?"
_MATRIX = rf"(?: (?:of|for) {_NOUN}(?:{{matrix:math}}|matrix|matrices))?"
_IS = r"(?:is|equals|will be)(?: (?:equal to|given by|therefore|thus|then|just|simply|also))*:?"
_END = r"(?= ?[.,;:]|$| (?:and|so|units|with|which|since|because|as|while|but)\b)"
_NOT_OF = r"(?<!of )(?<!of the )(?<!times )(?<!twice )(?<!half )(?<!to )"
_FIND = r"\b(?:find|compute|calculate|determine|evaluate|give|what (?:is|are))"
_MANNER = (
    r"(?:,? (?:if (?:it exists|possible|they exist|defined)|by hand|below"
    r"|(?:using|by|along) [\w' -]+)){0,2}"
)
_WHERE = r"(?:,? (?:where|when|if|for) {:maths})?"
_EIGENVALUE = (
    r"(?:with|having|for|(?:corresponding|belonging|associated) (?:to|with)) "
    r"(?:(?:the |an? )?(?:associated |corresponding )?eigenvalue(?: of)? )?{value:number}"
)
_EIGENVALUES = (
    r":? {values:numbers}(?:,? with (?:\w+ ){0,2}eigenvectors? {vectors:maths})?"
    rf"(?:(?P<end>\.?$)|{_END}| \()"
)

CUES = (
    Cue(
        "stated-quantity",
        rf"{_NOT_OF}\bthe {_QUANTITY} {_OF} {_OPERANDS} {_IS} {{value:number}}{_END}",
    ),
    Cue(
        "stated-quantity",
        rf"{_NOT_OF}{{first:math}},? (?:which )?has (?:an? |the )?{_QUANTITY}(?: of)?"
        rf" {{value:number}}{_END}",
    ),
    Cue(
        "implied-quantity",
        rf"^(?:(?:so|thus|then),? )?(?:the|its) {_QUANTITY} {_IS} {{value:math}}{_END}",
    ),
    Cue(
        "asked-quantity",
        rf"{_FIND} (?:the|a|its) {_QUANTITY}"
        rf"(?: {_OF} (?:{_OPERANDS}|{_THE}(?:matrix|matrices|vectors?)))?"
        rf"{_MANNER}{_WHERE}(?:[.:?] ?{{:maths}})?[.:?]?$",
    ),
    Cue(
        "asked-expression",
        rf"(?:{_FIND}|\bperform|\bsimplify|\bmultiply)"
        r"(?: (?:the|each|of|following|given|indicated|these|matrix|vectors?|dot|cross|products?"
        r"|sums?|operations?|expressions?|quantities|computations))*"
        rf"(?::? {{:math}})?{_MANNER}{_WHERE}[.:?]?$",
    ),
    Cue(
        "row-reduces",
        r"{first:math},? (?:which |that )?(?:(?:row[- ])?reduces to|is row[- ]equivalent to"
        r"|can be (?:row[- ])?reduced to|has (?:an? |the )?(?:row[- ])?echelon form)"
        rf":? {_NOUN}{{second:math}}{_END}",
    ),
    Cue(
        "row-reduces",
        rf"\breduc(?:e|ing) {_NOUN}{{first:math}},? "
        r"(?:gives|yields|(?:to|we) (?:get|obtain|find)):? {second:math}",
    ),
    Cue(
        "augmented-matrix",
        r"\b(?:the|its|has) (?:corresponding |associated )?augmented matrix"
        r"(?: (?:of|for) (?:the|this) system)?(?: is)?:? {matrix:math}",
    ),
    Cue("implied-matrix", r"{first:math} ?⇒ ?(?={second:math})"),
    Cue(
        "about-row-operations",
        r"\b(?:row[- ](?:reduc|op|equiv)|echelon|rref\b|gauss|eliminat|augmented|pivot)",
    ),
    Cue(
        "operating-on-rows",
        r"\b(?:add|subtract|multipl|divid|swap|interchang|replac|scal|clear|eliminat)\w* "
        r"[^.]*\b(?:rows?|pivot)\b",
    ),
    Cue("beyond-row-operations", r"\b(?:columns? (?:by|to|from)|entry by|instead|another matrix)"),
    Cue("other-equivalence", r"\b(?:similarity|similar (?:to|matri)|are similar|congruent)"),
    Cue("other-equivalence", r"\b(?:column[- ](?:op|reduc|equiv)|sends|maps)"),
    # In the sentence of an equation: its letters stand for any matrices, not the ones just given.
    Cue(
        "of-any-array", r"\b(?:an?|any|every|two) (?:[\w-]+ ){0,2}(?:matri|vector)|\bmatrices with"
    ),
    Cue("of-any-array", r"\b(?:system|equation|in general|recall|remember|said to|called|defini)"),
    # Just before an equation with no entries: it is about the arrays just given.
    Cue(
        "drawing-on-arrays",
        r"(?:^|\b(?:then|so|thus|hence|therefore|that|we (?:\w+ )?(?:have|find|get|see|write)"
        r"|gives|since|because|indeed|check|and|but)[,:]? )$",
    ),
    # A letter may stand for other entries from here on.
    Cue(
        "changed-array",
        r"\b(?:normali[sz]|rescal|repeat (?:with|for|this|the|part)|replac|instead|modif|renam"
        r"|chang(?:e|ing) the|do the same|new (?:matri|vector|basis|coordinates)"
        r"|what happens|had ¤ been|(?:is|are) (?:doubled|tripled|halved|scaled|swapped"
        r"|\w+changed))",
    ),
    Cue("changed-array", r"\ban? (?:[\w-]+ ){1,2}matrix (?:has|satisfies)\b"),
    Cue("changed-array", r"\bby (?:its|their) (?:length|norm|magnitude)"),
    # So it may from here on, unless the sentence gives its entries.
    Cue(
        "described-array",
        r"\b(?:suppose|if|let|assume|whenever)\b[^.]{0,20}¤ (?:is|be|are) (?:[\w¤-]+ ){0,4}"
        r"(?:matri|vector)",
    ),
    Cue("after-elimination", r"\b(?:after|eliminat|reduc|becomes|now|new)"),
    # Lengths and angles are not the usual ones.
    Cue("other-inner-product", r"(?<!standard )(?<!usual )(?<!euclidean )\binner product"),
    Cue("other-inner-product", r"\b(?:max(?:imum)?|sup|infinity|taxicab|weighted|¤)[- ]norm"),
    # Anywhere in a problem: "the eigenvalues" may be those of another matrix than the one given.
    Cue("derived-matrix", r"\b(?:its square|powers?|inverse|shift\w*|singular value|gram)\b"),
    # Just after a formula.
    Cue("whose-values-follow", r"^,? ?(?:where|with):? {:math}"),
    # In the label of an arrow.
    Cue("names-reduced-form", r"rref"),
    Cue("names-row-operations", r"R_|row|ref\b|elim|gauss|reduc|swap|pivot"),
    Cue(
        "eigenvalues",
        rf"{_NOT_OF}\b(?P<all>the )?(?:two |three |only )?eigenvalues{_MATRIX}"
        rf" are(?: therefore| thus| then)?{_EIGENVALUES}",
    ),
    Cue(
        "eigenvalues",
        rf"(?:{_NOT_OF}{{matrix:math}},? (?:which )?has|\b(?:it|this matrix) has|\bwe (?:find|get))"
        " (?:the |two |three |distinct |real |complex )*"
        rf"eigenvalue(?P<all>s)?{_EIGENVALUES}",
    ),
    Cue(
        "eigenvalues",
        rf"{_NOT_OF}{{values:number}} is an eigenvalue (?:of|for) {_NOUN}{{matrix:math}}",
    ),
    Cue("asked-eigenvalues", rf"{_FIND} (?:all |the |of )*eigenvalues{_MATRIX}{_MANNER}[.:]?$"),
    Cue("listed-values", r"^(?:the eigenvalues are )?{values:numbers}\.?$"),
    Cue(
        "eigenvector",
        rf"{_NOT_OF}{{vector:math}} is an eigenvector{_MATRIX}(?:,? {_EIGENVALUE})?{_END}",
    ),
    Cue("eigenvector", rf"\ban eigenvector{_MATRIX} {_EIGENVALUE} {_IS} {{vector:math}}{_END}"),
    Cue(
        "orthogonal",
        rf"{_NOT_OF}{{first:math}} and {{second:math}} are (?:indeed )?"
        rf"(?:orthogonal|perpendicular){_END}",
    ),
    Cue(
        "orthogonal",
        rf"{_NOT_OF}{{first:math}} is (?:orthogonal|perpendicular) to {{second:math}}{_END}",
    ),
)
