"""Deciding that a table, a density or a cdf is one, and that two descriptions agree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in, rounded_decimals_in
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import PROVED, TESTED, every, refuted, some, undecided
from ptxcheck.decide.probability.equality.contexts import plain_context
from ptxcheck.decide.probability.reading import Reading, convention_picks
from ptxcheck.decide.probability.setup import SetUp, setup_of
from ptxcheck.decide.probability.shapes import NO_LOWER, Bound, Curve, stated_curve, value_of
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.tolerance import tolerance_of
from ptxcheck.decide.witness import show_value
from ptxcheck.model.chance import Kind, Piece, pieces_of
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.probability import AddsUp, Describes, IsDistribution
from ptxcheck.model.goal import Context, Equal, Goal, Holds, Outcome, Witness
from ptxcheck.model.term import INTEGERS, ONE, ZERO, Term, add, num, rel, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, substitute

_X = sym("x")


def saying(goal: Goal, sentence: str) -> Outcome:
    """The outcome, with a witness that has `{left}`, `{right}` and `{point}` filled in."""
    outcome = decide(replace(goal, repair=False) if isinstance(goal, Equal) else goal)
    if (found := outcome.witness) is None:
        return outcome
    for name, value in (("left", found.left), ("right", found.right), ("point", found.point)):
        sentence = sentence.replace(f"{{{name}}}", value)
    return replace(outcome, witness=Witness(sentence=sentence))


@decider(AddsUp)
def _decide_total(goal: AddsUp) -> Outcome:
    entries = add(*goal.entries)
    found, wanted = exact(entries), exact(goal.total)
    if found is None or wanted is None:
        return saying(Equal(entries, goal.total, goal.context), "the entries total {left}")
    if found == wanted:
        return PROVED
    # In a table of rounded values, the longest entries show how far each was rounded.
    tolerances = [
        tolerance_of(decimal) / (100 if has_op(entry, "percent") else 1)
        for entry in (*goal.entries, goal.total)
        for decimal in decimals_in(entry)
    ]
    finest = min(tolerances, default=Fraction(1))
    # Entries with one place are exact, those with two may be, and longer ones seldom are.
    if finest < 0.01 and abs(found - wanted) < tolerances.count(finest) * finest:
        return TESTED if finest < 0.001 else undecided("rounded-values")
    return refuted(Witness(sentence=f"the entries total {show_value(found, decimals=finest < 1)}"))


def _within(argument: Term, piece: Piece, discrete: bool, context: Context) -> Context:
    sign = "≤" if discrete else "<"
    ends = [rel(piece.low, sign, argument), rel(argument, sign, piece.high)]
    bounds = [each for each in ends if not has_op(each, "infinity")]
    whole = [rel(argument, "∈", INTEGERS)] if discrete else []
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
    if kind is Kind.CUMULATIVE:
        start = value_of(lower(_at(pieces[0], pieces[0].low), context))
        has_atom = not goal.continuous and start is not None and 0 < start < 1
        yield from [undecided("mixed-distribution")] if has_atom else []
        required = list(_values_of_cdf(pieces))[1 if has_atom else 0 :]
    else:
        required = [(curve.mean_of(ONE), ONE, "its total is {left}, not 1")]
    for term, value, sentence in required:
        # With a rounded constant, two places are enough.
        is_loose = is_rounded and value in (ZERO, ONE)
        wanted = num(f"{value.name}.00") if is_loose else value
        yield saying(Equal(term, wanted, context, is_loose), sentence)
    for piece in curve.pieces:
        yield from _sign(piece, kind, context)


def _values_of_cdf(pieces: Sequence[Piece]) -> Iterator[tuple[Term, Term, str]]:
    """What it comes to at its start, its end and its joins, what it should, and what to say."""
    first, last = pieces[0], pieces[-1]
    for piece, end, value in ((first, first.low, ZERO), (last, last.high, ONE)):
        yield _at(piece, end), value, f"at {show(end)} it is {{left}}, not {value.name}"
    for before, after in pairwise(pieces):
        sentence = f"at {show(after.low)} it jumps from {{left}} to {{right}}"
        yield _at(before, before.high), _at(after, after.low), sentence


def _sign(piece: Piece, kind: Kind, context: Context) -> Iterator[Outcome]:
    formula = _density_at(piece, _X)
    # With a parameter, it need only be nonnegative for some of that parameter's values.
    if letters(lower(formula, context)) <= {_X} and is_closed(add(piece.low, piece.high)):
        sign = Holds(rel(formula, "≥", ZERO), _within(_X, piece, kind is Kind.MASS, context))
        what = "it is falling" if kind is Kind.CUMULATIVE else "it is {left}"
        yield saying(sign, f"at {{point}}, {what}")


def _density_at(piece: Piece, argument: Term) -> Term:
    if has_op(piece.formula, "diff"):
        return Term("at", (piece.formula, VALUE, argument))
    return substitute(piece.formula, {VALUE: argument})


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
    true: Term | None = _density_at(piece, goal.argument)
    if goal.kind is Kind.CUMULATIVE:
        true = curve.between(NO_LOWER, Bound(goal.argument, True))
    if true is None:
        return undecided("unknown-distribution")
    context = _within(goal.argument, piece, curve.discrete, plain_context(setup))
    return decide(Equal(true, goal.formula, context))
