"""Deciding `Extremum`: a function is compared with itself wherever its slope may change sign."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.errors import TooLarge, Undefined
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import Number, as_fraction, is_exact, order, real
from ptxcheck.decide.outcomes import PROVED, TESTED, refuted
from ptxcheck.decide.points.domain import domain_of
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.solving.conditions import boundaries, plain, truth_at, value_at
from ptxcheck.decide.solving.overlap import rounded_numerals
from ptxcheck.decide.solving.parameters import (
    for_all_parameters,
    freed,
    require_formulas,
    show_place,
)
from ptxcheck.decide.solving.real_line import distance, distinct, inside, is_same
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.decide.symbolic.back import from_sympy
from ptxcheck.decide.symbolic.convert import Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.decide.symbolic.prove import keeps_its_sign
from ptxcheck.decide.terms import variables
from ptxcheck.decide.tolerance import Fit, carried_tolerance, fit
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.solving import Extremum
from ptxcheck.model.goal import Context, Outcome, Witness
from ptxcheck.model.term import ZERO, Term, all_of, mul, rel, sub
from ptxcheck.model.trees import ops_in

# How close to a point, as a share of the way to the next, a function is tried beside it.
_BESIDE = (Fraction(1, 10), Fraction(1, 1000), Fraction(1, 10**9))
_FAR = (10, 1000, 10**6)


@decider(Extremum)
def decide_extremum(goal: Extremum) -> Outcome:
    return under_readings(goal, _judge)


def _judge(written: Extremum) -> Outcome:
    context = freed(written.context, written.variable)
    function, domain = (
        lower(each, context) for each in (written.function, plain(written.domain or all_of()))
    )
    place, value = (each and lower(each, context) for each in (written.place, written.value))
    terms = [each for each in (function, domain, place, value) if each is not None]
    require_formulas(*terms)
    goal = replace(written, function=function, domain=domain, place=place, value=value)
    outcome = for_all_parameters(
        terms,
        goal.variable,
        context,
        lambda env: _Curve(goal, Finder(goal.variable, env)).judge(),
    )
    has_parameters = variables(terms) != [goal.variable]
    is_proved = outcome.holds and has_parameters and _turns_only_there(goal, context)
    return PROVED if is_proved else outcome


def _turns_only_there(goal: Extremum, context: Context) -> bool:
    """Whether algebra shows that the slope changes sign at the place alone. Samples show how."""
    if goal.place is None or goal.value is not None:
        return False
    way = sub(goal.place, goal.variable)
    approach = mul(way, derivative(goal.function, goal.variable))
    positive = [rel(each, ">", ZERO) for each in variables([approach]) if each != goal.variable]
    assumptions = (*context.assumptions, *positive, goal.domain or all_of())
    domain = domain_of([approach], replace(context, assumptions=assumptions))
    translator = Translator(positive=domain.positive)

    def relative() -> Term:
        """The powers and exponentials of a likelihood cancel in the slope of its logarithm."""
        logarithm = sympy.expand_log(sympy.log(translator.convert(goal.function)), force=True)
        return mul(way, from_sympy(logarithm.diff(translator.symbol(goal.variable)), translator))

    if keeps_its_sign(approach, domain, strict=False):
        return True
    ratio = guarded(relative)
    return ratio is not None and keeps_its_sign(ratio, domain, strict=False)


@dataclass(frozen=True)
class _Curve:
    goal: Extremum
    finder: Finder

    @property
    def env(self) -> Environment:
        return self.finder.env

    @cached_property
    def slope(self) -> Term:
        return derivative(self.goal.function, self.goal.variable)

    @cached_property
    def turns(self) -> list[Number]:
        """Between two of these the function only rises, only falls, or is outside its domain."""
        ends = boundaries(self.goal.domain or all_of(), self.finder)
        edges = self.finder.edges(self.goal.function)
        return distinct([*ends, *edges, *self.finder.breakpoints(self.slope)])

    def height(self, point: Number) -> Number | None:
        """None outside the domain."""
        goal = self.goal
        if not truth_at(goal.domain or all_of(), goal.variable, point, self.env):
            return None
        try:
            return value_at(goal.function, goal.variable, point, self.env)
        except TooLarge:
            return None

    def judge(self) -> Outcome:
        goal = self.goal
        if goal.place is None:
            return self._judge_value()
        shown = real(number(goal.place, self.env))
        rounded = (turn for turn in self.turns if self._is_given_by(turn, goal.place))
        place = min(rounded, key=lambda turn: distance(turn, shown), default=shown)
        height = self.height(place)
        if height is None:
            return self._refuted(f"{self._show(place)} is not in the domain")
        if (rival := self._rival(place, height)) is not None:
            return self._refuted(f"{self._tell(place)}, but {self._tell(rival)}")
        if goal.value is not None:
            heights = (each for each in (height, self.height(shown)) if each is not None)
            if not any(self._is_given_by(each, goal.value) for each in heights):
                return self._refuted(self._tell(place))
        return self._success(place)

    def _judge_value(self) -> Outcome:
        heights = ((turn, self.height(turn)) for turn in self.turns)
        peaks = [(at, h) for at, h in heights if h is not None and self._rival(at, h) is None]
        if not peaks:
            raise Undefined("no-extremum")
        for place, height in peaks:
            if self.goal.value is None or self._is_given_by(height, self.goal.value):
                return self._success(place)
        return self._refuted(self._tell(peaks[0][0]))

    def _is_given_by(self, actual: Number, shown: Term) -> bool:
        value = partial(number, env=self.env)
        tolerance = carried_tolerance(shown, rounded_numerals(shown, ZERO), value)
        is_printed = fit(actual, value(shown), tolerance) in (Fit.ROUNDED, Fit.TRUNCATED)
        return is_printed or is_same(actual, value(shown))

    def _rival(self, place: Number, height: Number) -> Number | None:
        """A point at which the function does better."""
        better = -1 if self.goal.least else 1
        points = self._beside(place) if self.goal.local else self._everywhere(place)
        heights = ((point, self.height(point)) for point in points)
        return next((at for at, h in heights if h is not None and order(h, height) == better), None)

    def _beside(self, place: Number) -> Iterator[Fraction]:
        gaps = (distance(turn, place) for turn in self.turns if not is_same(turn, place))
        clear = min([Fraction(1), *map(as_fraction, gaps)])
        for share in _BESIDE:
            yield from (as_fraction(place) + side * share * clear for side in (1, -1))

    def _everywhere(self, place: Number) -> Iterator[Number]:
        yield from self.turns
        yield from self._beside(place)
        yield from (inside(*stretch) for stretch in self._stretches())
        for turn in self.turns:
            yield from self._beside(turn) if self.height(turn) is None else ()
        farthest = max((abs(as_fraction(turn)) for turn in self.turns), default=Fraction(0))
        yield from (side * (farthest + far) for far in _FAR for side in (1, -1))

    def _stretches(self) -> Iterator[tuple[Number | None, Number | None]]:
        return zip([None, *self.turns], [*self.turns, None], strict=True)

    def _success(self, place: Number) -> Outcome:
        is_sure = self.finder.is_complete and is_exact(place) and "cases" not in ops_in(self.slope)
        return PROVED if is_sure and (self.goal.local or self._every_climb_ends()) else TESTED

    def _every_climb_ends(self) -> bool:
        """No stretch climbs towards an open end, where only a limit would tell how high."""
        for low, high in self._stretches():
            point = inside(low, high)
            slope = value_at(self.slope, self.goal.variable, point, self.env)
            if slope and self.height(point) is not None:
                top = high if (slope > 0) != self.goal.least else low
                if top is None or self.height(top) is None:
                    return False
        return True

    def _show(self, point: Number) -> str:
        return show_place(self.goal.variable, show_value(point, 6, decimals=True), self.env)

    def _tell(self, point: Number) -> str:
        return f"at {self._show(point)} it is {show_value(self.height(point), 6, decimals=True)}"

    def _refuted(self, sentence: str) -> Outcome:
        return refuted(Witness(sentence=sentence))
