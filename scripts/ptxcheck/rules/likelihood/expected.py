"""Whatever is a probability or a moment under the problem's model, in any notation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ptxcheck.meaning.likelihood.notation import Notation, is_of_a_sample
from ptxcheck.meaning.likelihood.setups import Setup, beliefs_at, sampling_at
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics.givens import Belief, Condition, Joint, Modelled, OtherLaw
from ptxcheck.meaning.statistics.problem import Problem, belief_in, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity, Whose
from ptxcheck.meaning.statistics.quotes import equal_sides
from ptxcheck.meaning.statistics.wording import is_accounted_for, is_intact
from ptxcheck.model.chance import expect, is_capital
from ptxcheck.model.claim import Basis, Claim, Origin, Premise, Route
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.forms.likelihood import TOTAL, Column, Expected, Likelihood
from ptxcheck.model.forms.solving import Corroborated
from ptxcheck.model.goal import Goal
from ptxcheck.model.term import CHANCE_OPS, EULER, ONE, ZERO, Term, add, mul, power, sym, unsquared
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.claims import is_reporting, not_derived
from ptxcheck.rules.likelihood.claims import after_its_working, with_routes
from ptxcheck.rules.registry import sentence_rule

_RULE, _MESSAGE = "expected", "this is not what the model gives"
# What a chain gives the value of: its own first side, or what the words before it name.
Source = Term | Quantity


@sentence_rule(_RULE)
def expected(sentence: Sentence) -> Iterator[Claim]:
    r"""A mean, variance, probability or density is the one that the problem's model gives.

    The model is a general sample, a joint density, or a prior with its data. This covers the bias
    and mean squared error of an estimator, Fisher information, the Cramér-Rao bound, moment
    generating functions, marginals, conditionals and the moments of a posterior.

    Wrong:
        <p>Let <m>X_1, \dots, X_n</m> be a random sample from <m>U(0, \theta)</m>.
        Then <m>E[X_{(1)}] = \theta/n</m>.</p>

    Right:
        <p>Let <m>X_1, \dots, X_n</m> be a random sample from <m>U(0, \theta)</m>.
        Then <m>E[X_{(1)}] = \theta/(n + 1)</m>.</p>
    """
    if not is_reporting(sentence):
        return
    problem = problem_at(sentence)
    worded = {
        statement: quantity
        for quantity in (Quantity.FISHER, Quantity.BOUND)
        for phrase in sentence.cued(f"gives-{quantity}")
        for statement in phrase.statements("value")
        if (
            " is " in phrase.words()
            if quantity is Quantity.FISHER
            else problem.says("by-the-bound")
        )
    }
    for joint in problem.all(Joint):
        if sentence.span.contains(joint.span) and not joint.constant:
            routes = (Route(Expected(joint.model, TOTAL, ONE, Precision.EXACT)),)
            yield Claim(
                _RULE, joint.span, "this density does not total 1", routes, may_be_given=True
            )
    if problem.says("about-mgf") or any(e.latex.startswith("M_") for e in problem.statements):
        yield from _identified(sentence, problem)
        for each in sentence.cued("law-named") if sentence.says("identifying") else ():
            yield not_derived(_RULE, sentence, each.span("law"))
    # Beside a joint density, `f(y | x) = ...` is a claim and no further model.
    models = {e.span for e in problem.all(Joint)} or {e.span for e in problem.all(Modelled)}
    for statement in (each for each in sentence.statements if each.span not in models):
        if (statement.links or statement in worded) and is_asserted(sentence, statement):
            yield from _claims(sentence, statement, worded.get(statement))


def _identified(sentence: Sentence, problem: Problem) -> Iterator[Claim]:
    """A law that is concluded has the moment generating function that was last written."""
    laws: list[Modelled | OtherLaw] = [*problem.all(Modelled), *problem.all(OtherLaw)]
    own = [each for each in laws if sentence.span.contains(each.span) and each.models[0].law]
    if len(own) != 1 or not is_asserted(sentence) or sentence.says("negating"):
        return
    law, t, x = own[0], sym("t"), sym("x")
    free = letters(law.models[0].density) - {VALUE} | {t}
    formulas = (e for e in problem.statements[::-1] if has_op(e.last or ONE, "pow", "fn", "div"))
    last = next((e for e in formulas if letters(e.last or ONE) == free), None)
    if last is None or last.span > law.span or has_op(head := last.first or ONE, "prime", "diff"):
        return
    labels = [part.args[1] for part in subterms(head) if part.op == "index"]
    if law.subject in labels if law.subject and labels else sentence.says("recognising"):
        value, column = expect(power(EULER, mul(t, sym("X")))), (Column(x, ()),)
        models = (Likelihood(e.density, (), column, e.support, e.discrete, ONE) for e in law.models)
        models = (replace(each, factor=substitute(each.factor, {VALUE: x})) for each in models)
        routes = tuple(Route(Expected(e, value, last.last or ONE), Basis.PREVIOUS) for e in models)
        message = "this law has another moment generating function"
        yield Claim(_RULE, law.span, message, routes, against=last.span, may_be_given=True)


def _setups(sentence: Sentence, statement: Statement, written: Term) -> list[Setup]:
    problem = problem_at(sentence)
    if joints := problem.all(Joint):
        origin, joint = Origin.stated_if(len(joints) == 1), joints[-1]
        premises = (Premise(joint.model.prior or ONE, joint.span, "the joint density"),)
        return [Setup(joint.model, origin, premises)]
    if not problem.all(Belief):
        return list(sampling_at(sentence, letters(written)))
    is_given = any(part.op in CHANCE_OPS and part.args[1:] for part in subterms(written))
    said = Whose.POSTERIOR if is_given else belief_in(statement.before)
    stages = [said] if said else [Whose.PRIOR, Whose.POSTERIOR]
    return [each for whose in stages for each in beliefs_at(sentence, whose, statement.span)]


def _claims(sentence: Sentence, statement: Statement, worded: Source | None) -> Iterator[Claim]:
    """The chain's first side that the model gives a meaning is compared with those after it."""
    problem, sides = problem_at(sentence), equal_sides(statement)
    is_bounded = [each.symbol for each in statement.chain.relations[:1]] == ["≥"]
    if (
        is_bounded
        and problem.says("by-the-bound")
        and "var" in statement.chain.sides[0].latex.lower()
    ):
        worded, sides = Quantity.BOUND, list(statement.chain.sides[1:2])
    written = add(*(each.term for each in statement.chain.sides if each.term))
    constants = [each.constant for each in problem.all(Joint)]
    is_a_bound = worded is Quantity.BOUND or "CRLB" in statement.latex
    is_named = worded or is_a_bound or statement.first in constants
    may_mean = is_named or has_op(written, "call", *CHANCE_OPS)
    if not (may_mean and (setups := _setups(sentence, statement, written))):
        return
    terms = [each.term or ONE for each in sides]
    news = [_is_news(each, setups[0], problem, written) for each in terms]
    if any(news):
        start = next(at for at, each in enumerate(terms) if news[at] or has_op(each, *CHANCE_OPS))
        worded, sides = terms[start], sides[start + 1 :]
    is_sure = is_intact(problem) and not problem.says("roughly")
    is_sure &= bool(constants) or is_accounted_for(problem)
    is_known = Notation(setups[0].likelihood, problem, frozenset()).estimand
    is_sure &= not (is_a_bound and not is_known and _estimates_a_function(sentence))
    # A cdf such as `P(Y ≤ y) = y` holds only on a range, which one variable's model does not give.
    events = (part.args[0] for part in subterms(written) if part.op == "prob" and part.args)
    ranges = (e.term for e in problem.all(Condition) if not statement.span.contains(e.span))
    ranged = letters(add(*events)) & letters(add(*ranges)) - {*setups[0].likelihood.letters}
    is_sure &= bool(constants) or all(map(is_capital, ranged))
    claim = Claim(_RULE, statement.span, _MESSAGE, latex=statement.latex, may_be_given=True)
    for before, side in pairwise([None, *sides]):
        relations = statement.chain.relations[: statement.chain.sides.index(side)] if side else ()
        is_exact = all(each.symbol != "≈" for each in relations)
        # The step rule follows arithmetic.
        is_worked = before and not has_op(before.term or TOTAL, "call", "int", "sum", *CHANCE_OPS)
        if worded and side and side.term and (is_exact if letters(side.term) else not is_worked):
            goal = partial(_goal, worded, side.term, is_exact, problem)
            found = with_routes(claim, problem, setups, goal, is_sure=is_sure)
            found = replace(found, span=side.span, slip=f"{statement.span}")
            yield from [after_its_working(found, sentence)] if found.routes else ()


