"""Sums whose terms the dots or the Σ do not show: they are in a table of data, or all alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.chance.known import detail_fact
from ptxcheck.meaning.chance.shorthand import with_sides
from ptxcheck.meaning.learners import chain_notation, learns_from_table
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.chance import ANY_MEMBER, Kind, family_of, kind_of, word
from ptxcheck.model.formula import Chain
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import CHANCE_OPS, DOTS, ONE, Term, add, mul, num, rel, sym
from ptxcheck.model.trees import (
    differences,
    exact_value,
    has_op,
    letters,
    map_args,
    rewrite,
    substitute,
    subterms,
)
from ptxcheck.prose.cue import has_cue

_COUNT = sym("n")
_FEWEST_DATA, _MOST_DATA = 3, 200


@learns_from_table
def data(table: Table) -> Iterator[Fact]:
    """They are guesses, as they steer only the reading of sums."""
    for lines in (table.rows, table.columns):
        kept = [not has_cue("total-heading", cell.text) for cell in lines[0]] if lines else []
        for place, line in enumerate(lines):
            cells = [cell for cell, keep in zip(line, kept, strict=False) if keep][1:]
            values = [
                cell.term for cell in cells if cell.term and exact_value(cell.term) is not None
            ]
            if len(values) == len(cells) and _FEWEST_DATA <= len(values) <= _MOST_DATA:
                named = _family_in(line[0])
                subject = named or word(f"line {place}")
                yield detail_fact(subject, Kind.DATA, table.span, *values).guessed()
                if named:
                    count = Definition(_COUNT, num(len(values)))
                    yield Fact(rel(count.head, "=", count.body), table.span, False, count)


def _family_in(heading: Cell) -> Term | None:
    """The x of a line that is headed x_i, but not "predicted x_i"."""
    term = heading.statements[0].term if len(heading.statements) == 1 else None
    if term is None or term.op != "index" or has_cue("derived-heading", heading.text):
        return None
    return family_of(term) if term.args[1] in ANY_MEMBER else None


def _data_in(scope: Scope) -> list[tuple[Term, tuple[Term, ...]]]:
    facts = (fact.term.args for fact in scope.facts("~") if fact.serial >= scope.horizon)
    return [(about, said.args) for about, said in facts if kind_of(said) is Kind.DATA]


@chain_notation
def sums_of_data(chain: Chain, scope: Scope, text: str) -> Chain:
    """`2.5 + ... + 6.1` and `Σ x_i^2`, written out."""
    if not any(side.term and has_op(side.term, "dots", "sum") for side in chain.sides):
        return chain
    lines = _data_in(scope)

    def read(term: Term) -> Term:
        if term.op in CHANCE_OPS:
            return term
        term = map_args(term, read)
        if term.op == "sum":
            return _over_family(term, dict(reversed(lines))) or term
        is_dotted = term.op == "add" and len(term.args) > 2 and DOTS in term.args[1:-1]
        if not is_dotted:
            return term
        return _between_ends(term.args, [values for _, values in lines]) or term

    return with_sides(chain, read) if lines else chain


def _over_family(total: Term, named: dict[Term, tuple[Term, ...]]) -> Term | None:
    body, *limits = total.args
    members = [
        each for each in sorted(letters(body)) if each.op == "index" and each.args[1] in ANY_MEMBER
    ]
    columns = [named.get(family_of(each) or each, ()) for each in members]
    lengths = {len(column) for column in columns}
    if len(lengths) != 1 or 0 in lengths or any(each.args[1] in letters(body) for each in members):
        return None
    if limits[1:] not in ([], [ONE, _COUNT], [ONE, num(*lengths)]):
        return None
    return add(
        *(
            substitute(body, dict(zip(members, row, strict=True)))
            for row in zip(*columns, strict=True)
        )
    )


def _between_ends(terms: Sequence[Term], lines: Sequence[tuple[Term, ...]]) -> Term | None:
    """Each number that differs between the first term and the last runs along a line of data."""
    ends = list(differences(terms[0], terms[-1]))
    runs = {
        pair: next((line for line in lines if (line[0], line[-1]) == pair), ()) for pair in ends
    }
    lengths = {len(line) for line in runs.values()}
    if len(lengths) != 1 or 0 in lengths:
        return None

    def at(place: int, first: Term, last: Term) -> Term:
        if first == last or (first, last) in runs:
            return runs[first, last][place] if first != last else first
        pairs = zip(first.args, last.args, strict=True)
        return first._replace(args=tuple(at(place, *pair) for pair in pairs))

    whole = [at(place, terms[0], terms[-1]) for place in range(*lengths)]
    gap = terms.index(DOTS)
    shown = [*whole[:gap], DOTS, *whole[gap + 1 - len(terms) :]]
    return add(*whole) if shown == list(terms) else None


@chain_notation
def repeated_terms(chain: Chain, scope: Scope, text: str) -> Chain:
    """`p + ... + p` has as many terms as the `E(X_1) + ... + E(X_n)` before it."""
    sides, count = list(chain.sides), None
    for place, side in enumerate(sides):
        if side.term is None or not has_op(side.term, "dots"):
            continue
        if count is not None:
            sides[place] = replace(side, term=rewrite(side.term, partial(_counted, count=count)))
        counts = {each for part in subterms(side.term) if (each := _count_of(part))}
        count = counts.pop() if len(counts) == 1 else count
    return chain if tuple(sides) == chain.sides else replace(chain, sides=tuple(sides))


def _count_of(term: Term) -> Term | None:
    if term.op != "add" or DOTS not in term.args[1:-1] or not has_op(term, *CHANCE_OPS):
        return None
    ends = set(differences(term.args[0], term.args[-1]))
    first, last = ends.pop() if len(ends) == 1 else (None, None)
    return last if first == ONE else None


def _counted(term: Term, count: Term) -> Term:
    is_repeated = term.op == "add" and DOTS in term.args[1:-1] and len(set(term.args)) == 2
    return mul(count, term.args[0]) if is_repeated else term
