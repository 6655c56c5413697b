"""Paired data, and the straight lines that a text puts through them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import mean

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Statement, Table
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import ONE, Term, neg
from ptxcheck.model.trees import exact_value


@dataclass(frozen=True)
class Points:
    xs: Sequence[Fraction]
    ys: Sequence[Fraction]

    @cached_property
    def xx(self) -> Fraction:
        return _scatter(self.xs, self.xs)

    @cached_property
    def xy(self) -> Fraction:
        return _scatter(self.xs, self.ys)

    @cached_property
    def yy(self) -> Fraction:
        return _scatter(self.ys, self.ys)

    @property
    def slope(self) -> Fraction:
        return self.xy / self.xx

    @property
    def intercept(self) -> Fraction:
        return mean(self.ys) - self.slope * mean(self.xs)

    def misfit(self, slope: Fraction, intercept: Fraction) -> Fraction:
        errors = (y - slope * x - intercept for x, y in zip(self.xs, self.ys, strict=True))
        return sum((each * each for each in errors), Fraction(0))


def _scatter(first: Sequence[Fraction], second: Sequence[Fraction]) -> Fraction:
    """The sum of the products of their deviations from their means."""
    products = sum(a * b for a, b in zip(first, second, strict=True))
    return products - len(first) * mean(first) * mean(second)


@dataclass(frozen=True, slots=True)
class Line:
    slope: Term
    intercept: Term
    # The letter on the left, in lower case.
    response: str
    is_hatted: bool
    statement: Statement

    @property
    def values(self) -> tuple[Fraction, Fraction]:
        """Its slope and its intercept."""
        return exact_value(self.slope) or Fraction(0), exact_value(self.intercept) or Fraction(0)


def axes_in(layout: Sequence[Series]) -> tuple[Series, Series] | None:
    """The columns x and y, or else the only two that hold plain data."""
    plain = [
        each
        for each in layout
        if (each.letter or not each.name) and not each.says("derived-series")
    ]
    named = {each.letter.name.lower(): each for each in plain[::-1] if each.letter}
    if "x" in named and "y" in named:
        return named["x"], named["y"]
    plain = plain[1:] if len(plain) == 3 and plain[0].is_numbering else plain
    return (plain[0], plain[1]) if len(plain) == 2 else None


def points_in(story: Story, response: str = "y") -> list[Points]:
    """The newest table's first, and then those listed as pairs."""
    tabulated = (each for table in reversed(story.tables) for each in _tabulated(table, response))
    listed = (_listed(each, response) for each in reversed(story.sentences))
    found = (*tabulated, *filter(None, listed))
    return [each for each in found if len(each.xs) > 2 and each.xx and each.yy]


def _tabulated(table: Table, response: str) -> Iterator[Points]:
    """Unless the headings say which is which, either series may be the response."""
    for axes in filter(None, map(axes_in, layouts(table))):
        if all(each.is_whole for each in axes) and len(axes[0].cells) == len(axes[1].cells):
            for across, up in (axes, axes[::-1]):
                if not (across.letter and across.letter.name.lower() == response):
                    yield Points(across.values, up.values)


def _listed(sentence: Sentence, response: str) -> Points | None:
    tuples = [each.term for each in sentence.statements if each.term and each.term.op == "tuple"]
    values = [
        value for each in tuples for value in map(exact_value, each.args) if value is not None
    ]
    if not tuples or len(values) != 2 * len(tuples) or any(len(each.args) != 2 for each in tuples):
        return None
    xs, ys = values[::2], values[1::2]
    return Points(ys, xs) if response == "x" else Points(xs, ys)


def line_in(statement: Statement) -> Line | None:
    """`y = 1.5x - 2`, in either order."""
    name, body = statement.first and likeliest(statement.first), statement.last
    if name is None or body is None or body.op != "add" or len(body.args) != 2:
        return None
    name = name.args[0] if name.op in ("call", "index") else name
    constants = [each for each in body.args if exact_value(each) is not None]
    slopes = [found for each in body.args if (found := _coefficient(each))]
    if statement.chain.relations and is_letter(name) and len(constants) == len(slopes) == 1:
        accent, letter = undress(name.name)
        return Line(slopes[0], constants[0], letter.lower(), accent == "hat", statement)
    return None


def _coefficient(term: Term) -> Term | None:
    match term:
        case Term("neg", (operand,)) if inner := _coefficient(operand):
            return neg(inner)
        case Term("mul", (number, letter)) if is_letter(letter) and exact_value(number) is not None:
            return number
    return ONE if is_letter(term) else None


def lines_in(story: Story) -> list[Line]:
    return [line for each in story.statements if (line := line_in(each))]
