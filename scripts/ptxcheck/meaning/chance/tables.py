"""Reading a table as a distribution: a joint one, or else those along its rows or columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ptxcheck.meaning.chance.joint_tables import joint_listing
from ptxcheck.meaning.chance.known import sentences_before, text_before
from ptxcheck.meaning.chance.listing import Entry, Line, Listing, is_gap
from ptxcheck.meaning.names import is_letter, subject_of
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.chance import OUTCOME, USUAL_RANDOM_VARIABLES, is_capital, word
from ptxcheck.model.term import Term, sym
from ptxcheck.prose.cue import MATH, has_cue

# A table under these lists the chances of separate events, or of one event in several settings.
_NO_VALUES = frozenset(map(sym, "ABEntpθμλ"))
_USUAL_VALUES = frozenset(map(sym, "xyzw"))
_MASS_FUNCTIONS = frozenset(map(sym, "Ppf"))


@lru_cache(maxsize=8)
def listings(table: Table) -> tuple[Listing, ...]:
    if len(table.rows) < 2:
        return ()
    around = " ".join([text_before(table.frame), *(each.text for each in table.title)])
    if joint := joint_listing(table, around):
        return (joint,)
    by_rows = tuple(_one_way(table.rows, table, around))
    return by_rows or tuple(_one_way(table.columns, table, around))


def _is_total(cell: Cell) -> bool:
    return has_cue(
        "total-heading", cell.term.name if cell.term and cell.term.op == "word" else cell.text
    )


def _one_way(lines: Sequence[Line], table: Table, around: str) -> Iterator[Listing]:
    if len(lines) < 2 or len(lines[0]) < 3:
        return
    values, *others = lines
    for line in others:
        subject = _heading(line[0], values[0], around) if len(line) == len(values) else None
        if subject is None:
            continue
        pairs = [pair for pair in zip(values[1:], line[1:], strict=True) if not _is_total(pair[0])]
        entries = tuple(
            Entry((_value(heading),), heading, cell, cell.value)
            for heading, cell in pairs
            if cell.value is not None and not is_gap(heading) and not is_gap(cell)
        )
        implied = _implied(values[0], table) if subject == OUTCOME else None
        if entries and not any(entry.chance.op == "rel" for entry in entries):
            yield Listing((subject,), entries, len(entries) == len(pairs), implied)


def _value(cell: Cell) -> Term:
    term = cell.term
    if term is not None and term.op == "rel" and term.name == "=":
        return term.args[1]
    return term or word(" ".join([cell.text, *(each.latex for each in cell.statements)]))


def _heading(cell: Cell, beside: Cell, around: str) -> Term | None:
    """Whose chances a line holds, if it is a line of chances for the values in the first."""
    term, letter = cell.term, _letter_in(beside)
    if term is None and cell.text.count(MATH) == 1:
        term = cell.statements[0].last
    elif term is not None and term.op == "rel":
        term = next((side for side in term.args if side.op == "prob"), None)
    named = letter if letter is not None and is_capital(letter) else OUTCOME
    # P(N = n) and p_N(n) name their variable.
    if letter in _NO_VALUES and not (term and term.args and term.args[0].op in ("rel", "index")):
        return None
    match term:
        case Term("prob", (Term("rel", (subject, value), "="),)) if is_letter(value):
            return subject if letter in (value, subject, None) else None
        case Term("prob", (value,)) if value == letter:
            return named
        case Term("call", (function, value)) if value == letter:
            base, *subscripts = function.args if function.op == "index" else (function,)
            if base in _MASS_FUNCTIONS and (
                value in USUAL_RANDOM_VARIABLES or _may_be_mass(around)
            ):
                return subscripts[0] if subscripts else named
    is_plain = has_cue("chance-heading", term.name if term else cell.text)
    is_distribution = is_plain and has_cue("about-distribution", around)
    return named if is_distribution and not has_cue("conditional-table", around) else None


def _letter_in(heading: Cell) -> Term | None:
    """It may come with words, as in "Winnings w"."""
    return heading.statements[0].term if len(heading.statements) == 1 else heading.term


def _may_be_mass(around: str) -> bool:
    if has_cue("density", around) or has_cue("plain-density", around):
        return False
    return has_cue("about-chance", around) and has_cue("about-distribution", around)


def _implied(heading: Cell, table: Table) -> Term | None:
    sentences = (*table.title, *sentences_before(table.frame)[-1:])
    for phrase in (each for sentence in sentences for each in sentence.cued("distribution-of")):
        if (name := phrase.statements("name")[0].first) is not None and is_capital(name):
            return name
    letter = (written := _letter_in(heading)) and subject_of(written)
    capital = sym(letter.name.upper()) if letter else None
    is_named = any(each.term == capital for s in sentences for each in s.statements)
    return capital if is_named or letter in _USUAL_VALUES else None
