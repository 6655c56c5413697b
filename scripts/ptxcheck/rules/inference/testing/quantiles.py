"""Entries of statistical tables that are quoted by their subscripts, such as `t_{0.025, 9}`."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.quotes import quote_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.inference import Agrees, Precision, by_hand, quantile
from ptxcheck.model.term import ONE, TWO, Term, fn, neg, num, sub
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("quantile")
def tabulated_quantile(sentence: Sentence) -> Iterator[Claim]:
    r"""A quantile of z, t or χ² with numbers for subscripts has the value in the tables.

    The subscripts may come in either order, and may name either tail.

    Wrong:
        <p>The critical value for this confidence level is <m>t_{0.025, 9} = 2.228</m>.</p>

    Right:
        <p>The critical value for this confidence level is <m>t_{0.025, 9} = 2.262</m>.</p>
    """
    for statement in sentence.statements:
        values = list(_quantiles(statement.first)) if statement.first else []
        quote = quote_of(statement) if values else None
        if quote and is_about_inference(sentence.frame):
            goal = Agrees(tuple(values), quote.term, Precision.ROUNDED)
            yield Claim(
                "quantile",
                quote.span,
                "the tables give another value",
                (Route(goal),),
                slip=quote.slip,
            )


def _quantiles(name: Term) -> Iterator[Term]:
    match name:
        case Term("call", (function, freedom)):
            name = function.args[0] if function.op == "pow" else function
            name = name._replace(args=(*name.args, freedom))
        case Term("pow", (base, exponent)) if (
            exponent == TWO and base.args[:1] and base.args[0].name == "χ"
        ):
            name = base
    numbers = [exact_value(each) for each in name.args[1:]] if name.op == "index" else []
    chances = [num(each) for each in numbers if each and 0 < each < 1]
    freedoms = [num(each) for each in numbers if each and each >= 1 and each.denominator == 1]
    letter = name.args[0].name if numbers else ""
    if (
        len(chances) != 1
        or len(numbers) != 1 + len(freedoms)
        or len(freedoms) != (letter in ("t", "χ"))
    ):
        return
    for chance in (sub(ONE, chances[0]), chances[0]):
        if letter in ("z", "Z"):
            yield from (by_hand(fn("inverse_Phi", chance)), neg(by_hand(fn("inverse_Phi", chance))))
        elif freedoms:
            yield quantile("t" if letter == "t" else "chi", chance, freedoms[0])
