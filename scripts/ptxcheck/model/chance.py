"""How a fact about chance is written: always `subject ~ description`.

The subject is a variable, a tuple of variables or events, a family `X_…`, the `OUTCOME` of the
experiment, or a probability or moment. The description is a named law such as `Bin(n, p)`, or a
`pred` of one of the kinds below.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum
from fractions import Fraction

from ptxcheck.model.distributions import VALUE
from ptxcheck.model.term import DOTS, Term, num, pred, rel, sym
from ptxcheck.model.trees import exact_value, letters


def word(name: str) -> Term:
    return Term("word", (), name)


OUTCOME = word("outcome")
SAMPLE_SPACES = (sym("Ω"), sym("S"), sym("cal(S)"), sym("U"))
# The subject of what the text has shown of its way of writing N(μ, ·).
NORMAL_SPREAD = word("normal's second parameter")
# The subject of whether the text has promised a continuity correction.
CORRECTION = word("continuity correction")
# What can be read off an outcome of several rolls or flips, as in P(sum = 7).
TALLIES = {name: word(name) for name in "sum product first second heads tails".split()}
# The two events of a diagnostic test, until the text gives them letters.
ILL, POSITIVE = word("ill"), word("positive")
USUAL_RANDOM_VARIABLES = frozenset(map(sym, "XYZ"))
# Subscripts that stand for any member of a family.
ANY_MEMBER = frozenset([DOTS, *map(sym, "ijk")])

_NORMALISING = frozenset(map(sym, "kcKCA"))
_MOST_LISTED = 1000


class Kind(StrEnum):
    # (*rows), each a tuple (value, chance). For several variables, the value is a tuple.
    TABLE = "table"
    # (formula in VALUE, low, high).
    DENSITY = "density"
    MASS = "mass"
    CUMULATIVE = "cumulative"
    # (count, table): the outcome is that of so many independent trials.
    TRIALS = "trials"
    # (law,): the variable has about this law.
    APPROXIMATELY = "approximately"
    # (value,): what the prose gives for a probability or a moment.
    GIVEN = "given"
    # Of a tuple of variables, families or events.
    INDEPENDENT = "independent"
    DISJOINT = "disjoint"
    # Of a family: it has (count,) members; they have one law; they were observed as (*values).
    MEMBERS = "members"
    IDENTICAL = "identical"
    DATA = "data"
    # It takes the place of a law that no longer holds.
    UNKNOWN = "unknown"
    # (proposition,): the event that a letter names, in terms of the `TALLIES`.
    EVENT = "event"
    # (value,): how the text works, such as that it makes the `CORRECTION`.
    CONVENTION = "convention"
    # (term,): what a phrase of the text refers to, for the reading of later sentences.
    MEANS = "means"


# The descriptions that give a whole distribution. None is a named law.
LAW_KINDS = (None, Kind.TABLE, Kind.DENSITY, Kind.MASS, Kind.CUMULATIVE)


_KINDS = {kind.value: kind for kind in Kind}


def described(subject: Term, kind: Kind, *details: Term) -> Term:
    return rel(subject, "~", pred(kind.value, *details))


def kind_of(description: Term) -> Kind | None:
    """None for a named law."""
    return _KINDS[description.name] if description.op == "pred" else None


def only_steers_reading(proposition: Term) -> bool:
    """It helps to read later sentences, and says nothing that a goal could use."""
    return proposition.name == "~" and kind_of(proposition.args[1]) in (Kind.MEANS, Kind.DATA)


def group(*members: Term) -> Term:
    return Term("tuple", members, "()")


def table(rows: Iterable[tuple[Term, Term]]) -> Term:
    return pred(Kind.TABLE.value, *(group(*row) for row in rows))


def free_constant(description: Term) -> Term | None:
    """The one letter of a density or mass function such as kx^2, which the total of 1 fixes."""
    found = letters(description) - {VALUE}
    is_formula = description.name in (Kind.DENSITY, Kind.MASS, Kind.CUMULATIVE)
    return min(found) if is_formula and len(found) == 1 and found <= _NORMALISING else None


def family(letter: Term) -> Term:
    return Term("index", (letter, DOTS))


def family_of(member: Term) -> Term | None:
    """None for an order statistic such as `X_(1)`, which has a law of its own."""
    is_member = member.op == "index" and len(member.args) == 2
    is_ordered = is_member and member.args[1].op == "word" and member.args[1].name[:1] == "("
    return family(member.args[0]) if is_member and not is_ordered else None


def is_capital(letter: Term) -> bool:
    """`X`, `X_1` or `\\bar{X}`: how a variable or an event is usually named."""
    name = (letter.args[0] if letter.op == "index" else letter).name
    core = name.partition("(")[2].rstrip(")") or name
    return letter.op != "word" and len(core) == 1 and "A" <= core <= "Z"


def observed(variable: Term) -> Term:
    """The letter for a value of a variable: x for X, `y_1` for `Y_1`."""
    if variable.op == "index":
        return variable._replace(args=(observed(variable.args[0]), *variable.args[1:]))
    return sym(variable.name.lower())


def prob(event: Term, *condition: Term) -> Term:
    return Term("prob", (event, *condition))


def expect(variable: Term) -> Term:
    return Term("expect", (variable,))


def variance(variable: Term) -> Term:
    return Term("variance", (variable,))


def complement(event: Term) -> Term:
    return Term("complement", (event,))


def outcome_key(term: Term) -> Term | None:
    """One spelling for an outcome, so that `HT` is `(H, T)` but not `TH`."""
    if (value := exact_value(term)) is not None:
        return num(value)
    match term:
        case Term("word", _, name) if name.isupper() and len(name) > 1:
            return group(*map(sym, name))
        case Term("sym" | "word", _, name):
            return sym(name)
        case Term("index"):
            return term
        case Term("tuple", parts, "()") | Term("mul", parts, ""):
            keys = [key for key in map(outcome_key, parts) if key is not None]
            return group(*keys) if len(keys) == len(parts) else None
    return None


def spelt_out(listed: Sequence[Term]) -> list[Term] | None:
    """The members of `1, 2, ..., 20`. None if there are dots that do not count by equal steps."""
    if DOTS not in listed:
        return list(listed)
    gap = listed.index(DOTS)
    known = [exact_value(each) for each in listed if each != DOTS]
    values = [value for value in known if value is not None]
    if len(values) < len(known) or listed.count(DOTS) > 1 or not 0 < gap < len(values):
        return None
    step = values[1] - values[0] if gap > 1 else Fraction(1)
    if not step or not 0 < (count := (values[-1] - values[0]) / step) <= _MOST_LISTED:
        return None
    run = [values[0] + step * place for place in range(int(count) + 1)]
    return list(map(num, run)) if run[:gap] + run[gap - len(values) :] == values else None
