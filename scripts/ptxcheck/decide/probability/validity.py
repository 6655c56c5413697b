"""Deciding that a table, a density or a cdf is one, and that two descriptions agree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in, places, rounded_decimals_in
from ptxcheck.decide.outcomes import PROVED, TESTED, every, refuted, some, undecided
from ptxcheck.decide.patterns import exact
from ptxcheck.decide.probability.equality.contexts import plain_context
from ptxcheck.decide.probability.reading import Reading, convention_picks
from ptxcheck.decide.probability.setup import SetUp, setup_of
from ptxcheck.decide.probability.shapes import NO_LOWER, Bound, Curve, stated_curve, value_of
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.witness import show_value
from ptxcheck.model.chance import Kind, Piece, pieces_of
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.probability import AddsUp, Describes, IsDistribution
from ptxcheck.model.goal import Context, Equal, Goal, Holds, Outcome, Witness
from ptxcheck.model.term import ONE, ZERO, Term, add, num, rel, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, substitute

_X = sym("x")
_INTEGERS = sym("bb(Z)")


def _saying(goal: Goal, sentence: str) -> Outcome:
    """The outcome, with a witness that has `{left}`, `{right}` and `{point}` filled in."""
    outcome = decide(goal)
    if (found := outcome.witness) is None:
        return outcome
    for name, value in (("left", found.left), ("right", found.right), ("point", found.point)):
        sentence = sentence.replace(f"{{{name}}}", value)
    return replace(outcome, witness=Witness(sentence=sentence), repair=None)


@decider(AddsUp)
def _decide_total(goal: AddsUp) -> Outcome:
    entries = add(*goal.entries)
    found, wanted = exact(entries), exact(goal.total)
    if found is None or wanted is None:
        return _saying(Equal(entries, goal.total, goal.context), "the entries total {left}")
    if found == wanted:
        return PROVED
    # In a table of rounded values, the longest entries show how far each was rounded.
    lengths = [
        places(decimal) + 2 * has_op(entry, "percent")
        for entry in (*goal.entries, goal.total)
        for decimal in decimals_in(entry)
    ]
    longest = max(lengths, default=0)
    if longest > 1 and abs(found - wanted) < lengths.count(longest) * Fraction(1, 2 * 10**longest):
        return TESTED if longest > 2 else undecided("rounded-values")
    return refuted(Witness(sentence=f"the entries total {show_value(found, decimals=longest > 0)}"))


def _within(argument: Term, piece: Piece, discrete: bool, context: Context) -> Context:
    sign = "≤" if discrete else "<"
    ends = [rel(piece.low, sign, argument), rel(argument, sign, piece.high)]
    bounds = [each for each in ends if not has_op(each, "infinity")]
    whole = [rel(argument, "∈", _INTEGERS)] if discrete else []
    definitions = tuple(each for each in context.definitions if each.head != argument)
    return Context(definitions, (*context.assumptions, *bounds, *whole), context.conventions)


@decider(IsDistribution)
def _decide_validity(goal: IsDistribution) -> Outcome:
    return under_readings(goal, lambda each: every(_conditions(each)))


def _conditions(goal: IsDistribution) -> Iterator[Outcome]:
    context = plain_context(setup_of(goal.context))
    kind, pieces = Kind(goal.description.name), pieces_of(goal.description)
    curve = stated_curve(kind, pieces)
    is_rounded = any(rounded_decimals_in(lower(piece.formula, context)) for piece in pieces)

    def has_value(term: Term, value: Term, sentence: str) -> Outcome:
        loose = is_rounded and value in (ZERO, ONE)
        return _saying(
            Equal(term, num(f"{value.name}.00") if loose else value, context, loose), sentence
        )

    if kind is Kind.CUMULATIVE:
        first, last = pieces[0], pieces[-1]
        ends = [(first, first.low, ZERO), (last, last.high, ONE)]
        start = value_of(lower(_at(first, first.low), context))
        if not goal.continuous and start is not None and 0 < start < 1:
            del ends[0]
            yield undecided("mixed-distribution")
        for piece, end, value in ends:
            yield has_value(
                _at(piece, end), value, f"at {show(end)} it is {{left}}, not {value.name}"
            )
        for before, after in pairwise(pieces):
            sentence = f"at {show(after.low)} it jumps from {{left}} to {{right}}"
            yield has_value(_at(before, before.high), _at(after, after.low), sentence)
    else:
        yield has_value(curve.mean_of(ONE), ONE, "its total is {left}, not 1")
    for piece in curve.pieces:
        formula = (
            Term("at", (piece.formula, VALUE, _X))
            if kind is Kind.CUMULATIVE
            else substitute(piece.formula, {VALUE: _X})
        )
        # With a parameter, it need only be so for some of that parameter's values.
        if letters(lower(formula, context)) <= {_X} and is_closed(add(piece.low, piece.high)):
            sign = Holds(rel(formula, "≥", ZERO), _within(_X, piece, curve.discrete, context))
            what = "it is falling" if kind is Kind.CUMULATIVE else "it is {left}"
            yield _saying(sign, f"at {{point}}, {what}")


def _at(piece: Piece, end: Term) -> Term:
    if has_op(end, "infinity"):
        return Term("lim", (piece.formula, VALUE, end))
    return substitute(piece.formula, {VALUE: end})


@decider(Describes)
def _decide_description(goal: Describes) -> Outcome:
    def under_conventions(each: Describes) -> Outcome:
        setups = (setup_of(each.context, Reading(pick)) for pick in convention_picks(each.context))
        return some(_described(each, setup) for setup in setups)

    return under_readings(goal, under_conventions)


def _described(goal: Describes, setup: SetUp) -> Outcome:
    curve = setup.law_of(goal.variable)
    if not isinstance(curve, Curve) or len(curve.pieces) > 1:
        return undecided("unknown-distribution")
    (piece,) = curve.pieces
    true: Term | None = Term("at", (piece.formula, VALUE, goal.argument))
    if goal.kind is Kind.CUMULATIVE:
        true = curve.between(NO_LOWER, Bound(goal.argument, True))
    elif not has_op(piece.formula, "diff"):
        true = substitute(piece.formula, {VALUE: goal.argument})
    if true is None:
        return undecided("unknown-distribution")
    context = _within(goal.argument, piece, curve.discrete, plain_context(setup))
    return decide(Equal(true, goal.formula, context))
