"""What the claims about a numerical fit share."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ptxcheck.meaning.likelihood.names import unsquared
from ptxcheck.meaning.likelihood.setups import Setup
from ptxcheck.meaning.passage import Phrase
from ptxcheck.meaning.statistics.quotes import Quote, quote_in
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.likelihood import BARE_MAXIMUM, MAXIMUM, Fitted, Likelihood, covariance
from ptxcheck.model.goal import Every, Goal
from ptxcheck.model.term import TWO, Term, fn, mul
from ptxcheck.model.trees import letters
from ptxcheck.rules.likelihood.routes import premises_of, routes_for

# What a quoted value may be, for one likelihood. Empty if it means nothing there.
Values = Callable[[Likelihood], Sequence[Term]]

HEIGHTS = (MAXIMUM, BARE_MAXIMUM)


def standard_error(target: Term) -> Term:
    """Of a parameter, or of the square of one."""
    if target.op == "pow":
        return mul(TWO, target.args[0], standard_error(target.args[0]))
    return fn("sqrt", covariance(target, target))


def of_parameter(target: Term | None, value: Callable[[Term], Sequence[Term]]) -> Values:
    """With no target, the one parameter is meant."""

    def values(likelihood: Likelihood) -> Sequence[Term]:
        names = likelihood.letters
        meant = target or (names[0] if len(names) == 1 else None)
        return value(meant) if meant and unsquared(meant) in names else []

    return values


def fit_claim(setups: Sequence[Setup], what: str, *pairs: tuple[Quote, Values]) -> Claim:
    """Each quote is its value. With no set-up that has such values, it is unchecked."""
    usable = [each for each in setups if all(values(each.likelihood) for _, values in pairs)]

    def goal(setup: Setup) -> Goal:
        model = setup.likelihood
        return Every(tuple(Fitted(model, tuple(v(model)), q.term, q.precision) for q, v in pairs))

    return goal_claim(usable, what, pairs[0][0], goal)


def goal_claim(
    setups: Sequence[Setup], what: str, quote: Quote, goal: Callable[[Setup], Goal]
) -> Claim:
    setups = [each for each in setups if each.likelihood.size is None]
    return Claim(
        "fit",
        quote.span,
        f"a fit of the model gives another {what}",
        routes_for(setups, goal),
        obstacle="" if setups else "no-model",
        premises=premises_of(setups),
        slip=quote.slip,
    )


def unnamed_quote(phrase: Phrase, slot: str) -> Quote | None:
    """A value that has a symbol is read by that symbol."""
    has_symbol = any(each.first and letters(each.first) for each in phrase.statements(slot))
    return None if has_symbol else quote_in(phrase, slot)
