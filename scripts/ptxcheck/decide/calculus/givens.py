"""Limits and integrals of functions that are known only by the values that the text gives."""

from __future__ import annotations

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.goal import Context, Definition
from ptxcheck.model.term import Term, add, neg
from ptxcheck.model.trees import letters, map_args, ops_in, rewrite, substitute


def by_limit_laws(term: Term, context: Context) -> Term:
    """The limit of a combination is that combination of the limits, if it has a value."""
    givens = [each for each in context.definitions if each.head.op == "lim"]
    return rewrite(term, lambda part: _from_limits(part, givens)) if givens else term


def _from_limits(term: Term, givens: list[Definition]) -> Term:
    if term.op != "lim":
        return term
    body, variable, point = term.args
    values = {
        substitute(each.head.args[0], {each.head.args[1]: variable}): each.body
        for each in reversed(givens)
        if each.head.args[2] == point and each.head.name in ("", term.name)
    }
    known = substitute(body, values)
    if known == body:
        return term
    value = substitute(known, {variable: point})
    if "call" in ops_in(value) or (is_closed(value) and constant(value) is None):
        raise Undecided("unknown-function")
    return value


def by_linearity(term: Term, context: Context) -> Term:
    """An integral is taken apart as far as the integrals whose values are given."""
    givens = {each.head: each.body for each in context.definitions if each.head.op == "int"}

    def split(part: Term) -> Term:
        if part.op != "int" or len(part.args) != 4 or "call" not in ops_in(part):
            return part
        body, variable, lower, upper = part.args
        known = {h.args[2:]: value for h, value in givens.items() if h.args[:2] == part.args[:2]}
        known = {ends[::-1]: neg(value) for ends, value in known.items()} | known
        if (lower, upper) in known:
            return known[lower, upper]
        for start, middle in known:
            if start == lower and (middle, upper) in known:
                return add(known[lower, middle], known[middle, upper])

        def inside(piece: Term) -> Term:
            return split(part._replace(args=(piece, *part.args[1:])))

        if body.op in ("add", "neg"):
            return map_args(body, inside)
        varying = [each for each in body.args if variable in letters(each)]
        if len(varying) == 1 and (
            body.op == "mul" or (body.op, varying[0]) == ("div", body.args[0])
        ):
            return map_args(body, lambda each: inside(each) if each in varying else each)
        return part

    return rewrite(term, split) if givens else term
