"""A candidate being checked, in rows whose relations carry a query, a tick or a denial."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import COMPARISONS, EQUALITIES, Sentence, Statement
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal, Every, Goal, Holds
from ptxcheck.model.term import ZERO, Term, mul, rel, sub
from ptxcheck.model.trees import differences, letters, subterms
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.likeness import with_values_of

_MARKS = ("query", "tick", "denial")
# Rows over the one above that a side may agree with instead.
_EARLIER_ROWS = 3


@sentence_rule("check")
def check(sentence: Sentence) -> Iterator[Claim]:
    r"""In the check of a candidate, each side equals the side above it.

    The relation itself may be false, since that is what the check is to find out. One that is
    denied must really fail.

    Wrong:
        <p><md>
          <mrow>6(3) - 7 \amp \stackrel{?}{=} 3^2</mrow>
          <mrow>12 \amp \stackrel{?}{=} 9</mrow>
        </md></p>

    Right:
        <p><md>
          <mrow>6(3) - 7 \amp \stackrel{?}{=} 3^2</mrow>
          <mrow>11 \amp \stackrel{?}{=} 9</mrow>
        </md></p>
    """
    columns: dict[tuple[int, int], list[Statement]] = {}
    for statement in sentence.statements:
        if statement.chain.aside or not statement.chain.relations:
            continue
        above = columns.setdefault((id(statement.math), statement.chain.column), [])
        if above and _continues(above[-1], statement):
            yield from _side_claims(sentence, statement, above[::-1])
        else:
            above.clear()
        yield from _denials(statement)
        above.append(statement)


def _marks(statement: Statement) -> set[str]:
    return {each.mark for each in statement.chain.relations if each.mark in _MARKS}


def _continues(above: Statement, statement: Statement) -> bool:
    same_shape = len(above.chain.sides) == len(statement.chain.sides)
    is_lower = above.chain.sides[0].row < statement.chain.sides[0].row
    is_open = not _marks(above) or "query" in _marks(above)
    return same_shape and is_lower and is_open and bool(_marks(statement))


def _side_claims(
    sentence: Sentence, statement: Statement, above: list[Statement]
) -> Iterator[Claim]:
    for place, side in enumerate(statement.chain.sides):
        over = above[0].chain.sides[place]
        if side.term is None or over.term is None or (place == 0 and side.term == over.term):
            continue
        filled = with_values_of(over.term, side.term)
        source = filled or over.term
        if letters(source) != letters(side.term) or (letters(source) and not _marks(above[0])):
            continue
        earlier = (row.chain.sides[place].term for row in above[1 : 1 + _EARLIER_ROWS])
        meant = (with_values_of(each, over.term) or each for each in earlier if each)
        excuses = [Equal(each, side.term) for each in meant if not letters(each)]
        routes = [
            Route(Equal(source, side.term), Basis.PREVIOUS),
            *(guess(goal, Basis.PREVIOUS) for goal in (*excuses, *_alike(above[0], statement))),
        ]
        if filled and not _puts_in_a_candidate(sentence, statement, over.term, side.term):
            routes = [route.in_part() for route in routes]
        yield replace(
            _claim(statement, side, "this side does not equal the one above it", distinct(routes)),
            latex=f"{over.latex} = {side.latex}",
            against=over.span,
            parts=((side.term, side.span), *side.parts),
        )


def _puts_in_a_candidate(sentence: Sentence, row: Statement, old: Term, new: Term) -> bool:
    """Each value put for a letter is named outside the check, or at least is put in twice."""
    ends = [s.last or ZERO for s in sentence.frame.setting.statements if s.math is not row.math]
    offered = {*ends, *(entry for end in ends if end.op in ("tuple", "set") for entry in end.args)}
    values = (value for letter, value in differences(old, new) if is_letter(letter))
    return all(each in offered or subterms(row.term or new).count(each) > 1 for each in values)


def _alike(above: Statement, statement: Statement) -> Iterator[Goal]:
    """Both sides were changed, by swapping them or by adding or multiplying alike."""
    old, new = above.term, statement.term
    if not (old and new and old.op == new.op == "rel"):
        return
    (a, b), (c, d) = old.args, new.args
    if a != c and b != d:
        yield Equal(Term("tuple", (b, a), "()"), Term("tuple", (c, d), "()"))
        yield Equal(sub(a, b), sub(c, d))
        yield Every((Holds(rel(mul(a, b), "≠", ZERO)), Equal(mul(a, d), mul(b, c))))


def _denials(statement: Statement) -> Iterator[Claim]:
    # In a compound inequality, one denial may stand for the whole.
    for left, relation, right in statement.links if len(statement.links) == 1 else ():
        is_comparison = relation.symbol in (*EQUALITIES[:1], *COMPARISONS[:-1])
        if relation.mark == "denial" and is_comparison and left.term and right.term:
            denied = rel(left.term, relation.symbol, right.term)
            if not letters(denied):
                route = Route(Holds(Term("not", (denied,))))
                yield _claim(statement, right, "this is denied, but it is true", (route,))


def _claim(statement: Statement, side: Side, message: str, routes: tuple[Route, ...]) -> Claim:
    return Claim(
        "check",
        side.span,
        message,
        routes,
        latex=statement.latex,
        slip=f"{statement.span}",
    )
