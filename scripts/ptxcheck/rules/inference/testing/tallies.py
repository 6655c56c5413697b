"""The χ² test of a table of counts: for goodness of fit, or for independence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ptxcheck.meaning.passage import Table
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.term import Term, num, sym
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue

_MOST_CLASSES = 60
_MOST_FITTED = 2
_YATES = Fraction(1, 2)


@dataclass(frozen=True, slots=True)
class Tally:
    observed: tuple[Fraction, ...]
    # Each list of expected counts that may be meant. There may be none.
    expected: tuple[tuple[Fraction, ...], ...]
    freedoms: tuple[int, ...]
    is_two_by_two: bool = False

    @property
    def statistics(self) -> Iterator[Term]:
        """The exact χ² first, and then with the expected counts or its parts rounded."""
        for expected in filter(all, self.expected):
            rounded = ([round(each, places) or each for each in expected] for places in (1, 2))
            for parts in map(self._parts, (expected, *rounded)):
                yield num(sum(parts))
                yield from (num(sum(round(each, places) for each in parts)) for places in (2, 3))
            if self.is_two_by_two:
                yield num(sum(self._parts(expected, _YATES)))

    def _parts(self, expected: Sequence[Fraction], shrink: Fraction | int = 0) -> list[Fraction]:
        pairs = zip(self.observed, expected, strict=True)
        return [(abs(seen - due) - shrink) ** 2 / due for seen, due in pairs]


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


def freedoms_in_words(story: Story) -> list[Term]:
    """With no table, the text may count the classes and the estimated parameters itself."""
    classes, fitted = (
        {size_of(each.term("count")) for each in story.cued(cue)}
        for cue in ("classes", "estimated-parameters")
    )
    is_open = story.says("association") or story.says("merging")
    if is_open or (not fitted and story.says("fitted-parameters")):
        return []
    is_plain = len(classes) == 1 and len(fitted) <= 1 and all(classes)
    return [num(classes.pop() - 1 - sum(fitted))] if is_plain else []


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
    shares = [each for each in _shares(layout, story) if len(each) == classes and any(each)]
    if not shares and _is_even(story):
        shares = [[Fraction(1)] * classes]
    return [tuple(total * share / sum(each) for share in each) for each in shares]


def _shares(layout: Sequence[Series], story: Story) -> Iterator[list[Fraction]]:
    """In the table, in a list, or as a ratio such as 9:3:3:1."""
    yield from (each.values for each in layout if each.says("heads-chance"))
    yield from (list(map(size_of, each.terms("values"))) for each in story.cued("listed-chances"))
    unread = (each.latex for each in story.statements if each.term is None)
    ratios = [each for each in unread if has_cue("only-a-ratio", each)]
    ratios += [each.words("ratio") for each in story.cued("in-the-ratio")]
    yield from (list(map(Fraction, each.split(":"))) for each in ratios)


def _is_even(story: Story) -> bool:
    uneven = (each for each in story.sentences if each.says("unevenly"))
    return story.says("evenly") and all(each.says("significance") for each in uneven)
