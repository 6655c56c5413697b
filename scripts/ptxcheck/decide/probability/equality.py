"""An equality with probabilities or moments in it, under each reading of its set-up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain

from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.definitions import expand
from ptxcheck.decide.lowering import lower, lowering
from ptxcheck.decide.numerals import as_numeral, decimals_in
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Meter
from ptxcheck.decide.outcomes import PROVED, attempt, refuted, some, undecided
from ptxcheck.decide.probability.by_hand import agrees_by_hand, is_printed_result, scores
from ptxcheck.decide.probability.intervals import CORRECTIONS, STANDARD_LETTERS
from ptxcheck.decide.probability.marginals import Curve, stated_curve
from ptxcheck.decide.probability.setup import Reading, SetUp
from ptxcheck.decide.probability.working import setup_of, work_out
from ptxcheck.decide.terms import is_closed, ops_in
from ptxcheck.decide.witness import witness_of
from ptxcheck.model.chance import (
    LAW_KINDS,
    OPERATORS,
    Kind,
    expect,
    free_constant,
    kind_of,
    pieces_of,
)
from ptxcheck.model.goal import Context, Definition, Equal, Outcome, Status
from ptxcheck.model.laws import laws_named
from ptxcheck.model.term import ONE, TWO, Term, div, num, sym
from ptxcheck.model.trees import bound_variable, exact_value, letters, substitute, subterms

_MEAN = sym("μ")
_CLASH = "clashing-givens"


@lowering(*OPERATORS, order=-10)
def _by_the_first_reading(term: Term, context: Context) -> Term:
    """For goals other than equalities."""
    if not any(_is_about_chance(each) for each in context.assumptions):
        return term
    return work_out([term], setup_of(context, Reading())).terms[0]


def _is_about_chance(assumption: Term) -> bool:
    return assumption.name == "~"


def _has_chance(term: Term) -> bool:
    return not ops_in(term).isdisjoint(OPERATORS)


@comparison(Stage.WRITTEN, order=5)
def _with_chance(goal: Equal, proceed: Proceed) -> Outcome | None:
    sides = (goal.left, goal.right)
    bodies = [each.body for each in goal.context.definitions if each.head.op not in OPERATORS]
    if not any(map(_has_chance, (*sides, *bodies))) and not any(map(scores, sides)):
        return None
    if any(_reuses_constant(side, goal.context) for side in sides):
        return undecided("different-letters")
    goal = replace(goal, context=_prepared(goal))

    # Different readings often come to the same sides.
    proceed = cache(proceed)

    def judged(reading: Reading) -> Outcome:
        return attempt(lambda each: _judge(each, reading, proceed), goal)

    outcomes = []
    for reading in _likely_readings(goal):
        outcomes.append(judged(reading))
        if outcomes[-1].holds:
            return outcomes[-1]
    # A convention under which the givens clash is not the author's.
    outcome = some([each for each in outcomes if each.reason != _CLASH] or outcomes)
    excuses = (*map(judged, _unlikely_readings(goal)),) if _has_chance(Term("tuple", sides)) else ()
    stated = _by_stated_values(goal, proceed)
    excuse = next((each for each in (*excuses, stated) if each and each.holds), None)
    if excuse is None and outcome.status is Status.REFUTED and _restates(goal):
        return undecided("restated")
    return excuse or outcome


def _reuses_constant(side: Term, context: Context) -> bool:
    """The c of P(X > c) is not that of the density cx."""
    in_events = (letters(part) for part in subterms(side) if part.op == "prob")
    return not {each.head for each in _normalising(context)}.isdisjoint(chain(*in_events))


def _prepared(goal: Equal) -> Context:
    sides = (goal.left, goal.right)
    dummies = {bound_variable(part) for side in sides for part in subterms(side)}
    definitions = [each for each in goal.context.definitions if each.head not in dummies]
    variables = {each for side in sides for each in letters(side) if each.name.isupper()}
    is_free = all(_MEAN not in subterms(each) for each in goal.context.assumptions) and all(
        _MEAN not in (each.head, each.body) for each in definitions
    )
    if (
        is_free
        and len(variables) == 1
        and all(_MEAN in letters(s) and _has_chance(s) for s in sides)
    ):
        definitions.append(Definition(_MEAN, expect(*variables)))
    return replace(goal.context, definitions=(*definitions, *_normalising(goal.context)))


def _normalising(context: Context) -> Iterator[Definition]:
    """The value of the k in a density kx^2, where it is a factor of every piece."""
    for _, description in (each.args for each in context.assumptions if each.name == "~"):
        kind = kind_of(description)
        letter = free_constant(description.args) if kind in (Kind.DENSITY, Kind.MASS) else None
        if kind and letter and all(_is_factor(letter, each.args[0]) for each in description.args):
            pieces = pieces_of(substitute(description, {letter: ONE}))
            yield Definition(letter, div(ONE, stated_curve(kind, pieces).mean_of(ONE)))


def _is_factor(letter: Term, formula: Term) -> bool:
    inside = [each for each in formula.args if letter in letters(each)]
    if formula.op == "mul" or (formula.op == "div" and inside == [formula.args[0]]):
        return len(inside) == 1 and _is_factor(letter, inside[0])
    return formula == letter


def convention_picks(context: Context) -> range:
    laws = (
        laws_named(_law_in(each), context.conventions)
        for each in context.assumptions
        if each.name == "~"
    )
    return range(max(map(len, laws), default=1) or 1)


def _law_in(fact: Term) -> Term:
    description = fact.args[1]
    return description.args[0] if description.name == Kind.APPROXIMATELY else description


def _mentions_z(term: Term) -> bool:
    events = (part for part in subterms(term) if part.op == "prob")
    return any(not letters(event).isdisjoint(STANDARD_LETTERS) for event in events)


def _shows_normal(goal: Equal) -> bool:
    """It is plainly a step with the standard normal: it has Φ, or it brings in or keeps Z."""
    if scores(goal.left) or scores(goal.right):
        return True
    if not _mentions_z(goal.right) or not _has_chance(goal.left):
        return False
    # A Z that is only compared with whole numbers may be a count.
    has_scores = bool(decimals_in(goal.right)) or not ops_in(goal.right).isdisjoint(["div", "neg"])
    return goal.approximate or has_scores or not _mentions_z(goal.left)


def _likely_readings(goal: Equal) -> Iterator[Reading]:
    """The goal is false only if it is so under all of these."""
    is_normal = _shows_normal(goal)
    corrections = CORRECTIONS if is_normal and _has_chance(goal.left) else ("",)
    for convention in convention_picks(goal.context):
        for correction in corrections:
            yield Reading(convention, standard_z=is_normal, normal=correction)


def _unlikely_readings(goal: Equal) -> Iterator[Reading]:
    """These can only excuse it."""
    is_normal = _shows_normal(goal)
    has_events = "prob" in ops_in(goal.left) | ops_in(goal.right)
    yield from [Reading(poisson=True)] if has_events else []
    for convention in convention_picks(goal.context):
        yield Reading(convention, other_source=True, standard_z=is_normal or _mentions_z(goal.left))
        for correction in CORRECTIONS if has_events and (is_normal or goal.approximate) else ():
            yield Reading(convention, other_source=is_normal, standard_z=True, normal=correction)


@lru_cache(maxsize=1 << 8)
def plain_context(setup: SetUp) -> Context:
    """Without what is said of chance, but with the ranges of the laws' parameters."""
    context = setup.context
    curves = (setup.named(said) for _, said in setup.facts if said.op != "pred")
    ranges = [
        condition
        for curve in curves
        if isinstance(curve, Curve) and curve.law is not None
        for condition in curve.law.domain
        if len(letters(condition) - {sym("bb(Z)")}) == 1 and not _has_chance(condition)
    ]
    others = [each for each in context.assumptions if each.name != "~" and not _has_chance(each)]
    definitions = (
        each
        for each in context.definitions
        if not _has_chance(Term("tuple", (each.head, each.body)))
    )
    return Context(tuple(definitions), tuple(dict.fromkeys(others + ranges)), context.conventions)


