"""The range that a problem gives one of its letters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.forms.likelihood import Parameter
from ptxcheck.model.term import INFINITY, Term, neg, num, rel
from ptxcheck.model.trees import exact_value, has_op, letters, subterms

_FLIPPED = {">": "<", "≥": "≤"}


def bounds_on(letter: Term, propositions: Iterable[Term]) -> tuple[Term, Term]:
    """The tightest ends that the propositions give the letter."""
    lows, highs = [neg(INFINITY)], [INFINITY]
    for part in (
        part for each in propositions for part in (each.args if each.op == "and" else (each,))
    ):
        if part.op != "rel":
            continue
        left, right = part.args[::-1] if part.name in _FLIPPED else part.args
        if part.name == "∈" and left == letter and right.op == "tuple" and len(right.args) == 2:
            lows.append(right.args[0])
            highs.append(right.args[1])
        elif _FLIPPED.get(part.name, part.name) in ("<", "≤"):
            lows.extend([left] if right == letter else [])
            highs.extend([right] if left == letter else [])
    return max(lows, key=lambda end: _rank(end, 1)), min(highs, key=lambda end: _rank(end, -1))


def _rank(end: Term, inwards: int) -> Fraction | float:
    """An end that is no plain number counts as the tightest."""
    value = exact_value(end)
    if value is not None:
        return value
    return inwards * (-1 if has_op(end, "infinity") else 1) * float("inf")


def parameter(letter: Term, story: Story, implied: Iterable[Term] = ()) -> Parameter:
    """The letter with the range that the story states, inside the one that the model implies."""
    bounds = [*implied, *_ranges(story, letter)]
    closed = (part for each in bounds for part in (each.args if each.op == "and" else (each,)))
    return Parameter(
        letter, *bounds_on(letter, (each for each in closed if letters(each) == {letter}))
    )


def _ranges(story: Story, letter: Term) -> Iterator[Term]:
    for sentence in story.sentences:
        is_about_slopes = sentence.says("about-slopes")
        for statement in () if is_about_slopes else sentence.statements:
            if statement.first and has_op(statement.first, "prime", "diff"):
                break
            yield from [statement.term] if statement.term else []
        for phrase in sentence.cued("parameter-range"):
            if phrase.term("name") == letter and (interval := phrase.term("range")):
                yield rel(letter, "∈", interval)
        for phrase in () if is_about_slopes else sentence.cued("function-range"):
            function, interval = phrase.statements()[0].first, phrase.term("range")
            if function and interval and function.op == "call" and function.args[1:] == (letter,):
                yield from [] if has_op(function, "prime") else [rel(letter, "∈", interval)]


def ceilings(letter: Term, likelihood: Term) -> list[Term]:
    """A factor such as `1 - 3θ` is a probability, so the letter stops where it reaches zero."""
    found = []
    for part in subterms(likelihood):
        match part:
            case Term("add", (Term("num", _, "1"), Term("neg", (share,)))):
                if slope := _multiple_of(letter, share):
                    found.append(rel(letter, "≤", num(1 / slope)))
    return found


def _multiple_of(letter: Term, term: Term) -> Fraction | None:
    match term:
        case Term("mul", (factor, rest)) if rest == letter:
            return exact_value(factor)
        case Term("div", (top, bottom)) if (slope := _multiple_of(letter, top)) and size_of(bottom):
            return slope / size_of(bottom)
    return Fraction(1) if term == letter else None
