"""The χ² test of a table of counts: for goodness of fit, or for independence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from ptxcheck.meaning.passage import Table
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.term import ONE, ZERO, Term, add, num, sub, sym
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue

_MOST_CLASSES = 60
_MOST_FITTED = 2


@dataclass(frozen=True, slots=True)
class Tally:
    observed: tuple[Fraction, ...]
    # Each list of expected counts that may be meant. There may be none.
    expected: tuple[tuple[Fraction, ...], ...]
    freedoms: tuple[int, ...]
    is_two_by_two: bool = False

    @property
    def statistics(self) -> Iterator[Term]:
        for expected in filter(all, self.expected):
            pairs = list(zip(self.observed, expected, strict=True))
            yield num(sum((o - e) ** 2 / e for o, e in pairs) or 0)
            for places in (1, 2):
                rounded = [(o, round(e, places) or e) for o, e in pairs]
                yield num(sum((o - e) ** 2 / e for o, e in rounded) or 0)
            for places, cells in ((n, each) for n in (2, 3) for each in (pairs, rounded)):
                yield num(sum(round((o - e) ** 2 / e, places) for o, e in cells) or 0)
            if self.is_two_by_two:
                # With Yates's correction.
                yield num(sum((abs(o - e) - Fraction(1, 2)) ** 2 / e for o, e in pairs) or 0)


def is_chi_squared(story: Story) -> bool:
    sides = (side.term for statement in story.statements for side in statement.chain.sides)
    has_letter = any(
        sym("χ") in (each, *each.args[:1]) for term in sides if term for each in letters(term)
    )
    return has_letter or story.says("chi-squared")


def tallies(story: Story) -> list[Tally]:
    if story.says("merging"):
        return []
    found = (_tally(table, story) for table in reversed(story.tables))
    return [each for each in found if each and len(each.observed) <= _MOST_CLASSES]


def freedoms_in_words(story: Story) -> Iterator[Term]:
    """With no table, the text may count the classes and the estimated parameters itself."""
    classes = {each.term("count") for each in story.cued("classes")}
    fitted = {
        each.term("count") or each.term("other") for each in story.cued("estimated-parameters")
    }
    is_open = (
        story.says("association")
        or story.says("merging")
        or (not fitted and story.says("fitted-parameters"))
    )
    for count, lost in product(filter(None, classes), filter(None, fitted or {ZERO})):
        if len(classes) == 1 and len(fitted) < 2 and not is_open and count.op == lost.op == "num":
            yield sub(count, add(ONE, lost))


def _tally(table: Table, story: Story) -> Tally | None:
    for layout in layouts(table):
        if observed := observed_in(layout):
            return _goodness_of_fit(observed, layout, story)
    for layout in layouts(table) if story.says("association") else ():
        grid = [each.values for each in layout if not each.says("row-of-totals")]
        if (
            len(grid) > 1
            and all(each.are_counts for each in layout)
            and len(set(map(len, grid))) == 1
        ):
            return _independence(grid)
    for layout in layouts(table):
        # The classes may be numbered too.
        is_labelled = (
            len(layout) == 2
            and layout[0].heading is table.rows[0][0]
            and not story.says("association")
        )
        if (len(layout) == 1 or is_labelled) and layout[-1].are_counts:
            return _goodness_of_fit(layout[-1], layout, story)
    return None


def observed_in(layout: Sequence[Series]) -> Series | None:
    found = [each for each in layout if each.says("heads-observed") and each.are_counts]
    return found[0] if len(found) == 1 else None


def _independence(grid: list[list[Fraction]]) -> Tally | None:
    rows, columns = [sum(each) for each in grid], [sum(each) for each in zip(*grid, strict=True)]
    if not (total := sum(rows)):
        return None
    expected = tuple(Fraction(row * column) / total for row in rows for column in columns)
    freedom = (len(rows) - 1) * (len(columns) - 1)
    return Tally(tuple(each for row in grid for each in row), (expected,), (freedom,), freedom == 1)


def _goodness_of_fit(observed: Series, layout: Sequence[Series], story: Story) -> Tally:
    classes = len(observed.cells)
    listed = [tuple(each.values) for each in layout if each.says("heads-expected")]
    expected = [*expected_counts(observed, layout, story), *listed]
    fitted = _MOST_FITTED if story.says("fitted-parameters") else 0
    freedoms = tuple(range(classes - 1, max(0, classes - 2 - fitted), -1))
    return Tally(tuple(observed.values), tuple(e for e in expected if len(e) == classes), freedoms)


def expected_counts(
    observed: Series, layout: Sequence[Series], story: Story
) -> list[tuple[Fraction, ...]]:
    """From the shares that the null hypothesis gives the classes."""
    classes, total = len(observed.cells), sum(observed.values)
    shares = [each.values for each in layout if each.says("heads-chance")]
    for phrase in story.cued("listed-chances"):
        shares.append([exact_value(each) or Fraction(0) for each in phrase.terms("values")])
    for sentence in story.sentences:
        ratios = [each.words("ratio") for each in sentence.cued("in-the-ratio")]
        ratios += [
            each.latex
            for each in sentence.statements
            if each.term is None and has_cue("only-a-ratio", each.latex)
        ]
        shares += [[Fraction(part) for part in each.split(":")] for each in ratios]
    shares = [each for each in shares if len(each) == classes and any(each)]
    if (
        not shares
        and story.says("evenly")
        and not any(
            each.says("unevenly") and not each.says("significance") for each in story.sentences
        )
    ):
        shares = [[Fraction(1)] * classes]
    return [tuple(total * share / sum(each) for share in each) for each in shares]
