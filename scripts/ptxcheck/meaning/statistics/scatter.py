"""Paired data, and the straight lines that a text puts through them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import mean

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Statement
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
    def sums(self) -> tuple[Fraction, Fraction, Fraction]:
        """Of the squares and products of the deviations: xx, xy and yy."""
        across, up = (
            [each - centre for each in axis]
            for axis in (self.xs, self.ys)
            for centre in [mean(axis)]
        )
        pairs = ((across, across), (across, up), (up, up))
        xx, xy, yy = (sum(map(Fraction.__mul__, *pair), Fraction(0)) for pair in pairs)
        return xx, xy, yy

    @property
    def slope(self) -> Fraction:
        return self.sums[1] / self.sums[0]

    @property
    def intercept(self) -> Fraction:
        return mean(self.ys) - self.slope * mean(self.xs)

    def misfit(self, slope: Fraction, intercept: Fraction) -> Fraction:
        errors = (y - slope * x - intercept for x, y in zip(self.xs, self.ys, strict=True))
        return sum((each * each for each in errors), Fraction(0))


@dataclass(frozen=True, slots=True)
class Line:
    slope: Term
    intercept: Term
    # The letter on the left, in lower case.
    response: str
    is_hatted: bool
    statement: Statement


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


def points_in(story: Story, response: str = "y") -> Iterator[Points]:
    """The likeliest first. Unless the headings say which is which, either may be the response."""
    found = []
    for table in reversed(story.tables):
        for across, up in filter(None, map(axes_in, layouts(table))):
            names = [each.letter.name.lower() if each.letter else "" for each in (across, up)]
            if across.is_whole and up.is_whole and len(across.cells) == len(up.cells):
                found += [] if names[0] == response else [Points(across.values, up.values)]
                found += [] if names[1] == response else [Points(up.values, across.values)]
    for sentence in reversed(story.sentences):
        tuples = [
            each.term.args for each in sentence.statements if each.term and each.term.op == "tuple"
        ]
        pairs = [[exact_value(part) for part in each] for each in tuples]
        if len(pairs) > 2 and all(len(each) == 2 and None not in each for each in pairs):
            found.append(
                Points(*([pair[axis] or Fraction(0) for pair in pairs] for axis in (0, 1)))
            )
    return (each for each in found if len(each.xs) > 2 and each.sums[0] and each.sums[2])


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