def _judge(goal: Equal, reading: Reading, proceed: Proceed) -> Outcome:
    setup = setup_of(goal.context, reading)
    worked = work_out((goal.left, goal.right), setup)
    left, right = worked.terms
    if _has_chance(goal.left) and not is_printed_result(right) and not scores(right):
        right = substitute(right, _copied_decimals(right, setup))
    context = plain_context(setup)
    plain = Equal(
        left,
        right,
        context,
        goal.approximate,
        goal.identity or _is_identity(goal, left, right, setup),
    )
    outcome = _with_hand_routes(plain, goal, proceed)
    return undecided(_CLASH) if worked.clashes and not outcome.holds else outcome


def _copied_decimals(term: Term, setup: SetUp) -> dict[Term, Term]:
    """The decimals that the set-up gave, as fractions, lest they pass for rounded ones."""
    sources = [description for _, description in setup.facts]
    if not any(kind_of(each) in LAW_KINDS for each in sources):
        sources += [each.body for each in setup.context.definitions if each.head.op in OPERATORS]
    given = {exact_value(part) for source in sources for part in subterms(source)}
    values = {decimal: Fraction(decimal.name) for decimal in decimals_in(term)}
    return {each: num(value) for each, value in values.items() if {value, 1 - value} & given}


def _is_identity(goal: Equal, left: Term, right: Term, setup: SetUp) -> bool:
    """Whether sides that differ are at fault even if a letter drops out of one of them."""
    unknowns = [{part for part in subterms(side) if part.op in OPERATORS} for side in (left, right)]
    used = letters(left) | letters(right)
    if any(unknowns):
        # As in Var(X + b) = Var(X) + b, or Bayes' rule upside down. No independence could help.
        joint = [{each for each in side if each.args[0].op == "intersection"} for side in unknowns]
        is_rule = bool(joint[0]) and joint[0] == joint[1] and goal.right.op != "prob"
        is_higher = len(used) == 1 < len(unknowns[0]) and unknowns[0] < unknowns[1]
        is_alike = is_rule or is_higher or unknowns[0] == unknowns[1]
        return is_alike and letters(goal.left) == letters(goal.right) >= used
    # A number may have been put for a parameter, but 1 and 2 come with the formulas.
    numbers = {part for part in subterms(right) if part.op == "num"} - {ONE, TWO}
    is_general = bool(letters(right)) and not numbers and sym("t") not in used
    return (
        is_general
        and _has_chance(goal.left)
        and letters(right) <= letters(left) <= setup.parameters
    )


