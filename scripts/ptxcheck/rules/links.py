"""The ways in which one link of a chain can hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from ptxcheck.meaning.known import values_of
from ptxcheck.meaning.names import is_letter, is_name, is_statistic, parameters_of
from ptxcheck.meaning.passage import COMPARISONS, EQUALITIES, Frame, Role, Statement
from ptxcheck.meaning.stance.equations import is_substitution
from ptxcheck.meaning.stance.roles import announces_values
from ptxcheck.meaning.stance.shapes import is_collected
from ptxcheck.model.claim import Basis, Origin, Premise, Route, guess
from ptxcheck.model.formula import Relation, Side
from ptxcheck.model.goal import Context, Equal, Goal, Holds
from ptxcheck.model.term import LETTER_I, ZERO, Term, div, fn, mul, neg, num, power, rel, sub
from ptxcheck.model.trees import has_decimals, letters, substitute
from ptxcheck.prose.cue import find_cue, has_cue
from ptxcheck.rules.routes import distinct, ladder, varying_letters

# A step is compared with this many sides before it, and with the chain's first two.
_NEAREST_SIDES = 3
_ROUTES_OF_A_PREMISE = 2
# Outside English, the comma of `2{,}097` is a decimal point.
_ONE_COMMA = re.compile(r"\d+\{,\}\d{3}")
_SCALES = {
    word: power(num(10), num(exponent))
    for word, exponent in (("thousand", 3), ("million", 6), ("billion", 9), ("trillion", 12))
}


def earlier_sides(statement: Statement, place: int) -> list[Side]:
    """The sides that the step must equal, nearest first, as far back as the equalities run."""
    chain, roles = statement.chain, statement.roles
    start = place
    while start > 0 and roles[start - 1] != Role.CONDITION:
        if any(r.symbol not in EQUALITIES for r in chain.relations[start - 1 : start + 1]):
            break
        start -= 1
    if start == 0 < place and (roles[0] == Role.DEFINITION or statement.resumes_after_words):
        # The name that the chain defines has no value yet, or the side may be another chain's.
        start = 1
    sides = [side for side in chain.sides[start : place + 1] if side.term is not None][::-1]
    return sides[:_NEAREST_SIDES] + sides[_NEAREST_SIDES:][-2:]


def premise_routes(
    statement: Statement, place: int, right: Term, side: Side
) -> tuple[tuple[Route, ...], tuple[Premise, ...]]:
    """A link that cannot fail needs no excuse, but earns its mark if it plainly holds."""
    return _climb(statement, place, right, side, most=_ROUTES_OF_A_PREMISE)


def link_routes(
    frame: Frame, statement: Statement, place: int, right: Term, earlier: list[Side]
) -> tuple[tuple[Route, ...], tuple[Premise, ...]]:
    nearest, premises = _climb(statement, place, right, earlier[0])
    further = [_from_further_back(statement, place, right, side) for side in earlier[1:]]
    climbs = [nearest, *further]
    # A side that follows outright from an earlier one needs no excuse.
    routes = [climb[0] for climb in climbs] + [route for climb in climbs for route in climb[1:]]
    plain = nearest[0].goal
    if isinstance(plain, Equal) and not letters(right) - {LETTER_I}:
        routes += _numerical_excuses(frame, statement, place, nearest[0], plain)
    return distinct(routes), premises


def _numerical_excuses(
    frame: Frame, statement: Statement, place: int, route: Route, plain: Equal
) -> Iterator[Route]:
    """A result may lean on words, or on more digits than its operands show."""
    if place == len(statement.chain.relations) - 1:
        for worded in (
            *_with_trailing_word(statement, plain.right),
            *_rescaled(frame, plain.right),
        ):
            yield guess(replace(plain, right=worded), route.basis)
    if _ONE_COMMA.fullmatch(statement.chain.sides[place + 1].latex):
        with_point = num(statement.chain.sides[place + 1].latex.replace("{,}", "."))
        yield Route(replace(plain, right=with_point), route.basis, Origin.CUSTOMARY)
    if exact := _rounded_values(frame.setting):
        earlier = {n: value for n, (value, source) in exact.items() if source is not statement}
        if (unrounded := substitute(plain.left, earlier)) != plain.left:
            yield guess(replace(plain, left=unrounded), Basis.PREVIOUS)


@lru_cache(maxsize=4)
def _rounded_values(setting: Frame) -> dict[Term, tuple[Term, Statement]]:
    """Each numeral that the problem arrives at: the value that it may round, and where."""
    return {
        right.term: (left.term, statement)
        for statement in setting.statements
        for left, relation, right in statement.links
        if relation.symbol in EQUALITIES and left.term and left.term.args and not letters(left.term)
        if right.term and (has_decimals(right.term) or right.term.op == "degrees")
    }


def _climb(
    statement: Statement,
    place: int,
    right: Term,
    side: Side,
    stated_only: bool = False,
    most: int | None = None,
) -> tuple[tuple[Route, ...], tuple[Premise, ...]]:
    left = side.term or ZERO
    from_the_start = side is statement.chain.sides[0] and not statement.resumed
    return ladder(
        statement.scope,
        (left, right),
        partial(_goal, left, statement.chain.relations[place], right),
        basis=Basis.SETUP if from_the_start else Basis.PREVIOUS,
        values_convict=_values_are_settled(statement, place),
        varying=varying_letters(statement.scope, left, right),
        stated_only=stated_only,
        most=most,
    )


def _from_further_back(
    statement: Statement, place: int, right: Term, side: Side
) -> tuple[Route, ...]:
    """Across a change of variable, only such a side is in the right letters to convict."""
    stretch = slice(statement.chain.sides.index(side), place + 1)
    exact = all(relation.symbol == "=" for relation in statement.chain.relations[stretch])
    claimed = all(role == Role.CLAIM for role in statement.roles[stretch])
    # `12 + x = 2m = 2(x + 2)` counts one thing in two ways, and leaves an equation to solve.
    term = side.term or ZERO
    claimed = claimed and (is_name(term) or not (letters(term) and is_collected(term)))
    first, *others = _climb(statement, place, right, side, stated_only=True)[0]
    excuses = (route.guessed() for route in others)
    if statement.roles[place - 1] == Role.UNCLEAR:
        # Nothing has judged the side between, so agreeing with an earlier one must not hide it.
        return tuple(replace(route, origin=Origin.BORROWED) for route in (first, *others))
    return (first if exact and claimed else first.guessed(), *excuses)


def _goal(left: Term, relation: Relation, right: Term, context: Context) -> Goal:
    if relation.symbol in COMPARISONS or relation.symbol == "∣":
        return Holds(rel(left, relation.symbol, right), context)
    if relation.modulus is not None:
        return Equal(fn("mod", sub(left, right), relation.modulus), ZERO, context)
    return Equal(left, right, context, approximate=relation.symbol == "≈")


def _values_are_settled(statement: Statement, place: int) -> bool:
    """No letter that the link trades away has stood for several numbers in this problem."""
    left, right = (side.term for side in statement.chain.sides[place : place + 2])
    if left is None or right is None:
        return False
    if place == 0 and not letters(right) - {LETTER_I} and announces_values(statement, left):
        return True
    if place and right == ZERO and parameters_of(statement.first or ZERO, left):
        # `f'(x) = 2x - 4 = 0` is to be solved, whatever x was before.
        return False
    evaluates = (is_name(left) and not is_letter(left)) or is_statistic(left)
    is_lone = len(statement.chain.relations) == 1
    if is_lone and not evaluates and not is_substitution(left, right, statement.scope):
        return False
    values = (values_of(statement.scope, letter) for letter in letters(left) ^ letters(right))
    return all(len(had) <= 1 or all(map(letters, had)) for had in values)


def _with_trailing_word(statement: Statement, value: Term) -> Iterator[Term]:
    """The last side with the "percent", "million", "minutes" or "loss" that follows the formula."""
    if has_cue("trailing-percent", statement.after):
        yield Term("percent", (value,))
    if has_cue("trailing-degrees", statement.after):
        yield Term("degrees", (value,))
    if has_cue("trailing-sign", statement.after):
        yield neg(value)
    for found in find_cue("trailing-scale", statement.after):
        yield mul(value, _SCALES[found["scale"].lower()])
    for found in find_cue("trailing-unit", statement.after):
        yield mul(value, Term("unit", (), found["unit"].lower()))


def _rescaled(frame: Frame, value: Term) -> Iterator[Term]:
    """In a problem that counts in millions, a result may be given in millions or in full."""
    setting = frame.setting
    for found in find_cue("counting-in", setting.text) if setting.says("counting-in") else ():
        scale = _SCALES[found["scale"].lower()]
        yield from (mul(value, scale), div(value, scale))
