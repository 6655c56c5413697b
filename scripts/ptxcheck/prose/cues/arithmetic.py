"""Phrases that say that numerals and operations may not have their usual meaning."""

from ptxcheck.prose.cue import Cue

_MODULUS = r"\b(?:modul(?:o|ar)|mod (?:\d|¤)|clock arithmetic|(?:on a|on the|hour) clock)"
_BITS = r"\b(?:binary|bit ?strings?|are bits)\b"
_FINITE_RING = (
    r"\b(?:(?:finite|galois) field|field (?:with|of) (?:order|\S+ elements)|boolean"
    r"|(?:switching|logic) (?:circuit|algebra|gate)|karnaugh"
    r"|(?:of|has|in) characteristic (?:\d|¤|two))"
)
_GROUP = (
    r"\b(?:abelian|subgroup|identity element|commutator|quaternion|coset|transpositions?"
    r"|(?:cyclic|symmetric|dihedral) group|cycle notation|permutation (?:product|group))"
)

CUES = (
    Cue(
        "about-operators",
        r"\b(?:differential|derivative|differentiation) operators?\b|\boperators? ¤",
    ),
    # In a problem: no calculation in it can be taken as written.
    Cue("other-operations", r"\b(?:octal|hexadecimal|in base|base[- ]\w+ (?:notation|num|arith))"),
    Cue("other-operations", r"\b(?:tropical|floating[- ]point|digit arithmetic)"),
    Cue("other-operations", r"\b(?:computer|machine) (?:that|which)\b[\w ]* digits\b"),
    Cue("other-operations", r"\b(?:concatenat|elliptic curve)"),
    Cue(
        "other-operations",
        r"\b(?:re)?defin\w+ (?:vector |a new )?(?:addition|(?:scalar )?multiplication)",
    ),
    # In a problem: its letters and numbers need not be real ones.
    *(Cue("other-arithmetic", pattern) for pattern in (_MODULUS, _BITS, _FINITE_RING, _GROUP)),
    Cue("defining-a-sign", r"{sign:math} (?:denotes?|stands? for) (?!add|subtr|pos|neg)"),
    Cue("multisets", r"\bmulti(?:set|choose)"),
    Cue("convolution", r"\bconvol"),
    Cue("other-coordinates", r"\b(?:polar|cylindrical|spherical|homogeneous coordinates)\b"),
    # Groups and rings of people are spoken of in this way too.
    Cue("group-or-ring", r"\b(?:be|is|forms?|in) (?:a|the|this|any) (?:group|ring)\b(?! of|-)"),
    Cue("group-or-ring", r"\b(?:groups?|rings?) ¤"),
    # Anywhere in a section: what it is about.
    Cue("about-bits", _BITS),
    Cue("about-classes", r"\b(?:equivalence (?:class|relation)|greatest integer|integer part)"),
    Cue("about-inner-products", r"\b(?:inner product|bilinear|hermitian|adjoint)"),
    Cue("about-residues", _MODULUS),
    Cue("about-residues", r"\b(?:congruence|residue|cipher|parity|codeword|nim\b)"),
    Cue("about-residues", r"\bbit integers?\b|\btwo['’]?s complement"),
    Cue("about-square-residues", r"\b(?:legendre|jacobi) symbol|\bquadratic (?:residue|recipro)"),
    *(Cue("about-structures", pattern) for pattern in (_FINITE_RING, _GROUP)),
    Cue("about-structures", r"\b(?:ideals?|monoid) ¤|\bgroup of (?:units|order|sym)"),
    Cue("about-structures", r"\belements? of (?:(?:a|the) (?:group|ring|field)|order)\b"),
    Cue(
        "about-structures",
        r"\b(?:homomorphism|automorphism|integral domain|(?:splitting|extension) field|monoid"
        r"|commutative ring|polynomial ring|wedge product)",
    ),
    Cue(
        "about-logic",
        r"\b(?:truth (?:values?|tables?)|predicates?|negation of|propositional|vacuous|tautolog"
        r"|connectives?|(?:con|dis)junction of|open sentence)",
    ),
)
