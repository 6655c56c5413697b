"""Phrases about vectors and matrices."""

from ptxcheck.prose.cue import Cue

# The groups are named for the rows of rules/linear/matrix_quantity.py.
_QUANTITY = (
    "(?:(?P<determinant>determinants?)|(?P<inverse>(?:matrix )?inverses?)"
    "|(?P<transpose>transposes?)|(?P<trace>traces?)|(?P<rank>ranks?)|(?P<nullity>nullity)"
    "|(?P<reduced_form>(?:row[- ])?reduced (?:row[- ])?echelon forms?|rref)"
    "|(?P<characteristic_polynomial>characteristic polynomials?)|(?P<spectrum>eigenvalues)"
    "|(?P<dot_product>(?:dot|scalar) products?)|(?P<cross_product>(?:cross|vector) products?)"
    "|(?P<length>(?:length|norm|magnitude)s?)|(?P<projection>(?:orthogonal |vector )?projection)"
    "|(?P<angle>angle)|(?P<unit_vector>unit vector(?= in the (?:same )?direction)))"
)
_THE = r"(?:(?:the|each|this|these|given|following|square|two|augmented) )*"
_NOUN = rf"{_THE}(?:matrix |matrices |vectors? )?"
_OF = r"(?:of|for|between|in the (?:same )?direction (?:of|as))"
_OPERANDS = rf"{_NOUN}{{first:math}}(?: (?:and|onto|on|with) {_NOUN}{{second:math}})?"
_IS = r"(?:is|are|equals|will be)(?: (?:equal to|given by|therefore|thus|then|just|simply|also))*:?"
_END = r"(?= ?[.,;:]|$| (?:and|so|units|with|which|since|because|as|while|but)\b)"
_NOT_OF = r"(?<!of )(?<!of the )(?<!times )(?<!twice )(?<!half )(?<!to )"
_FIND = r"\b(?:find|compute|calculate|determine|evaluate|give|what (?:is|are))"
_MANNER = (
    r"(?:,? (?:if (?:it exists|possible|they exist|defined)|by hand|below"
    r"|(?:using|by|along) [\w' -]+)){0,2}"
)
_WHERE = r"(?:,? (?:where|when|if|for) {:maths})?"

CUES = (
    Cue(
        "stated-quantity",
        rf"{_NOT_OF}\b(?:the|our|its) {_QUANTITY}(?: {_OF} {_OPERANDS})? {_IS}"
        rf" {{answer:numbers}}{_END}",
    ),
    Cue(
        "stated-quantity",
        rf"{_NOT_OF}{{first:math}},? (?:which )?has (?:an? |the )?{_QUANTITY}(?: of)?"
        rf" {{answer:numbers}}{_END}",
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
    Cue("implied-matrix", r"{first:math} ?⇒ ?(?={second:math})"),
    Cue(
        "about-row-operations",
        r"\b(?:row[- ](?:reduc|op|equiv)|echelon|rref\b|gauss|eliminat|augmented|pivot)",
    ),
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
    # So it may from here on, unless the sentence gives its entries.
    Cue(
        "described-array",
        r"\b(?:suppose|if|let|assume|whenever)\b[^.]{0,20}¤ (?:is|be|are) (?:[\w¤-]+ ){0,4}"
        r"(?:matri|vector)",
    ),
    # Lengths and angles are not the usual ones.
    Cue("other-inner-product", r"(?<!standard )(?<!usual )(?<!euclidean )\binner product"),
    Cue("other-inner-product", r"\b(?:max(?:imum)?|sup|infinity|taxicab|weighted|¤)[- ]norm"),
    # Anywhere in a problem: "the eigenvalues" may be those of another matrix than the one given.
    Cue("derived-matrix", r"\b(?:its square|powers?|inverse|shift\w*|singular value|gram)\b"),
    # In the label of an arrow.
    Cue("names-reduced-form", r"rref"),
    Cue("names-row-operations", r"R_|row|ref\b|elim|gauss|reduc|swap|pivot"),
)
