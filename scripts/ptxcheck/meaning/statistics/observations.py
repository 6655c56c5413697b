"""The data of a problem: one sample, from a list, from a table, or by its size and mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Table
from ptxcheck.meaning.statistics.mentions import mentions_in
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import number_in, numbers_in, size_of, without_units
from ptxcheck.meaning.statistics.series import Series, is_number, layouts
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.source import Span
from ptxcheck.model.term import DOTS, ONE, ZERO, Term
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue

_MOST_COUNTED = 100_000


@dataclass(frozen=True, slots=True)
class Sample:
    # Numbers, or one letter as in "the observed time is t". Empty for `x_1, ..., x_n`.
    values: tuple[Term, ...]
    span: Span
    # The x of `x_1`.
    letter: Term | None = None
    # The n of `x_1, ..., x_n`.
    size: Term | None = None
    # They are lengths of time, and so no counts.
    is_timed: bool = False

    @property
    def numbers(self) -> list[Fraction]:
        """Empty if the observations are letters."""
        return [value for each in self.values if (value := exact_value(each)) is not None]


@lru_cache(maxsize=8)
def samples_in(story: Story) -> tuple[Sample, ...]:
    """The newest first. A table that is still to come counts only if no data came before."""
    listed = [sample for sentence in story.sentences for sample in _in_prose(sentence)]
    tabulated = [sample for table in story.tables if (sample := _in_table(table, story))]
    if listed:
        reached = story.sentences[-1].span.end
        tabulated = [each for each in tabulated if each.span.start < reached]
    # Data that are repeated, or put in order, are still one sample.
    distinct: dict[tuple[Term | None, ...], Sample] = {}
    for each in sorted([*listed, *tabulated], key=lambda sample: sample.span.start):
        distinct.setdefault((each.letter, each.size, *sorted(each.values)), each)
    return tuple(reversed(distinct.values()))


@lru_cache(maxsize=256)
def _in_prose(sentence: Sentence) -> list[Sample]:
    found = list(_families(sentence))
    is_observed = sentence.says("observing")
    for phrase in sentence.cued("list-of-data"):
        is_worked_out = has_cue("before-working", sentence.text[: phrase.found.start()])
        sample = None if is_worked_out else _listed(phrase)
        if sample and (is_observed or (len(sample.values) > 2 and not sentence.says("no-data"))):
            found.append(sample)
    for statement in sentence.statements if is_observed else ():
        found.extend(_collected(statement))
    return found or ([*_durations(sentence)] or [*_single(sentence)] if is_observed else [])


def _durations(sentence: Sentence) -> Iterator[Sample]:
    """ "We wait 4 minutes on Monday and 6 minutes on Tuesday", with no other number between."""
    phrases = sentence.cued("stretch-of-time")
    values = tuple(filter(None, (number_in(each, "t") for each in phrases)))
    is_alike = len({each.words("unit") for each in phrases}) == 1
    if is_alike and 1 < len(values) == len(phrases) and sentence.says("timing"):
        span = phrases[0].span().through(phrases[-1].span())
        if sum(span.contains(each.span()) for each in sentence.cued("any-number")) == len(values):
            yield Sample(values, span, is_timed=True)


def _families(sentence: Sentence) -> Iterator[Sample]:
    statements = sentence.statements
    for place, dots in enumerate(statements[1:-1], start=1):
        before, last = statements[place - 1].first, statements[place + 1].first
        if dots.term == DOTS and before and last and before.op == last.op == "index":
            letter, size = last.args[:2]
            if before.args[0] == letter and size.op == "sym":
                yield Sample((), dots.span, letter, size)


def _listed(phrase: Phrase) -> Sample | None:
    statements = phrase.statements()
    items = numbers_in(phrase)
    values = [each for item in items if (each := number_in(item, "value"))]
    if len(values) < len(items) or any(value.op == "percent" for value in values):
        return None
    names = [each.first for each in statements if each.chain.relations]
    if not names:
        return Sample(
            tuple(values), phrase.span(), is_timed=has_cue("unit-of-time", phrase.words())
        )
    letters = {_observed_letter(name) for name in names}
    letter = letters.pop()
    if letters or letter is None or len(names) not in (1, len(values)):
        return None
    return Sample(tuple(values), phrase.span(), letter)


def _observed_letter(name: Term | None) -> Term | None:
    """The letter of `t_1` or `T`. Greek letters, counts and hypotheses are no observations."""
    if name is None or not is_letter(name):
        return None
    letter = name.args[0] if name.op == "index" else name
    is_plain = len(letter.name) == 1 and letter.name.isascii() and letter.name not in "npHsz"
    return letter if is_plain and name.args[1:2] != (ZERO,) else None


def _collected(statement: Statement) -> Iterator[Sample]:
    """`x = (3, 1, 4)` or `{3, 1, 4}`."""
    last = statement.last
    members = last.args if last and last.op in ("tuple", "set") else ()
    if len(members) > 2 and all(exact_value(each) is not None for each in members):
        yield Sample(members, statement.span, _observed_letter(statement.first))


def _single(sentence: Sentence) -> Iterator[Sample]:
    for phrase in sentence.cued("one-observation")[:1]:
        value, statements = phrase.term("value"), phrase.statements("value")
        name = statements[0].first if statements and statements[0].chain.relations else None
        if value is None or (name and not _observed_letter(name)):
            return
        if name and name.op == "index" and name.args[1] != ONE:
            return
        value = without_units(value)
        is_general = value.op == "sym" and value.name.islower() and _observed_letter(value)
        if is_general or (exact_value(value) is not None and value.op != "percent"):
            yield Sample((value,), phrase.span("value"), _observed_letter(name))


def _in_table(table: Table, story: Story) -> Sample | None:
    cells = [cell for row in table.rows for cell in row if cell.text]
    if len(cells) > 2 and all(map(is_number, cells)):
        return Sample(tuple(cell.value for cell in cells if cell.value), table.span)
    for layout in layouts(table):
        if not all(each.is_whole for each in layout):
            return None
        if (values := _tallied(layout, story)) is not None:
            return Sample(values, table.span, layout[0].letter)
        # Beside a list of values, the other series would be their frequencies.
        is_labelled = layout[0].is_numbering and not layout[0].says("heads-values")
        series = layout[1:] if is_labelled else layout
        raw = [each for each in series if not (each.is_worked_out or _is_derived(each))]
        if len(raw) == 1 and not raw[0].says("frequencies"):
            return Sample(raw[0].terms, table.span, raw[0].letter)
    return None


def _is_derived(series: Series) -> bool:
    return series.says("derived-series") or (series.name is not None and series.letter is None)


def _tallied(layout: Sequence[Series], story: Story) -> tuple[Term, ...] | None:
    """Each value as often as a table of frequencies says.

    Such a table is known by its heading, or by a total that the words give as well.
    """
    if len(layout) < 2:
        return None
    values, counts = layout[:2]
    total = sum(counts.values)
    is_rising = values.values == sorted(set(values.values))
    if not (counts.are_counts and is_rising and 1 < total <= _MOST_COUNTED):
        return None
    # Beside 1, 2, 3, ..., a row of "counts" may be the observations themselves.
    is_headed = counts.says("plain-frequencies" if values.is_numbering else "frequencies")
    sizes = (phrase for phrase in story.cued("so-many-units") if size_of(phrase.term("n")) == total)
    if not (is_headed or any(each.words("unit") in counts.words.lower() for each in sizes)):
        return None
    pairs = zip(values.terms, counts.values, strict=False)
    return tuple(value for value, count in pairs for _ in range(int(count)))


class Summary(NamedTuple):
    size: int
    mean: Fraction
    span: Span


def size_and_mean(story: Story) -> Summary | None:
    """None, unless the story gives one size and one mean."""
    mentions = [each for sentence in story.sentences for each in mentions_in(sentence)]

    def values(quantity: Quantity) -> dict[Fraction, Span]:
        quotes = (each.quote for each in mentions if each.quantity is quantity)
        return {value: quote.span for quote in quotes if (value := exact_value(quote.result))}

    sizes = list(values(Quantity.SIZE))
    if len(sizes) != 1 or sizes[0].denominator != 1 or sizes[0] <= 1:
        return None
    totals = {total / sizes[0]: span for total, span in values(Quantity.TOTAL).items()}
    means = totals or values(Quantity.MEAN) or values(Quantity.SOME_MEAN)
    return Summary(int(sizes[0]), *means.popitem()) if len(means) == 1 else None
