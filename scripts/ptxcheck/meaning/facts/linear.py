"""The notation of vectors and matrices that needs the scope, or stands for a formula."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.arrays import has_array, has_matrix, value_of
from ptxcheck.meaning.learners import chain_notation, learns_from_sentence, notation
from ptxcheck.meaning.names import is_application, subjects_in
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.customary_letters import TRANSPOSE_MARKS
from ptxcheck.model.formula import Chain, Side
from ptxcheck.model.term import UNIT_VECTORS, Term, div, fn, mul, pred, sub, sym
from ptxcheck.model.trees import has_op, rewrite, subterms

_HATTED_AXES = {
    sym(spelling.format(axis)): sym(f"vec({axis})")
    for axis in "ijk"
    for spelling in ("hat({})", "hat(vec({}))", "vec(hat({}))")
}
_SCALARS = frozenset("abckstxyzαβλ")
_HATTED_K = sym("hat(k)")
OTHER_INNER_PRODUCT = "other-inner-product"


@learns_from_sentence
def other_inner_product(sentence: Sentence) -> Iterator[Fact]:
    if sentence.says(OTHER_INNER_PRODUCT):
        yield Fact(pred(OTHER_INNER_PRODUCT), sentence.span)


def dot(left: Term, right: Term) -> Term:
    return Term("mul", (left, right), "·")


def projection(vector: Term, onto: Term) -> Term:
    return mul(div(dot(vector, onto), dot(onto, onto)), onto)


def component(vector: Term, along: Term) -> Term:
    return div(dot(vector, along), fn("norm", along))


_PROJECTIONS = {"proj": projection, "comp": component, "scal": component}


@notation
def vectors_and_matrices(term: Term, scope: Scope) -> Term:
    if term == _HATTED_K:
        # By itself it is an estimate of k.
        return term
    if not (any(map(_may_be_an_array, subjects_in(term))) or has_op(term, "matrix", "vector")):
        return term
    return rewrite(term, lambda part: _read(part, scope))


def _may_be_an_array(letter: Term) -> bool:
    """Or be an operation on one. A plain small letter, the commonest by far, is neither."""
    return len(letter.name) > 1 or letter.name.isupper()


def _read(term: Term, scope: Scope) -> Term:
    match term:
        case Term("sym", _, name) if name.startswith(("vec(", "hat(")):
            return _HATTED_AXES.get(term) or _displacement(term, scope) or term
        case Term("prime", (axis, order)) if axis in UNIT_VECTORS:
            # An axis is constant, so a prime on it names the axis of another frame.
            return sym(axis.name.replace(")", f"′{order.name})"))
        case Term("mul" | "call", (Term("index", (Term("word", _, name), onto)), vector)) if (
            name.lower() in _PROJECTIONS and _is_vector(onto, scope)
        ):
            return _PROJECTIONS[name.lower()](vector, onto)
        case Term("choice", (Term("fn", (operand,)) as transposed, _), "transpose") if has_array(
            operand, scope
        ):
            return transposed
        case Term("pow", (operand, mark)) if mark in TRANSPOSE_MARKS and has_matrix(operand, scope):
            return fn("transpose", operand)
        case Term("call", (Term("word", _, "nullity"), operand)):
            return fn("nullity", operand)
        case Term("choice", (first, second)) if first == second:
            return first
        case Term("choice", (Term("call", (letter, *_)), product)) if value_of(
            letter, scope
        ) and has_matrix(letter, scope):
            return product
    return term


@chain_notation
def multiples_of_tuples(chain: Chain, scope: Scope, _: str) -> Chain:
    """In a chain with a tuple in it, the t(1, 2) of a letter that is no function is a multiple."""
    terms = [side.term for side in chain.sides if side.term and has_op(side.term, "tuple")]
    lengths = {len(part.args) for term in terms for part in subterms(term) if part.op == "tuple"}

    def read(part: Term) -> Term:
        match part:
            case Term("call", (letter, *entries), "") if len(entries) in lengths:
                if letter.name in _SCALARS and not scope.firm_definitions(letter):
                    return mul(letter, Term("tuple", tuple(entries), "()"))
        return part

    def reread(side: Side) -> Side:
        is_defined = side is chain.sides[0] and side.term and is_application(side.term)
        return side if is_defined else replace(side, term=side.term and rewrite(side.term, read))

    return replace(chain, sides=tuple(map(reread, chain.sides))) if lengths else chain


def _is_vector(term: Term, scope: Scope) -> bool:
    """A capital in a projection's subscript is a subspace."""
    letter = term.args[0] if term.op == "index" else term
    return letter.name.startswith("vec(") or letter.name.islower() or has_array(term, scope)


def _displacement(arrow: Term, scope: Scope) -> Term | None:
    """The vector from P to Q, where both points have coordinates."""
    ends = [sym(letter) for letter in arrow.name.removeprefix("vec(").removesuffix(")")]
    if len(ends) != 2 or value_of(arrow, scope):
        return None
    start, end = (value_of(each, scope) for each in ends)
    if start is None or end is None or not start.op == end.op == "tuple":
        return None
    return sub(Term("vector", end.args), Term("vector", start.args))
