"""Questions about the shape of a term that several deciders ask."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ptxcheck.model.term import EULER, PI, UNIT_VECTORS, Op, Term, sym
from ptxcheck.model.trees import bound_variable

# The reading of `i` as the imaginary unit. A plain `i` is a letter like any other.
IMAGINARY = sym("ⅈ")

NUMBER_SETS = {sym(f"bb({letter})"): letter for letter in "NZQRC"}
ZERO_VECTOR = sym("vec(0)")
OTHERWISE = Term("word", (), "otherwise")
CONSTANTS = frozenset([PI, EULER, IMAGINARY, OTHERWISE, ZERO_VECTOR, *NUMBER_SETS, *UNIT_VECTORS])

# If no pass has lowered one of these, it is a single unknown, whatever is inside it.
OPAQUE: frozenset[Op] = frozenset(
    ["prob", "expect", "variance", "covariance", "differential", "prime"]
)
# One value of these takes hundreds of evaluations.
COSTLY: frozenset[Op] = frozenset(["int", "lim", "sum", "prod"])


def same_node(first: Term, second: Term) -> bool:
    """Whether two terms apply one operation to equally many parts."""
    is_same_op = first.op == second.op and (first.op == "mul" or first.name == second.name)
    return is_same_op and len(first.args) == len(second.args) > 0


def is_variable(term: Term) -> bool:
    """Whether a sample point gives this term its value: x, x_1, v_max, P(A), but not a_n."""
    if term.op in ("sym", "word"):
        return term not in CONSTANTS
    if term.op == "index":
        return all(part.op in ("num", "word") for part in term.args[1:])
    return term.op in OPAQUE


@lru_cache(maxsize=1 << 14)
def unknowns(term: Term) -> frozenset[Term]:
    """The free variables, and applications such as f(2x) and a_n with the variables in them."""
    if is_variable(term):
        return frozenset([term])
    if term.op in ("call", "index"):
        return frozenset([term]).union(*map(unknowns, term.args[1:]))
    dummy = term.args[0] if term.op == "setbuilder" else bound_variable(term)
    found = frozenset[Term]().union(*map(unknowns, term.args))
    if dummy is None:
        return found
    outside = frozenset[Term]().union(*map(unknowns, term.args[2:]))
    return (found - {dummy}) | outside


def variables(terms: Iterable[Term]) -> list[Term]:
    """What a sample point must give a value to, in a fixed order."""
    return sorted({each for term in terms for each in unknowns(term) if is_variable(each)})


def is_vector_name(term: Term) -> bool:
    """Whether a letter, with any subscripts and primes, is marked as a vector."""
    if term.op in ("index", "prime"):
        return is_vector_name(term.args[0])
    return term.op == "sym" and term.name.startswith("vec(")


def is_closed(term: Term) -> bool:
    return not unknowns(term)