def _estimates_a_function(sentence: Sentence) -> bool:
    """Its bound is then not that of the parameter."""
    statements = sentence.frame.setting.statements
    targets = (e.last or ONE for e in statements if has_cue("before-an-estimand", e.before))
    is_worded = problem_at(sentence).says("other-estimand")
    return is_worded or any(each.op != "sym" and unsquared(each).name != "σ" for each in targets)


def _is_news(term: Term, setup: Setup, problem: Problem, written: Term) -> bool:
    """The step rule knows the moments of one variable with a named law."""
    meant = Notation(setup.likelihood, problem, letters(written)).meant(term)
    is_named = not setup.likelihood.prior and setup.premises[0].term.op == "call"
    is_plain = is_named and meant == term and not is_of_a_sample(meant)
    is_a_density = has_op(term, "call") and not has_op(meant, "call")
    return is_a_density or (has_op(meant, *CHANCE_OPS) and not is_plain)


def _goal(
    source: Source, side: Term, is_exact: bool, problem: Problem, setup: Setup
) -> Goal | None:
    """A joint density that is given whole counts only if it totals 1."""
    model, joints = setup.likelihood, problem.all(Joint)
    notation = Notation(model, problem, letters(side))
    if isinstance(source, Term):
        value = notation.meant(source)
    else:
        parameter = next(iter(model.letters), ONE)
        value = notation.information(parameter) if source is Quantity.FISHER else notation.bound
    shown = notation.meant(side)
    is_unsized = model.size == ONE and is_of_a_sample(add(value, shown))
    if is_unsized or has_op(add(value, shown), "call") or (shown == ZERO and value.op == "prob"):
        return None
    goal = Expected(model, value, shown, Precision.EXACT if is_exact else Precision.ROUNDED)
    is_whole = joints and not any(each.constant for each in joints)
    return Corroborated(goal, (Expected(model, TOTAL, ONE),)) if is_whole else goal
