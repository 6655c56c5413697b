"""The data of a problem: one sample, from a list in the prose or from a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Table
from ptxcheck.meaning.statistics.quotes import number_in, numbers_in, without_units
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

    @property
    def is_numeric(self) -> bool:
        return bool(self.values) and exact_value(self.values[0]) is not None


def samples_in(story: Story) -> list[Sample]:
    """The newest first."""
    listed = [sample for sentence in story.sentences for sample in _in_prose(sentence)]
    tabulated = [sample for table in story.tables if (sample := _in_table(table))]
    return sorted([*listed, *tabulated], key=lambda sample: sample.span[1:3], reverse=True)


def _in_prose(sentence: Sentence) -> list[Sample]:
    found = list(_families(sentence))
    is_observed = sentence.says("observing")
    for phrase in sentence.cued("list-of-data"):
        sample = _listed(phrase)
        if sample and (is_observed or (len(sample.values) > 2 and not sentence.says("no-data"))):
            found.append(sample)
    for statement in sentence.statements if is_observed else ():
        found.extend(_collected(statement))
    return found or (list(_single(sentence)) if is_observed else [])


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
    values = [each for item in numbers_in(phrase) if (each := number_in(item, "value"))]
    if len(values) < len(numbers_in(phrase)) or any(value.op == "percent" for value in values):
        return None
    names = [each.first for each in statements if each.chain.relations]
    if not names:
        return Sample(tuple(values), phrase.span())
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


def _in_table(table: Table) -> Sample | None:
    cells = [cell for row in table.rows for cell in row if cell.text]
    if len(cells) > 2 and all(map(is_number, cells)):
        return Sample(tuple(cell.value for cell in cells if cell.value), table.span)
    for layout in layouts(table):
        if not all(each.is_whole for each in layout):
            return None
        if (values := _tallied(layout)) is not None:
            return Sample(values, table.span, layout[0].letter)
        raw = [
            each
            for each in layout
            if not (each.is_numbering or each.is_worked_out or _is_derived(each))
        ]
        if len(raw) == 1 and not raw[0].says("frequencies"):
            return Sample(raw[0].terms, table.span, raw[0].letter)
    return None


def _is_derived(series: Series) -> bool:
    return series.says("derived-series") or (series.name is not None and series.letter is None)


def _tallied(layout: Sequence[Series]) -> tuple[Term, ...] | None:
    """Each value as often as a table of frequencies says."""
    if len(layout) < 2 or not has_cue("frequencies", layout[1].words):
        return None
    values, counts = layout[0], layout[1].values
    is_tally = all(count >= 0 and count.denominator == 1 for count in counts)
    is_rising = values.values == sorted(set(values.values))
    if not (is_tally and is_rising and 1 < sum(counts) <= _MOST_COUNTED):
        return None
    if values.is_numbering and not layout[1].says("plain-frequencies"):
        return None
    pairs = zip(values.terms, counts, strict=False)
    return tuple(value for value, count in pairs for _ in range(int(count)))
