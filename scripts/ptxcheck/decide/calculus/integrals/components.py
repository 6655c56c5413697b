"""Vector arithmetic written out in components, so that an integrand is a plain number."""

from __future__ import annotations

from ptxcheck.model.term import TWO, Term, add, div, fn, mul, neg, power, sub
from ptxcheck.model.trees import ops_in, rewrite

# The axes that make each component of a cross product.
_MINORS = ((1, 2), (2, 0), (0, 1))


def in_components(term: Term) -> Term:
    """A number with no vector in it, or one vector, wherever the vectors are all written out."""
    return rewrite(term, _step) if "vector" in ops_in(term) else term


def _step(term: Term) -> Term:
    vectors = [part for part in term.args if part.op == "vector"]
    if not vectors or len({len(each.args) for each in vectors}) > 1:
        return term
    first = term.args[0]
    if term.op == "add" and len(vectors) == len(term.args):
        return _vector(*map(add, *(each.args for each in vectors)))
    if term.op == "neg":
        return _vector(*map(neg, first.args))
    if term.op == "div" and vectors == [first]:
        return _vector(*(div(each, term.args[1]) for each in first.args))
    if term.op == "fn" and term.name in ("abs", "norm"):
        return fn("sqrt", add(*(power(each, TWO) for each in first.args)))
    if term.op == "int" and vectors == [first]:
        return _vector(*(term._replace(args=(each, *term.args[1:])) for each in first.args))
    return _product(term, vectors) if term.op == "mul" else term


def _product(term: Term, vectors: list[Term]) -> Term:
    scalars = [part for part in term.args if part.op != "vector"]
    if len(vectors) == 1:
        return _vector(*(mul(*scalars, each) for each in vectors[0].args))
    left, right = vectors[0].args, vectors[1].args
    if len(vectors) == 2 and term.name == "·":
        return mul(*scalars, add(*map(mul, left, right)))
    if len(vectors) == 2 and term.name == "×" and len(left) == 3:
        minors = (sub(mul(left[i], right[j]), mul(left[j], right[i])) for i, j in _MINORS)
        return _vector(*(mul(*scalars, each) for each in minors))
    return term


def _vector(*parts: Term) -> Term:
    return Term("vector", parts)