def _with_hand_routes(plain: Equal, written: Equal, proceed: Proceed) -> Outcome:
    left, right = (expand(side, plain.context.definitions) for side in (plain.left, plain.right))
    by_hand = scores(left) or scores(right) or (plain.approximate and is_printed_result(right))
    if not (by_hand and is_closed(left) and is_closed(right)):
        return proceed(plain)
    left, right = (lower(side, plain.context) for side in (left, right))
    if agrees_by_hand(left, right) or (not scores(left) and agrees_by_hand(right, left)):
        return PROVED
    is_plain_step = is_printed_result(right) or scores(right)
    if as_numeral(right) or not is_plain_step:
        return proceed(plain)
    return (
        _by_value(left, right)
        if not scores(right) or scores(left) or _has_chance(written.left)
        else proceed(plain)
    )


def _by_value(left: Term, right: Term) -> Outcome:
    measured = Meter(left, right).measure(NO_VARIABLES)
    return PROVED if measured.agrees else refuted(witness_of(measured, decimals=True))


def _by_stated_values(goal: Equal, proceed: Proceed) -> Outcome | None:
    """The step may carry forward a value as it was printed, rounded or mistaken."""
    stated = tuple(
        Definition(each.head, each.body, _free_letters(each))
        for each in goal.context.definitions
        if each.head.op in OPERATORS and not _has_chance(each.body)
    )
    left, right = (expand(side, stated) for side in (goal.left, goal.right))
    if (left, right) == (goal.left, goal.right):
        return None
    carried = replace(goal, left=left, right=right)
    return attempt(lambda each: _judge(each, Reading(standard_z=True), proceed), carried)


def _free_letters(definition: Definition) -> tuple[Term, ...]:
    """The k of P(X = k) = (1 - p)^k p."""
    shared = letters(definition.head) & letters(definition.body)
    return tuple(sorted(each for each in shared if each.op == "sym" and each.name.islower()))


def _restates(goal: Equal) -> bool:
    """It gives a new value to something that only an earlier statement had fixed."""
    if not any(each.head == goal.left for each in goal.context.definitions):
        return False
    others = tuple(each for each in goal.context.definitions if each.head != goal.left)
    setup = setup_of(replace(goal.context, definitions=others), Reading(standard_z=True))
    return _has_chance(work_out([goal.left], setup).terms[0]) and not _has_chance(goal.right)
