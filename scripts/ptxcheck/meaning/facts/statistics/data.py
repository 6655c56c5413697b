"""The data that a sentence or a table reports: samples, counts and points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import REPLIES, Phrase, Sentence, Table
from ptxcheck.meaning.statistics.givens import (
    Events,
    Given,
    Grid,
    Groups,
    Modelled,
    Points,
    Quoted,
    Sample,
    Stretch,
    Successes,
)
from ptxcheck.meaning.statistics.problem import problem_at, results
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import numbers_in, quote_in, size_of, without_units
from ptxcheck.meaning.statistics.series import Series, axes_in, is_number, layouts
from ptxcheck.model.source import Span
from ptxcheck.model.term import DOTS, ONE, ZERO, Term, num
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue
from ptxcheck.prose.units import unit_named

_COUNTING_LETTERS = frozenset("kxynmr")
_MOST_COUNTED = 100_000


def data_in(sentence: Sentence, values: Sequence[Quoted]) -> Iterator[Given]:
    """`values` are the numbers of the sentence that are statistics, and so no data."""
    if not sentence.cued("numeral"):
        return
    samples = [*_families(sentence), *_lists(sentence)] or list(_single(sentence))
    yield from samples
    yield from _pairs(sentence)
    if not sentence.says("not-observed") and not any(len(each.values) > 2 for each in samples):
        yield from _successes(sentence, values)
        for span, count in {p.span("k"): _count(p, "k") for p in sentence.cued("events")}.items():
            yield from [Events(span, count)] if count else ()
    for phrase in sentence.cued("stretch-of-time"):
        if length := phrase.term("t"):
            yield Stretch(phrase.span(), length, unit_named(phrase.words("unit")))


def _families(sentence: Sentence) -> Iterator[Sample]:
    """`x_1, ..., x_n`."""
    statements = sentence.statements
    for before, dots, last in zip(statements, statements[1:], statements[2:], strict=False):
        match before.first, last.first:
            case Term("index", (letter, _)), Term("index", (same, Term("sym") as size)):
                if dots.term == DOTS and letter == same:
                    yield Sample(dots.span, (), letter, size)


def _lists(sentence: Sentence) -> Iterator[Sample]:
    """ "2, 5 and 3", "t_1 = 2 and t_2 = 5" or `x = (2, 5, 3)`."""
    is_observed = sentence.says("observing")
    for phrase in sentence.cued("list-of-data"):
        quotes = [quote_in(each, "value") for each in numbers_in(phrase)]
        values = tuple(each.result for each in quotes if each and _is_datum(each.result))
        names = [_observed_letter(each.first) for each in phrase.statements() if each.links]
        is_named_alike = len(set(names)) == 1 and all(names) and len(names) in (1, len(values))
        before = sentence.text[: phrase.found.start()]
        # Two numbers in a solution are mostly results, unless they are brought in as data.
        is_told = has_cue("observing", before) if sentence.frame.within(REPLIES) else is_observed
        is_data = len(values) == len(quotes) and (is_told or len(values) > 2)
        is_other = has_cue("before-no-data", before)
        if is_data and not is_other and (is_named_alike or not names):
            is_timed = has_cue("unit-of-time", phrase.words())
            yield Sample(phrase.span(), values, next(iter(names), None), is_timed=is_timed)
    for each in sentence.statements if is_observed else ():
        members = each.last.args if each.last and each.last.op in ("tuple", "set") else ()
        if len(members) > 2 and all(map(_is_datum, members)):
            yield Sample(each.span, members, _observed_letter(each.first))


def _is_datum(term: Term) -> bool:
    return exact_value(term) is not None and term.op != "percent"


def _observed_letter(name: Term | None) -> Term | None:
    """The letter of `t_1` or `T`. Greek letters, counts and hypotheses are no observations."""
    if name is None or not is_letter(name):
        return None
    letter = name.args[0] if name.op == "index" else name
    is_plain = len(letter.name) == 1 and letter.name.isascii() and letter.name not in "mnpHsSz"
    return letter if is_plain and name.args[1:2] != (ZERO,) else None


def _single(sentence: Sentence) -> Iterator[Sample]:
    for phrase in sentence.cued("one-observation")[:1]:
        name = next((each.first for each in phrase.statements("value") if each.links), None)
        value = without_units(phrase.term("value") or DOTS)
        is_first = not name or (_observed_letter(name) and name.args[1:] in ((), (ONE,)))
        if is_first and (_is_datum(value) or (value.name.islower() and _observed_letter(value))):
            yield Sample(phrase.span("value"), (value,), _observed_letter(name))


def _count(phrase: Phrase, slot: str) -> Term | None:
    """A whole number, or a letter that stands for one."""
    term = phrase.term(slot)
    return term if term and (term.name.isdigit() or term.name in _COUNTING_LETTERS) else None


def _successes(sentence: Sentence, values: Sequence[Quoted]) -> Iterator[Successes]:
    """ "7 heads in 10 flips", or a count beside the trials, which may have come just before.

    No list could hold all the verbs of "220 back the measure", so a lone number will do.
    """
    for phrase in sentence.cued("hits-and-misses"):
        hits, misses = size_of(_count(phrase, "k")), size_of(phrase.term("m"))
        if hits and misses:
            yield Successes(phrase.span(), num(hits), num(hits + misses), "succ")
            return
    pair = sentence.cued("of-so-many")
    phrases = pair if len(pair) == 2 else sentence.cued("so-many-of")
    whole = [each for each in phrases if _count(each, "k") and _count(each, "n")]
    named, statistics = sentence.cued("successes"), {each.span for each in values}
    sizes = results(each for each in values if each.quantity is Quantity.SIZE)
    others = {each.span("k"): each for each in sentence.cued("a-tally")}
    tallies = [each for span, each in others.items() if span not in statistics]
    counts = whole or named or (tallies if len(tallies) == 1 else [])
    if len({each.words("what")[:4] for each in named}) == len(named) == 2 and not whole:
        counts, sizes = named[:1], [num(sum(size_of(each.term("k")) for each in named))]
    elif counts and not (whole or sizes) and (named or sentence.says("seeing")):
        problem = problem_at(sentence)
        models = (each.models[0] for each in problem.all(Modelled))
        trials = [each.support[1] for each in models if each.family == "binomial"]
        sizes = (problem.stated(Quantity.SIZE) or trials)[-1:]
    for phrase in counts if whole or len(sizes) == 1 else ():
        count, size = _count(phrase, "k"), _count(phrase, "n") or sizes[0]
        span = phrase.span().through((named[-1] if len(counts) < len(named) else phrase).span())
        if count and (size_of(count) <= size_of(size) > 1 or count.op == size.op == "sym"):
            yield Successes(span, count, size, phrase.words("what")[:4])


def _pairs(sentence: Sentence) -> Iterator[Points]:
    pairs = [
        each.term.args for each in sentence.statements if each.term and each.term.op == "tuple"
    ]
    values = [value for pair in pairs for value in map(exact_value, pair) if value is not None]
    if len(pairs) > 2 and len(values) == 2 * len(pairs) and {2} == set(map(len, pairs)):
        yield Points(sentence.span, values[::2], values[1::2], "x")


def tabulated(table: Table) -> Iterator[Given]:
    cells = [cell for row in table.rows for cell in row if cell.text]
    if len(cells) > 2 and all(map(is_number, cells)):
        yield Sample(table.span, tuple(cell.value for cell in cells if cell.value))
    for lines in (table.rows, table.columns):
        filled = [[cell for cell in line if cell.text] for line in lines]
        groups = [Series(line[0], tuple(line[1:]), None, True) for line in filled if len(line) > 3]
        if len(groups) == len(lines) > 1 and all(map(_is_a_group, groups)):
            yield Groups(table.span, [each.values for each in groups])
    yield from (Grid(table.span, each) for each in layouts(table))
    whole = [each for each in layouts(table) if all(series.is_whole for series in each)]
    yield from [*filter(None, (_sample(each, table.span) for each in whole))][:1]
    for axes in filter(None, map(axes_in, whole)):
        # Unless the headings say which is which, either series may be the response.
        for across, up in (axes, axes[::-1]) if len(axes[0].cells) == len(axes[1].cells) else ():
            letter = across.letter.name.lower() if across.letter else ""
            yield Points(table.span, across.values, up.values, letter)


def _sample(layout: Sequence[Series], span: Span) -> Sample | None:
    """The one series of data, or each value as often as a table of frequencies says."""
    values, *rest = layout
    # Beside 1, 2, 3, ..., a row of "counts" may be the observations themselves.
    heading = "plain-frequencies" if values.is_numbering else "frequencies"
    if rest and rest[0].says(heading) and rest[0].are_counts:
        if values.values != sorted(set(values.values)) or sum(rest[0].values) > _MOST_COUNTED:
            return None
        pairs = zip(values.terms, rest[0].values, strict=False)
        return Sample(
            span, tuple(x for x, count in pairs for _ in range(int(count))), values.letter
        )
    is_labelled = values.is_numbering and not values.says("heads-values")
    raw = [each for each in (rest if is_labelled else layout) if each.is_raw]
    is_plain = len(raw) == 1 and not raw[0].says("frequencies")
    return Sample(span, raw[0].terms, raw[0].letter) if is_plain else None


def _is_a_group(series: Series) -> bool:
    """It is a label and its observations, and no numbering or summary of the others."""
    is_data = not is_number(series.heading) and all(map(is_number, series.cells)) and series.is_raw
    is_summary = series.says("heads-no-sum") or series.says("row-of-totals")
    return is_data and not is_summary and not (series.is_numbering and series.values[0] == 1)
