"""Values that no probability or variance can have."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.passage import EQUALITIES, Sentence, Statement
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Holds
from ptxcheck.model.source import Span
from ptxcheck.model.term import CHANCE_OPS, ONE, ZERO, Term, add, all_of, num, rel
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.probability.claims import is_put_to_the_reader
from ptxcheck.rules.registry import sentence_rule

NO_PROBABILITY = "a probability lies between 0 and 1"

_RULE = "out-of-range"
# Rounded probabilities may total a little over 1.
_MOST_IN_ALL = Fraction("1.02")


@sentence_rule(_RULE)
def out_of_range(sentence: Sentence) -> Iterator[Claim]:
    r"""A probability lies between 0 and 1, and a variance is not negative.

    Nor do the probabilities that one display gives for a variable's values total more than 1.

    Wrong:
        <p>So <m>\Pr(X \gt 2) = 1.35</m>.</p>

    Right:
        <p>So <m>\Pr(X \gt 2) = 0.35</m>.</p>
    """
    for statement, message, bound in _impossible(sentence):
        if _is_put_forward(sentence, statement):
            span, routes = statement.chain.sides[-1].span, (Route(Holds(bound)),)
            yield Claim(
                _RULE, span, message, routes, latex=statement.latex, slip=f"{statement.span}"
            )


def _impossible(sentence: Sentence) -> Iterator[tuple[Statement, str, Term]]:
    """Each statement whose value is out of range, with a message and the bound that it breaks."""
    listed: dict[tuple[Span, Term], dict[Term, Fraction]] = {}
    for statement in sentence.statements:
        name, value = statement.first, statement.last
        if name is None or name.op not in CHANCE_OPS or value is None:
            continue
        if (number := exact_value(value)) is None:
            continue
        # P(X) may be a profit.
        if name.op == "prob" and (number < 2 or name.args[0].op == "rel") and not 0 <= number <= 1:
            yield statement, NO_PROBABILITY, within_unit(value)
        elif name.op == "variance" and number < 0:
            yield statement, "a variance is never negative", rel(ZERO, "≤", value)
        elif (variable := _point_of(name)) is not None:
            chances = listed.setdefault((statement.math.span, variable), {})
            was_possible = sum(chances.values()) <= _MOST_IN_ALL
            chances[name] = number
            if was_possible and sum(chances.values()) > _MOST_IN_ALL:
                total = rel(add(*map(num, chances.values())), "≤", ONE)
                yield statement, "these probabilities total more than 1", total


def within_unit(value: Term) -> Term:
    return all_of(rel(ZERO, "≤", value), rel(value, "≤", ONE))


def _point_of(name: Term) -> Term | None:
    """The X of P(X = 2)."""
    match name:
        case Term("prob", (Term("rel", (variable, value), "="),)) if exact_value(value) is not None:
            return variable
    return None


def _is_put_forward(sentence: Sentence, statement: Statement) -> bool:
    """Weaker than asserted: no problem supposes an impossible value, but a proof may reach one."""
    is_equated = all(each.symbol in EQUALITIES for each in statement.chain.relations)
    is_scaled = any(has_cue(cue, statement.after) for cue in ("trailing-percent", "trailing-scale"))
    if not is_equated or is_scaled or sentence.text.endswith("?"):
        return False
    return not sentence.frame.setting.says("rejecting") and not is_put_to_the_reader(sentence.frame)
