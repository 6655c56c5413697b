"""The likelihood as written, against the model and the data."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.likelihood.names import PARAMETERS, Head, head_of
from ptxcheck.meaning.likelihood.setups import Setup, derived_at, formula_sides, written_in
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.statistics.problem import Problem, is_statistical, problem_at
from ptxcheck.meaning.statistics.wording import is_understood
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.likelihood import IsLikelihood, Likelihood, Parameter
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Goal
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, ONE, ZERO, Term, unsquared
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.likelihood.claims import with_routes
from ptxcheck.rules.registry import sentence_rule

_HIGHEST_ORDER = 2


@sentence_rule("likelihood")
def likelihood(sentence: Sentence) -> Iterator[Claim]:
    r"""A likelihood or log-likelihood is the one that the model gives for the data.

    The model is named, described or given by a formula. The data are counts, a list or a table.
    Constant factors may be left out, but one that is written must be right.

    Wrong:
        <p>Waits from <m>\Exp(\lambda)</m> are observed to be 2, 3 and 7.
        The likelihood is <m>\L(\lambda) = \lambda^2 e^{-12\lambda}</m>.</p>

    Right:
        <p>Waits from <m>\Exp(\lambda)</m> are observed to be 2, 3 and 7.
        The likelihood is <m>\L(\lambda) = \lambda^3 e^{-12\lambda}</m>.</p>
    """
    for statement in sentence.statements if is_statistical(sentence.frame) else ():
        head = head_of(statement) if statement.links else None
        yield from _proportions(statement)
        if head and head.parameters:
            yield from (each for each in _claims(sentence, statement, head) if each.routes)


def _proportions(statement: Statement) -> Iterator[Claim]:
    """A ∝ after the first link, in a likelihood or a posterior, drops only constant factors."""
    head = statement.first or ONE
    names = sorted(PARAMETERS.intersection(likeliest(head).args[1:2]))
    for left, relation, right in statement.links[1:] if len(names) == 1 else ():
        if relation.symbol == "∝" and left.term and right.term and names[0] in letters(right.term):
            before = Likelihood(left.term, (Parameter(names[0], ZERO, ONE),))
            routes = (Route(IsLikelihood(before, right.term, any_constant=True), Basis.PREVIOUS),)
            message = "this is no multiple of the side before"
            yield Claim("likelihood", right.span, message, routes, slip=f"{statement.span}")


def _claims(sentence: Sentence, statement: Statement, head: Head) -> Iterator[Claim]:
    """The step rule follows the chain from its first side, unless it has the data as letters."""
    sides = _slope(statement, head) if head.order else formula_sides(statement)
    # A logarithm, or its slope, may be taken from the likelihood before it.
    told = problem_at(sentence).givens
    earlier = Problem(tuple(each for each in told if each.start < statement.span.start))
    written = islice(written_in(earlier, head.parameters), int(head.logarithmic))
    sources = (s for s in written if head.order or s.likelihood.factor.args[:1] != (EULER,))
    setups = [*derived_at(sentence, head.parameters), *sources] if sides else []
    symbols = [relation.symbol for relation in statement.chain.relations]
    any_constant = sentence.says("up-to-a-constant") or "∝" in symbols

    def goal(shown: Term, setup: Setup) -> Goal | None:
        model = setup.likelihood.as_function_of(head.parameters)
        along = (head.along or head.parameters[0],) * head.order
        is_scaled = setup.basis is Basis.PREVIOUS
        aim = IsLikelihood(model, shown, head.logarithmic, any_constant, along, is_scaled)
        return aim if {*head.parameters, *map(unsquared, along)} == set(model.letters) else None

    what = "derivative of the log-" if head.order else "log-" if head.logarithmic else ""
    message, slip = f"this is not the {what}likelihood of the data", f"{statement.span}"
    for side in sides:
        if side.term and (side is sides[0] or has_op(side.term, "index")):
            claim = Claim("likelihood", side.span, message, latex=statement.latex, slip=slip)
            is_sure = is_understood(sentence, statement.span)
            yield with_routes(
                claim, problem_at(sentence), setups, partial(goal, side.term), is_sure=is_sure
            )


def _slope(statement: Statement, head: Head) -> list[Side]:
    """The side after `ℓ'(θ) =`, if the step rule has no formula for ℓ or cannot sum over `x_i`."""
    _, relation, side = statement.links[0]
    if not (side.term and statement.first and head.logarithmic and relation.symbol == "="):
        return []
    known = context_for(statement.scope, statement.first).definitions
    is_a_step = any(each.parameters for each in known) and not has_op(side.term, "index")
    # `ℓ'(θ) = 0` is an equation to solve.
    is_formula = letters(side.term).intersection(head.parameters) and head.order <= _HIGHEST_ORDER
    is_plain = head.along or len(head.parameters) == 1
    return [side] if is_formula and is_plain and not is_a_step else []
