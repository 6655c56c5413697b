"""The contexts in which a claim about an unknown is tried."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.names import is_value
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Basis, Route, guess
from ptxcheck.model.goal import Context, Definition, Goal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters
from ptxcheck.rules.routes import distinct

_EXCUSES = (
    (Use.VALUES | Use.BOUNDS, Basis.SETUP),
    (Use.RESULTS, Basis.PREVIOUS),
    (Use.VALUES | Use.RESULTS | Use.GUESSES, Basis.PREVIOUS),
)


def routes_in(
    scope: Scope, terms: Sequence[Term], unknown: Term | None, goal: Callable[[Context], Goal]
) -> tuple[Route, ...]:
    """Formulas in the unknown convict. Values of other letters and worked-out results excuse."""
    routes = [Route(goal(formulas(scope, terms, unknown)))]
    for use, basis in _EXCUSES:
        context = _without(select(scope, terms, use).context, unknown)
        kept = (each for each in context.definitions if not _is_an_equation(each))
        routes.append(guess(goal(replace(context, definitions=tuple(kept))), basis))
    return distinct(routes)


def formulas(scope: Scope, terms: Sequence[Term], unknown: Term | None) -> Context:
    """The stated functions, among them a letter such as y that has a formula in the unknown."""
    context = _without(select(scope, terms, Use.VALUES).context, unknown)
    kept = (
        each for each in context.definitions if not is_value(each) or unknown in letters(each.body)
    )
    return replace(context, definitions=tuple(kept))


def _without(context: Context, unknown: Term | None) -> Context:
    kept = (each for each in context.definitions if each.head != unknown)
    return replace(context, definitions=tuple(kept))


def _is_an_equation(result: Definition) -> bool:
    """The chain f'(x) = 2x - 6 = 0 does not end in a formula for f'(x)."""
    arguments = result.head.args[1:] if result.head.op == "call" else ()
    return any(map(letters, arguments)) and not letters(result.body)
