"""The rule for every relation that no other rule knows better."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.commitment import Commitment, commitment, values_are_settled
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Link, Role, Sentence, Statement, links_latex
from ptxcheck.meaning.roles import COMPARISONS, EQUALITIES, is_known
from ptxcheck.model.claim import Basis, Claim, Premise, Route, Verdict
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Context, Equal, Goal, Holds
from ptxcheck.model.term import ZERO, Term, fn, mul, num, power, rel, sub
from ptxcheck.prose.cue import find_cue, has_cue
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import distinct, ladder, varying_letters

# Earlier sides of a chain that a step is compared with, besides its neighbour and the first two.
_EARLIER_SIDES = 2
_ROUTES_OF_A_PREMISE = 2
_SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12}


@sentence_rule("step")
def step(sentence: Sentence) -> Iterator[Claim]:
    r"""Each link of a chain holds, and so does each computation.

    A link passes if it follows from the side before it or from an earlier one, with the
    definitions in scope. A rounded value must be right to its last digit. A definition, or an
    equation to solve, is `given`.

    Wrong:
        <p><md>
          <mrow>(x + 3)^2 - 9 \amp = x^2 + 6x + 9 - 9</mrow>
          <mrow>\amp = x(x + 3)</mrow>
        </md></p>

    Right:
        <p><md>
          <mrow>(x + 3)^2 - 9 \amp = x^2 + 6x + 9 - 9</mrow>
          <mrow>\amp = x(x + 6)</mrow>
        </md></p>
    """
    for statement in sentence.statements:
        lone = statement.chain.sides[0]
        if not statement.chain.relations and lone.unread == "too-large":
            yield Claim("step", lone.span, "", otherwise=Verdict.UNCHECKED, reason=lone.unread)
        for place in range(len(statement.chain.relations)):
            yield _link_claim(sentence, statement, place)


def _link_claim(sentence: Sentence, statement: Statement, place: int) -> Claim:
    link, role = statement.links[place], statement.roles[place]
    claim = Claim("step", link.right.span, "", otherwise=Verdict.GIVEN, latex=links_latex([link]))
    if role == Role.CONDITION or (role == Role.DEFINITION and not _restates(statement, place)):
        read = (
            rel(link.left.term, link.relation.symbol, link.right.term)
            if link.left.term and link.right.term
            else None
        )
        return replace(claim, parts=((read, link.right.span),) if read else ())
    if _is_malformed(sentence, link):
        return replace(claim, otherwise=Verdict.UNCHECKED, reason="after-a-slip")
    earlier = _earlier_sides(statement, place)
    if link.right.term is None or not earlier:
        reason = link.right.unread or link.left.unread
        return replace(claim, otherwise=Verdict.UNCHECKED, reason=reason)
    routes, premises = _routes(statement, place, link.right.term, earlier)
    strength = commitment(sentence, statement, place)
    if strength.verdict == Verdict.GIVEN:
        # It cannot fail, so it needs no excuse.
        routes = routes[:_ROUTES_OF_A_PREMISE]
    return replace(
        claim,
        message=_message(link, earlier[0]),
        routes=routes,
        otherwise=strength.verdict,
        reason=strength.reason,
        if_undecided=Verdict.UNCHECKED
        if _is_a_claim(statement, place, strength)
        else Verdict.GIVEN,
        against=earlier[0].span,
        parts=((link.right.term, link.right.span), *link.right.parts),
        premises=(*statement.readings, *premises),
        slip=f"{statement.span}",
    )


def _is_malformed(sentence: Sentence, link: Link) -> bool:
    """A fault in it has been reported already."""
    stretch = link.left.span.through(link.right.span)
    return any(fault.certain and stretch.contains(fault.span) for fault in sentence.frame.faults)


def _restates(statement: Statement, place: int) -> bool:
    """A second formula for a function may be the first in another form."""
    name = statement.first
    read = statement.chain.sides[1].term is not None
    return place == 0 and read and name is not None and is_known(name, statement.scope)


def _is_a_claim(statement: Statement, place: int, strength: Commitment) -> bool:
    """A probability with nothing to derive it from is one of the problem's givens."""
    if statement.roles[place] != Role.CLAIM or strength.verdict == Verdict.GIVEN:
        return False
    name, relations = statement.first, statement.chain.relations
    worked_out = len(relations) > 1 or relations[0].symbol == "≈"
    return worked_out or name is None or not is_name(name) or is_known(name, statement.scope)


