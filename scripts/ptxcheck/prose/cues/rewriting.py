"""Tasks that ask for the same value in another form, and the words that report a result."""

from ptxcheck.model.document import BLANK
from ptxcheck.prose.cue import Cue

_VERBS = (
    "simplify|expand|factor|factori[sz]e|multiply(?: out)?|add|subtract|divide|evaluate|compute"
    "|calculate|re-?write|write|combine|reduce|rationali[sz]e|distribute|work out|express|perform"
    "|condense|decompose|convert|factor out the (?:gcf|greatest common factor)"
)
_FILLER = (
    "the|each|this|these|following|given|below|expressions?|polynomials?|fractions?|radicals?"
    "|products?|quotients?|sums?|differences?|numbers?|binomials?|trinomials?|rational|complex"
    "|denominators?|like|terms|in|of|for|and|or|then|completely|fully|exactly|by hand|values?|exact"
    "|definite|indefinite|improper|integrals?|limits?|if possible|indicated|operations?|algebraic"
    f"|quadratic|square roots?|logarithms?|powers?|a formula|an expression|{_VERBS}"
)
_METHODS = (
    "rules?|laws?|propert(?:y|ies)|formulas?|identit(?:y|ies)|methods?|theorems?|techniques?"
    "|definition|patterns?|notation|exponents|operations|calculator|foil|parts|substitution"
    "|grouping|calculus|triangle|logarithms"
)
_FORM = (
    r"completely|fully|exactly|by hand|(?:if|where|as (?:much|far) as) possible|and simplify"
    r"|with(?:out)? (?:using )?(?:a calculator|(?:\w+ ){0,2}(?:exponents|radicals|parentheses))"
    r"|(?:as|in|into|to) (?:an? |one |its )?(?:single |simplest |lowest |closed |simplified "
    r"|standard |vertex |factored |expanded |scientific |decimal |partial |improper |mixed "
    r"|radical |rational )+(?:fractions?|form|terms|logarithm|power|radical|notation|number"
    r"|expression|exponents?)"
    r"|(?:as|to|into|in) (?:an? )?(?:decimal|fraction)"
    r"|for (?:each|the) (?:given |following )?values?"
    rf"|by \w+ing\b[\w' -]*|(?:by|using) [\w' -]*\b(?:{_METHODS})"
    r"|(?:and )?(?:writ|giv|express|leav)\w+ (?:the|your|each) [\w -]+"
)
_ROUNDED = r"(?:correct |rounded |rounding )?to (?:\w+|¤) (?:decimal places?|significant \w+)"
_LEAD = (
    r"^(?:(?:now|next|first|please|finally|then|in the following exercises),? )?"
    r"(?:(?:if|given(?: that)?|for|with|when) {:maths},? (?:then )?|use [\w' ,-]+ to )?"
    r"(?:completely |fully )?"
)
_GIVEN = r"(?:for|when|at|if|where|with|given(?: that)?|assuming(?: that)?) {:maths}"
_TAIL = rf"(?:,? (?:{_FORM}|{_ROUNDED}|{_GIVEN}))*[.?:]?(?:(?<=[.?:]) ?{BLANK}\.?)?$"
_OUTCOME = "value|product|sum|difference|quotient"
_FIND = "find|determine|what is|approximate"
_ASK = rf"{_LEAD}(?:{_VERBS}|{_FIND})(?:,? (?:{_FILLER}))*"
_RESULT = (
    "(?:final |simplified |factored |expanded |exact |complete |full )?"
    "(?:answer|result|value|sum|difference|product|expression|form|factori[sz]ation"
    "|limit|integral)"
)
_THEREFORE = r"(?:so|thus|therefore|hence|in conclusion|finally|this (?:means|tells us)(?: that)?)"

