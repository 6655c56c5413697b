"""Entries of statistical tables that are quoted by their subscripts, such as `t_{0.025, 9}`."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.problem import is_statistical
from ptxcheck.meaning.statistics.quotes import quote_of, size_of
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.inference import Agrees, Precision, critical_value, quantile
from ptxcheck.model.term import Term, num
from ptxcheck.rules.registry import sentence_rule

_LAWS = {"t": "t", "χ": "chi"}


@sentence_rule("quantile")
def tabulated_quantile(sentence: Sentence) -> Iterator[Claim]:
    r"""A quantile of z, t or χ² with numbers for subscripts has the value in the tables.

    The subscripts may come in either order, and may name either tail.

    Wrong:
        <p>The critical value for this confidence level is <m>t_{0.025, 9} = 2.228</m>.</p>

    Right:
        <p>The critical value for this confidence level is <m>t_{0.025, 9} = 2.262</m>.</p>
    """
    for statement in sentence.statements if is_statistical(sentence.frame) else ():
        values = list(_quantiles(statement.first)) if statement.first else []
        quote = quote_of(statement) if values else None
        if quote:
            goal = Agrees(tuple(values), quote.term, Precision.ROUNDED)
            message = "the tables give another value"
            yield Claim("quantile", quote.span, message, (Route(goal),), slip=quote.slip)


def _quantiles(name: Term) -> Iterator[Term]:
    """The 9 of `t_{0.025}(9)` counts as a subscript."""
    name, *arguments = name.args if name.op == "call" else (name,)
    name = name.args[0] if name.op == "pow" else name
    letter, *subscripts = name.args if name.op == "index" else (name,)
    chance, *freedoms = sorted(map(size_of, (*subscripts, *arguments))) or [Fraction(0)]
    for each in (1 - chance, chance) if 0 < chance < 1 else ():
        if letter.name in ("z", "Z") and not freedoms:
            yield critical_value(num(each))
        elif letter.name in _LAWS and len(freedoms) == 1 and freedoms[0].denominator == 1:
            yield quantile(_LAWS[letter.name], num(each), num(freedoms[0]))
