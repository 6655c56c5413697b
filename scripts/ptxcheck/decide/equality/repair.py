"""Small changes to the right side of a refuted equality that make it hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from ptxcheck.decide.equality.units import without_units
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import as_numeral, decimals_in, places
from ptxcheck.decide.numeric.evaluate import constant, evaluate
from ptxcheck.decide.numeric.numbers import as_fraction, bit_length, is_exact, is_infinite
from ptxcheck.decide.numeric.sets import same
from ptxcheck.decide.points.domain import domain_of
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.readings import likeliest
from ptxcheck.decide.symbolic.back import from_sympy
from ptxcheck.decide.symbolic.convert import Expr, Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.decide.terms import COSTLY, IMAGINARY
from ptxcheck.decide.witness import as_decimal, with_places
from ptxcheck.model.goal import Definition, Equal, Outcome, Repair
from ptxcheck.model.term import LETTER_I, ONE, ZERO, Op, Term, add, div, mul, neg, num, sub, sym
from ptxcheck.model.trees import exact_value, has_op, ops_in, size, substitute, subterms

_MAX_SIZE = 80
_MAX_LAW_SIZE = 30
# Candidates tried, times their size.
_EFFORT = 1000
_MAX_FULL_CHECKS = 3
_CONFUSED: dict[Op, Op] = {
    "add": "mul",
    "mul": "add",
    "union": "intersection",
    "intersection": "union",
}
_BLANK = sym("□")

# A repair, and the right side that it gives.
Candidate = tuple[Repair, Term]


def find_repair(goal: Equal, judge: Callable[[Equal], Outcome]) -> Repair | None:
    """A repair under which `judge` finds that the goal holds."""
    if size(goal.right) > _MAX_SIZE:
        return None
    try:
        for repair, right in islice(
            _promising(_with_imaginary_unit(likeliest(goal))), _MAX_FULL_CHECKS
        ):
            if judge(replace(goal, right=right)).holds:
                return repair
    except Undecided:
        pass
    return None


def _with_imaginary_unit(goal: Equal) -> Equal:
    """Where the left side squares an i, that is no variable."""
    if not any(
        part.op == "pow" and LETTER_I in subterms(part.args[0]) for part in subterms(goal.left)
    ):
        return goal
    definitions = (Definition(LETTER_I, IMAGINARY), *goal.context.definitions)
    return replace(goal, context=replace(goal.context, definitions=definitions))


def repair_of_a_law(goal: Equal, judge: Callable[[Equal], Outcome]) -> Repair | None:
    """A law may be misquoted on either side, by a sign or by one operation for another."""
    if goal.right.op == "add" and [each.op for each in goal.right.args] == ["add", "add"]:
        # Two brackets need none if they are to be added.
        product = mul(*goal.right.args)
        if judge(replace(goal, right=product)).holds:
            return Repair(goal.right, product)
    is_factored = goal.right.op == "mul" and sum(each.op == "add" for each in goal.right.args) > 1
    is_a_law = goal.identity or is_factored or has_op(goal.right, "union", "intersection")
    if not is_a_law or size(goal.left) + size(goal.right) > _MAX_LAW_SIZE:
        return None
    for kept, changed in ((goal.left, goal.right), (goal.right, goal.left)):
        for repair, new in _anywhere(changed, _misquoted):
            # A repair is shown on the right side, so it must not be mistaken for a part of that.
            is_clear = changed == goal.right or repair.old not in subterms(kept)
            if is_clear and new != kept and judge(replace(goal, left=kept, right=new)).holds:
                return repair
    return None


def _misquoted(term: Term) -> Iterator[Term]:
    yield from _flipped(term)
    if term.op in _CONFUSED and len(term.args) == 2:
        yield Term(_CONFUSED[term.op], term.args)


def _promising(goal: Equal) -> Iterator[Candidate]:
    left, right = lower(goal.left, goal.context), goal.right
    if (size_of_right := without_units(right)) != right and as_numeral(size_of_right):
        bare = replace(goal, right=size_of_right)
        for repair, _ in _right_number(without_units(left), bare):
            yield repair, substitute(right, {repair.old: repair.new})
        return
    if as_numeral(right) or exact_value(right) is not None:
        yield from _right_number(left, goal)
        return
    if not COSTLY.isdisjoint(ops_in(right)):
        return
    lowered = lower(right, goal.context)
    survey = Survey(left, lowered, domain_of((left, lowered), goal.context))
    (measured,) = survey.first(1)
    env = survey.meter.env(measured.sample)
    changes = small_changes(right, goal.left)
    for repair, mended in islice(changes, _EFFORT // size(right)):
        try:
            if same(measured.left, evaluate(lower(mended, goal.context), env)):
                yield repair, mended
        except Undecided:
            continue
    yield from _right_coefficient(left, goal, survey)
    yield from _right_factor(left, goal)


def _right_coefficient(left: Term, goal: Equal, survey: Survey) -> Iterator[Candidate]:
    """Solve for each numeral in turn, as if the side were linear in it, at two points."""
    envs = [survey.meter.env(measured.sample) for measured in survey.first(2)]
    numerals = _anywhere(goal.right, lambda part: iter([_BLANK] if part.op == "num" else []))
    for repair, blanked in islice(numerals, _EFFORT // size(goal.right) // 4):
        at_0, at_1 = (lower(substitute(blanked, {_BLANK: n}), goal.context) for n in (ZERO, ONE))
        try:
            solved = [evaluate(div(sub(left, at_0), sub(at_1, at_0)), env) for env in envs]
        except Undecided:
            continue
        value = solved[0]
        if not is_exact(value) or value <= 0 or value == 1 or solved != [value] * 2:
            continue
        if digits := as_decimal(value, max_places=places(repair.old)):
            yield Repair(repair.old, num(digits)), substitute(blanked, {_BLANK: num(digits)})


def _right_number(left: Term, goal: Equal) -> Iterator[Candidate]:
    printed = as_numeral(goal.right)
    scale = constant(printed.with_digits(ONE)) if printed else Fraction(1)
    value = constant(div(left, printed.with_digits(ONE)) if printed else left)
    if value is None or scale is None or is_infinite(value) or value.imag:
        return
    if bit_length(number := as_fraction(value)) > 1000:
        return
    if printed and (printed.is_decimal or goal.approximate):
        exact = (
            as_decimal(number, max_places=6) if is_exact(value) and not goal.approximate else None
        )
        digits = num(exact or with_places(number, places(printed.digits)))
    elif is_exact(value):
        digits = num(number)
    else:
        return
    new = printed.with_digits(digits) if printed else digits
    new = new.args[0].args[0] if new.op == "neg" and new.args[0].op == "neg" else new
    yield Repair(goal.right, new), new


def small_changes(term: Term, source: Term) -> Iterator[Candidate]:
    """The term with one sign changed, or one numeral retyped or taken from `source`."""
    numerals = sorted({part for part in subterms(source) if part.op == "num"})
    yield from _anywhere(term, _flipped)
    if term.op not in ("neg", "add", "rel"):
        yield Repair(term, neg(term)), neg(term)
    yield from _anywhere(term, lambda part: _renumbered(part, numerals))


def _anywhere(term: Term, changes: Callable[[Term], Iterator[Term]]) -> Iterator[Candidate]:
    for new in changes(term):
        yield Repair(term, new), new
    for place, part in enumerate(term.args):
        for repair, new in _anywhere(part, changes):
            # Nobody meant to write a first power.
            if (term.op, place, new) != ("pow", 1, ONE):
                yield repair, _with_argument(term, place, new)


def _with_argument(term: Term, place: int, new: Term) -> Term:
    return term._replace(args=(*term.args[:place], new, *term.args[place + 1 :]))


def _flipped(term: Term) -> Iterator[Term]:
    if term.op == "neg":
        yield term.args[0]
    if term.op == "add":
        for place, part in enumerate(term.args):
            yield _with_argument(term, place, part.args[0] if part.op == "neg" else neg(part))


def _renumbered(term: Term, numerals: list[Term]) -> Iterator[Term]:
    if term.op == "num":
        others = dict.fromkeys([*map(num, _retyped(term.name)), *numerals])
        yield from (each for each in others if each != term)


def _retyped(text: str) -> Iterator[str]:
    """The numeral with one digit a little larger or smaller, from its last digit to its first."""
    for place in reversed(range(len(text))):
        for step in (1, -1, 2, -2) if text[place].isdecimal() else ():
            digit = int(text[place]) + step
            if 0 <= digit <= 9 and (digit or place):
                yield f"{text[:place]}{digit}{text[place + 1 :]}"


def _right_factor(left: Term, goal: Equal) -> Iterator[Candidate]:
    """A bracketed factor, replaced by what the left side leaves when the rest is divided out."""
    right = goal.right
    for place, factor in enumerate(right.args if right.op == "mul" else ()):
        if factor.op != "add":
            continue
        wanted = div(left, lower(mul(*right.args[:place], *right.args[place + 1 :]), goal.context))
        new = _simplified(wanted, decimals=bool(decimals_in(goal.left) or decimals_in(right)))
        if new is not None and size(new) <= size(factor) + 4:
            yield Repair(factor, new), _with_argument(right, place, new)


def _simplified(term: Term, *, decimals: bool) -> Term | None:
    translator = Translator()

    def written(part: Expr) -> Term:
        coefficient, rest = part.as_coeff_Mul(rational=True)
        digits = as_decimal(Fraction(abs(coefficient.p), coefficient.q)) if decimals else None
        if digits is None or coefficient.q == 1:
            return from_sympy(part, translator)
        size = num(digits) if rest == 1 else mul(num(digits), from_sympy(rest, translator))
        return neg(size) if coefficient < 0 else size

    result = guarded(lambda: sympy.expand(sympy.cancel(sympy.expand(translator.convert(term)))))
    return None if result is None else add(*map(written, result.as_ordered_terms()))