CUES = (
    Cue("rewrite-this", rf"{_ASK}:? {{subjects:maths}}{_TAIL}"),
    # An instruction for formulas that follow, each by itself.
    Cue(
        "rewrite-each",
        rf"{_LEAD}(?:{_VERBS}|find the (?:exact )?(?:following|{_OUTCOME})s?)"
        rf"(?:,? (?:{_FILLER}))*{_TAIL}",
    ),
    # The answer is a part of the value, or another quantity that is made from it.
    Cue("other-than-value", r"\b(?:remainder|modulo|mod|base|estimat\w+|nearest|conjugate of)\b"),
    Cue("rounded-answer", rf"\b(?:approximat|round|{_ROUNDED})"),
    # Words that may stand around a bare answer without changing it.
    Cue(
        "bare-answer",
        rf"^(?:(?:the )?{_RESULT} (?:is|equals) |we get |it is |about |approximately )?"
        r"{answer:number}\.?$",
    ),
    Cue("restricted-answer", r"^{answer:math},? (?:for |where |if )?{restrictions:maths}\.?$"),
    Cue("bare-answers", r"^{answer:numbers}(?:,? respectively)?\.?$"),
    # The end of a solution's last sentence.
    Cue(
        "final-result",
        rf"(?:^|\b{_THEREFORE},? )(?:the|our) {_RESULT} (?:is|equals):? {{answer:number}}\.?$",
    ),
    Cue("final-result", r"\b(?:simplifies|reduces|factors) (?:to|as|into) {answer:math}\.?$"),
    Cue(
        "equal-in-words",
        r"{left:math}(?:,? which| then| now)? (?:(?:simplifies|reduces|expands) to"
        r"|factors (?:as|into)|(?:can|may) be (?:(?:re-?)?written|factored|expressed) as"
        r"|can be (?:simplified|reduced) to"
        r"|equals|is (?:the same as|equivalent to|equal to)) {right:math}(?:[.,;]|$| and )",
    ),
    Cue("loosely", r"\b(?:limit|large|small|asympt\w+|approx\w+|rough\w+|mod\w*|when|where|at)\b"),
    # A formula that is nearly the question's may be meant as another one.
    Cue(
        "altering",
        r"\b(?:(?:mov|chang|replac|revers|compar|translat|increas|decreas|doubl|scal)(?:e[sd]?|ing)"
        r"|(?:shift|reflect|transform|stretch|modif|similar|conjugat|compar|swap)\w*"
        r"|parallel|apply ¤|new|now|instead|another|other|than|try|consider|unlike|opposite)\b",
    ),
    # Just before a formula in a question: the solution is to make something like it.
    Cue("as-a-model", r"\b(?:start\w* (?:from|with)|fact that|recall|from|series (?:for|of)) $"),
    Cue("checking-back", r"\b(?:check|verif|confirm)"),
    Cue("solution-is", r"\b(?:solution|answer) is $"),
    # Just before a formula: it is only a part of the sentence's subject.
    Cue(
        "governed",
        r"\b(?:of|by|in|to|from|with|for|on|at|over|times|plus|minus|¤ and) $|[¤,] and $",
    ),
    # A sentence that puts into words what has just been worked out.
    Cue(
        "reporting",
        rf"^(?:{_THEREFORE}|the|it|there|s?he|they|(?-i:[A-Z][a-z]+) (?:will|ha[sd]))\b",
    ),
    Cue(
        "going-on",
        r"\b(?:if|would|now|next|then|but|than|check|should|recall|note|which|actual|exact|true|error)\b|-value|\?",
    ),
    # Just before a value: it is taken from the question.
    Cue(
        "citing",
        r"\b(?:with|since|because|given|told|know|here|recall|where|using|substitut\w+|plug\w*)\b"
        r"(?: that| in)?[ ,¤]*(?:and )?$",
    ),
    Cue("numeral", r"{value:number}"),
    Cue("counted-answer", r"^(?:about |there are )?{answer:number}(?: [a-z]+){0,3}\.?$"),
)
