"""Deciding that a table, a density or a cdf is one, and that two descriptions agree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in, rounded_decimals_in
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import PROVED, TESTED, every, refuted, some, undecided
from ptxcheck.decide.probability.reading import Reading, convention_picks
from ptxcheck.decide.probability.setup import SetUp, plain_context, setup_of
from ptxcheck.decide.probability.shapes import NO_LOWER, Bound, Curve, stated_curve, value_of
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.tolerance import tolerance_of
from ptxcheck.decide.witness import show_value
from ptxcheck.model.chance import Kind
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.probability import Describes, IsDistribution, TotalsOne
from ptxcheck.model.goal import Context, Equal, Goal, Holds, Outcome, Witness
from ptxcheck.model.term import INTEGERS, ONE, ZERO, Term, add, num, rel, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, substitute

_X = sym("x")


def _saying(goal: Goal, sentence: str) -> Outcome:
    """The outcome, with a witness that has `{left}`, `{right}` and `{point}` filled in."""
    outcome = decide(replace(goal, repair=False) if isinstance(goal, Equal) else goal)
    if (found := outcome.witness) is None:
        return outcome
    for name, value in (("left", found.left), ("right", found.right), ("point", found.point)):
        sentence = sentence.replace(f"{{{name}}}", value)
    return replace(outcome, witness=Witness(sentence=sentence))


@decider(TotalsOne)
def _decide_total(goal: TotalsOne) -> Outcome:
    found = exact(goal.total)
    if found is None:
        return _saying(Equal(goal.total, ONE, goal.context), "the entries total {left}")
    if found == 1:
        return PROVED
    # In a table of rounded values, the longest entries show how far each was rounded.
    tolerances = [
        tolerance_of(decimal) / (100 if has_op(entry, "percent") else 1)
        for entry in goal.total.args
        for decimal in decimals_in(entry)
    ]
    finest = min(tolerances, default=Fraction(1))
    # Entries with one place are exact, those with two may be, and longer ones seldom are.
    if finest < 0.01 and abs(found - 1) < tolerances.count(finest) * finest:
        return TESTED if finest < 0.001 else undecided("rounded-values")
    return refuted(Witness(sentence=f"the entries total {show_value(found, decimals=finest < 1)}"))


def _within(argument: Term, curve: Curve, context: Context) -> Context:
    sign = "≤" if curve.discrete else "<"
    ends = [rel(curve.low, sign, argument), rel(argument, sign, curve.high)]
    bounds = [each for each in ends if not has_op(each, "infinity")]
    whole = [rel(argument, "∈", INTEGERS)] if curve.discrete else []
    definitions = tuple(each for each in context.definitions if each.head != argument)
    return Context(definitions, (*context.assumptions, *bounds, *whole), context.conventions)


@decider(IsDistribution)
def _decide_validity(goal: IsDistribution) -> Outcome:
    return under_readings(goal, lambda each: every(_conditions(each)))


def _conditions(goal: IsDistribution) -> Iterator[Outcome]:
    context, curve = plain_context(setup_of(goal.context)), stated_curve(goal.description)
    required = [(curve.mean_of(ONE), ONE, "its total is {left}, not 1")]
    if curve.cdf:
        required = [
            (_at(curve.cdf, end), value, f"at {show(end)} it is {{left}}, not {value.name}")
            for end, value in ((curve.low, ZERO), (curve.high, ONE))
        ]
        if not goal.continuous and 0 < (value_of(lower(required[0][0], context)) or 0) < 1:
            yield undecided("mixed-distribution")
            del required[0]
    # With a rounded constant, two places are enough.
    is_rounded = bool(rounded_decimals_in(lower(goal.description.args[0], context)))
    for term, value, sentence in required:
        wanted = num(f"{value.name}.00") if is_rounded else value
        yield _saying(Equal(term, wanted, context, is_rounded), sentence)
    density = _at(curve.formula, _X)
    # With a parameter, it need only be nonnegative for some of that parameter's values.
    if letters(lower(density, context)) <= {_X} and is_closed(add(curve.low, curve.high)):
        sign = Holds(rel(density, "≥", ZERO), _within(_X, curve, context))
        yield _saying(sign, "at {point}, it is " + ("falling" if curve.cdf else "{left}"))


def _at(formula: Term, value: Term) -> Term:
    if has_op(value, "infinity"):
        return Term("lim", (formula, VALUE, value))
    if has_op(formula, "diff"):
        return Term("at", (formula, VALUE, value))
    return substitute(formula, {VALUE: value})


@decider(Describes)
def _decide_description(goal: Describes) -> Outcome:
    def under_conventions(each: Describes) -> Outcome:
        setups = (setup_of(each.context, Reading(pick)) for pick in convention_picks(each.context))
        return some(_described(each, setup) for setup in setups)

    return under_readings(goal, under_conventions)


def _described(goal: Describes, setup: SetUp) -> Outcome:
    curve = setup.law_of(goal.variable)
    if not isinstance(curve, Curve):
        return undecided("unknown-distribution")
    true = _at(curve.formula, goal.argument)
    if goal.kind is Kind.CUMULATIVE:
        true = curve.between(NO_LOWER, Bound(goal.argument, True))
    return decide(Equal(true, goal.formula, _within(goal.argument, curve, plain_context(setup))))
