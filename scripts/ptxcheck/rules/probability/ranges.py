"""Values that no probability or variance can have."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Holds
from ptxcheck.model.source import Span
from ptxcheck.model.term import CHANCE_OPS, ONE, ZERO, Term, add, all_of, num, rel
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.probability.claims import is_put_to_the_reader
from ptxcheck.rules.registry import sentence_rule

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
    listed: dict[tuple[Span, Term], dict[Term, Fraction]] = {}
    for statement in sentence.statements:
        name, value = statement.first, statement.last
        number = exact_value(value) if value else None
        if name is None or value is None or number is None or not _is_asserted(sentence, statement):
            continue
        # P(X) may be a profit.
        if name.op == "prob" and (number < 2 or name.args[0].op == "rel") and not 0 <= number <= 1:
            bounds = all_of(rel(ZERO, "≤", value), rel(value, "≤", ONE))
            yield _claim(statement, "a probability lies between 0 and 1", bounds)
        elif name.op == "variance" and number < 0:
            yield _claim(statement, "a variance is never negative", rel(ZERO, "≤", value))
        elif (variable := _point_of(name)) is not None:
            chances = listed.setdefault((statement.math.span, variable), {})
            was_possible = sum(chances.values()) <= _MOST_IN_ALL
            chances[name] = number
            if was_possible and sum(chances.values()) > _MOST_IN_ALL:
                total = rel(add(*map(num, chances.values())), "≤", ONE)
                yield _claim(statement, "these probabilities total more than 1", total)


def _point_of(name: Term) -> Term | None:
    """The X of P(X = 2)."""
    match name:
        case Term("prob", (Term("rel", (variable, value), "="),)) if exact_value(value) is not None:
            return variable
    return None


def _is_asserted(sentence: Sentence, statement: Statement) -> bool:
    """No problem supposes an impossible value, but a proof by contradiction arrives at one."""
    if statement.first is None or statement.first.op not in CHANCE_OPS:
        return False
    is_equated = all(each.symbol in "=≈" for each in statement.chain.relations)
    is_rejected = sentence.frame.setting.says("rejecting")
    is_open = is_rejected or sentence.text.endswith("?") or is_put_to_the_reader(sentence.frame)
    return is_equated and not is_open and not has_cue("trailing-percent", statement.after)


def _claim(statement: Statement, message: str, bound: Term) -> Claim:
    span, routes = statement.chain.sides[-1].span, (Route(Holds(bound)),)
    return Claim(_RULE, span, message, routes, latex=statement.latex, slip=f"{statement.span}")
