"""Entries of statistical tables that are quoted by their subscripts, such as `t_{0.025, 9}`."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.levels import critical_value
from ptxcheck.meaning.statistics.quotes import quote_of, size_of
from ptxcheck.meaning.statistics.topics import is_about_inference
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.inference import Agrees, Precision, quantile
from ptxcheck.model.term import ONE, Term, num, sub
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
    for statement in sentence.statements if is_about_inference(sentence.frame) else ():
        values = list(_quantiles(statement.first)) if statement.first else []
        quote = quote_of(statement) if values else None
        if quote:
            goal = Agrees(tuple(values), quote.term, Precision.ROUNDED)
            message = "the tables give another value"
            yield Claim("quantile", quote.span, message, (Route(goal),), slip=quote.slip)


def _quantiles(name: Term) -> Iterator[Term]:
    letter, subscripts = _letter_and_subscripts(name)
    numbers = list(map(size_of, subscripts))
    chances = [num(each) for each in numbers if 0 < each < 1]
    freedoms = [num(each) for each in numbers if each >= 1 and each.denominator == 1]
    if len(chances) != 1 or len(numbers) != 1 + len(freedoms):
        return
    for chance in (sub(ONE, chances[0]), chances[0]):
        if letter in ("z", "Z") and not freedoms:
            yield critical_value(chance)
        elif letter in _LAWS and len(freedoms) == 1:
            yield quantile(_LAWS[letter], chance, freedoms[0])


def _letter_and_subscripts(name: Term) -> tuple[str, tuple[Term, ...]]:
    """The 9 of `t_{0.025}(9)` counts as a subscript."""
    match name:
        case Term("call", (function, freedom)):
            letter, subscripts = _letter_and_subscripts(function)
            return letter, (*subscripts, freedom)
        case Term("pow", (Term("index", (Term("sym", _, "χ"), *_)) as base, _)):
            return _letter_and_subscripts(base)
        case Term("index", (base, *lowered)):
            return base.name, tuple(lowered)
    return "", ()
