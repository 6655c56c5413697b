"""The d of dy/dx is the differential, unless the text uses d as a letter."""

from __future__ import annotations

from ptxcheck.meaning.learners import notation
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import has_op, letters, map_args

_D = sym("d")
_COEFFICIENTS = frozenset(map(sym, "abc"))


@notation
def leibniz(term: Term, scope: Scope) -> Term:
    settled = _as_differentials(term)
    if settled == term or _D in letters(settled):
        return term
    if has_op(settled, "diff"):
        return settled
    # A lone dx may be a term of a polynomial such as ax^4 + bx^3 + cx^2 + dx + e.
    is_letter = scope.firm_definitions(_D) or len(_COEFFICIENTS & letters(settled)) > 1
    return term if is_letter else settled


def _as_differentials(term: Term) -> Term:
    if term.op == "choice" and term.name == "leibniz":
        return _as_differentials(term.args[0])
    return map_args(term, _as_differentials)
