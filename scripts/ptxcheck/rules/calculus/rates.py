"""An equation that is differentiated on both sides, as for related rates."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Sentence, Statement, Voice
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.customary_letters import X
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Context
from ptxcheck.model.term import ONE, Term, add, div, mul, neg, rel, sub, sym
from ptxcheck.model.trees import has_op, letters, map_args, subterms
from ptxcheck.rules.calculus.formulas import first_sides
from ptxcheck.rules.calculus.terms import derivative_in
from ptxcheck.rules.registry import sentence_rule

# How many of the equations before it may be the one that was differentiated.
_SOURCES = 3


@sentence_rule("differentiated")
def differentiated(sentence: Sentence) -> Iterator[Claim]:
    r"""What comes of differentiating both sides follows from the equation before.

    Wrong:
        <p>The sides obey <m>x^2 + 9 = z^2</m>. Differentiating with respect to <m>t</m> gives
        <m>2x \frac{dx}{dt} = z \frac{dz}{dt}</m>.</p>

    Right:
        <p>The sides obey <m>x^2 + 9 = z^2</m>. Differentiating with respect to <m>t</m> gives
        <m>x \frac{dx}{dt} = z \frac{dz}{dt}</m>.</p>
    """
    if sentence.voice != Voice.AUTHOR or not sentence.says("differentiating"):
        return
    for statement in sentence.statements:
        sides = first_sides(statement)
        if sides is None or not (rates := _rates(add(*sides))):
            continue
        found = letters(add(*sides))
        routes = [
            Route(goal)
            for source in _sources(sentence, statement)
            if (goal := _goal(sides, rates, source, found))
        ]
        if routes:
            yield Claim(
                "differentiated",
                statement.chain.sides[1].span,
                "this is not the derivative of the equation before",
                tuple(routes),
                doubts=doubt(Cause.PREMISE),
                latex=statement.latex,
                slip=f"{statement.span}",
            )
        return


def _rates(term: Term) -> dict[Term, Term] | None:
    """The letter of each first derivative, if the term has no other derivative and no call."""
    rates = {part: part.args[0] for part in subterms(term) if part.op in ("diff", "prime")}
    plain = all(rate.args[0].op == "sym" and rate.args[-1] == ONE for rate in rates)
    partial_ones = any(rate.name for rate in rates)
    return rates if plain and not partial_ones and not has_op(term, "call") else None


def _sources(sentence: Sentence, statement: Statement) -> list[Term]:
    """The latest equations with no derivative in them, the nearest first."""
    part = sentence.frame.within({"li", "task"}) or sentence.frame.setting
    statements = [*(part.counterpart.statements if part.counterpart else ()), *part.statements]
    earlier = statements[: statements.index(statement)]
    found = [rel(s.first, "=", s.last) for s in earlier if first_sides(s) and s.first and s.last]
    plain = (each for each in found if not has_op(each, "diff", "prime", "call", "int"))
    return [each for each in plain if len(letters(each)) > 1][: -_SOURCES - 1 : -1]


def _goal(
    sides: tuple[Term, Term], rates: dict[Term, Term], source: Term, found: frozenset[Term]
) -> Satisfies | None:
    """The first rate is put in terms of the others, by differentiating the source."""
    variables = {rate.args[1] for rate in rates if rate.op == "diff"}
    variables = variables or {X, sym("t")}.intersection(letters(source)).difference(rates.values())
    if len(variables) != 1 or letters(source) | variables != found | variables:
        return None
    (variable,), (first, *others) = variables, dict.fromkeys(rates.values())
    gap, unknown = sub(*source.args), {each: sym(f"{each.name}′") for each in others}
    known = (mul(derivative_in(gap, each), rate) for each, rate in unknown.items())
    unknown[first] = neg(div(add(derivative_in(gap, variable), *known), derivative_in(gap, first)))

    def spelt_out(term: Term) -> Term:
        return unknown[rates[term]] if term in rates else map_args(term, spelt_out)

    left, right = map(spelt_out, sides)
    # A letter that is in a rate only may have been given its value.
    as_numbers = letters(add(*(_without(side, rates) for side in sides)))
    return Satisfies(left, right, Context(assumptions=(source,))) if as_numbers else None


def _without(term: Term, rates: dict[Term, Term]) -> Term:
    return ONE if term in rates else map_args(term, lambda part: _without(part, rates))