def _earlier_sides(statement: Statement, place: int) -> list[Side]:
    """The sides that the step must equal, nearest first, as far back as the equalities run."""
    chain = statement.chain
    start = place
    if chain.relations[place].symbol in EQUALITIES:
        while start > 0 and statement.roles[start - 1] != Role.CONDITION:
            if chain.relations[start - 1].symbol not in EQUALITIES:
                break
            start -= 1
    sides = [side for side in chain.sides[start : place + 1] if side.term is not None][::-1]
    if place > 0 and statement.roles[0] == Role.DEFINITION and start == 0:
        # The name that the chain defines has no value yet.
        sides = [side for side in sides if side is not chain.sides[0]]
    return sides if len(sides) <= _EARLIER_SIDES + 3 else sides[: _EARLIER_SIDES + 1] + sides[-2:]


def _routes(
    statement: Statement, place: int, right: Term, earlier: list[Side]
) -> tuple[tuple[Route, ...], list[Premise]]:
    link = statement.links[place]
    approximate = any(r.symbol == "≈" for r in statement.chain.relations[: place + 1])
    settled = values_are_settled(statement, place)
    climbs: list[tuple[Route, ...]] = []
    premises: list[Premise] = []
    for side in earlier:
        left = side.term or ZERO
        nearest = side is earlier[0]
        routes, used = ladder(
            statement.scope,
            (left, right),
            lambda context, left=left: _goal(left, link, right, context, approximate),  # type: ignore[misc]
            basis=Basis.SETUP
            if side is statement.chain.sides[0] and not statement.resumed
            else Basis.PREVIOUS,
            values_convict=settled,
            varying=varying_letters(statement.scope, left, right),
        )
        if not nearest:
            # Across a change of variable, only an earlier side is in the right letters to convict.
            exact = not approximate and _all_claimed(statement, side, place)
            routes = tuple(replace(r, convicts=exact and r is routes[0]) for r in routes[:3])
        climbs.append(routes)
        premises.extend(used if nearest else ())
    # A side that follows outright from an earlier one needs no excuse.
    ordered = [routes[0] for routes in climbs] + [r for routes in climbs for r in routes[1:]]
    if link.right is statement.chain.sides[-1] and (
        worded := _with_trailing_word(statement, right)
    ):
        first = ordered[0]
        if isinstance(first.goal, Equal):
            ordered.append(replace(first, goal=replace(first.goal, right=worded), convicts=False))
    return distinct(ordered), premises


def _all_claimed(statement: Statement, since: Side, place: int) -> bool:
    start = statement.chain.sides.index(since)
    return all(role == Role.CLAIM for role in statement.roles[start : place + 1])


def _goal(left: Term, link: Link, right: Term, context: Context, approximate: bool) -> Goal:
    relation = link.relation
    if relation.symbol in COMPARISONS or relation.symbol == "∣":
        return Holds(rel(left, relation.symbol, right), context)
    if relation.modulus is not None:
        return Equal(fn("mod", sub(left, right), relation.modulus), ZERO, context)
    return Equal(left, right, context, approximate=approximate and relation.symbol == "≈")


def _with_trailing_word(statement: Statement, value: Term) -> Term | None:
    """The last side with the "percent", "degrees" or "million" that follows the formula."""
    if has_cue("trailing-percent", statement.after):
        return Term("percent", (value,))
    if has_cue("trailing-degrees", statement.after):
        return Term("degrees", (value,))
    for found in find_cue("trailing-scale", statement.after):
        return mul(value, power(num(10), num(_SCALES[found["scale"].lower()])))
    return None


def _message(link: Link, compared: Side) -> str:
    symbol = link.relation.symbol
    if symbol in COMPARISONS:
        return "this comparison is false"
    if symbol == "∣":
        return "the first number does not divide the second"
    if link.relation.modulus is not None:
        return "the two sides are not congruent"
    if symbol == "≈":
        return "this is not the rounded value"
    if compared.row != link.right.row:
        return "this line does not equal the one above"
    return "the two sides are not equal"
