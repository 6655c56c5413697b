"""Distribution tables and joint tables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.chance.known import firm_law
from ptxcheck.meaning.chance.listing import Entry, Listing
from ptxcheck.meaning.chance.tables import listings
from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.names import CHANCE, is_letter
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.chance import OUTCOME, SAMPLE_SPACES, Kind, kind_of, prob, spelt_out
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.probability import AddsUp
from ptxcheck.model.goal import Equal, Every, Holds
from ptxcheck.model.term import ONE, Term, add, all_of, rel
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.rules.probability.bounds import NO_PROBABILITY, within_unit
from ptxcheck.rules.probability.claims import from_setup, is_put_to_the_reader
from ptxcheck.rules.registry import table_rule

_RULE = "distribution-table"
_MOST_FACES = 20


@table_rule(_RULE)
def distribution_table(table: Table) -> Iterator[Claim]:
    r"""A table of probabilities is a distribution, and the one that the text says it is.

    Its entries lie between 0 and 1 and total 1, its values are distinct and are those of the
    sample space, and its margins add up. Where a named law, a joint table or an experiment fixes
    the distribution, each entry is re-derived. The table may run either way.

    Wrong:
        <tabular>
          <row><cell><m>x</m></cell><cell>0</cell><cell>1</cell><cell>5</cell></row>
          <row><cell><m>\Pr(X = x)</m></cell><cell>0.5</cell><cell>0.3</cell><cell>0.3</cell></row>
        </tabular>

    Right:
        <tabular>
          <row><cell><m>x</m></cell><cell>0</cell><cell>1</cell><cell>5</cell></row>
          <row><cell><m>\Pr(X = x)</m></cell><cell>0.5</cell><cell>0.3</cell><cell>0.2</cell></row>
        </tabular>
    """
    for place, listing in enumerate(listings(table)):
        derived = list(_derived_entries(table, listing))
        claims = [
            *_faults(listing),
            *derived,
            *_margins(table, listing),
            *_running_totals(table, listing),
        ]
        if listing.is_whole and listing.relation == "=":
            claims += [*_same_space(table, listing), *_fair(table, listing)]
            claims += [] if _may_be_cut_short(table, listing) else [_total(table, listing)]
        if is_put_to_the_reader(table.frame):
            # The entries of a table that is only cut short are still asserted.
            firm = () if is_put_to_the_reader(table.frame, or_partial=False) else derived
            claims = [each.doubted(Cause.NOT_ASSERTED, when=each not in firm) for each in claims]
        yield from (replace(each, slip=f"{table.span} {place}") for each in claims)


def _faults(listing: Listing) -> Iterator[Claim]:
    if all(map(is_letter, listing.subjects)):
        for entry in listing.repeated[:1]:
            yield Claim(
                _RULE,
                entry.heading.span,
                "this value is listed twice",
                latex=to_latex(entry.values[-1]),
            )
    for entry in listing.entries:
        if not 0 <= (exact_value(entry.chance) or 0) <= 1:
            bounds = within_unit(entry.chance)
            routes = (Route(Holds(bounds)),)
            yield Claim(_RULE, entry.cell.span, NO_PROBABILITY, routes, latex=to_latex(bounds))


def _total(table: Table, listing: Listing) -> Claim:
    chances = tuple(entry.chance for entry in listing.entries)
    claim = _adds_up(
        table, listing.entries[-1].cell, chances, ONE, "the probabilities do not total 1"
    )
    return claim.doubted(Cause.PREMISE, when=letters(add(*chances)))


def _may_be_cut_short(table: Table, listing: Listing) -> bool:
    """A table of a named law often shows only its first values."""
    known = firm_law(table.scope, listing.implied or listing.subjects[0])
    return known is not None and kind_of(known.term.args[1]) in (None, Kind.MASS)


def _margins(table: Table, listing: Listing) -> Iterator[Claim]:
    for cell, total, entries in listing.margins:
        yield _adds_up(table, cell, entries, total, "this is not the total of its line")


def _running_totals(table: Table, cumulative: Listing) -> Iterator[Claim]:
    """A line of P(X ≤ x) beside the line of P(X = x)."""
    masses = (each for each in listings(table) if each.relation == "=" and each.is_whole)
    mass = next((each for each in masses if each.subjects == cumulative.subjects), None)
    if cumulative.relation != "≤" or mass is None or not cumulative.is_whole:
        return
    values = [value for each in mass.entries if (value := exact_value(each.values[0])) is not None]
    chances = tuple(each.chance for each in mass.entries)
    # The table may start in the middle of the distribution.
    if (
        len(values) == len(chances)
        and values == sorted(values)
        and cumulative.entries[0].chance == chances[0]
    ):
        for count, entry in enumerate(cumulative.entries[1:], start=2):
            yield _adds_up(
                table, entry.cell, chances[:count], entry.chance, "this is not the running total"
            )


def _adds_up(
    table: Table, cell: Cell, entries: tuple[Term, ...], total: Term, message: str
) -> Claim:
    goal = AddsUp(entries, total, context_for(table.scope, total, *entries))
    latex = to_latex(rel(add(*entries), "=", total))
    return Claim(_RULE, cell.span, message, (Route(goal),), latex=latex)


def _is_fixed_already(table: Table, subjects: tuple[Term, ...], relation: str) -> bool:
    """Something other than an earlier table of the same kind says what the entries are."""
    scope, variables = table.scope, sorted(frozenset[Term]().union(*map(letters, subjects)))
    for known in (firm_law(scope, variable) for variable in variables):
        if known and kind_of(known.term.args[1]) is Kind.TABLE and relation == "=":
            about = known.term.args[0]
            if set(about.args if about.op == "tuple" else [about]) == set(subjects):
                return False
    return all(
        firm_law(scope, each) or scope.firm_definitions(each) or scope.firm_definitions(CHANCE)
        for each in variables
    )


def _derived_entries(table: Table, listing: Listing) -> Iterator[Claim]:
    subjects = (listing.implied,) if listing.implied else listing.subjects
    if OUTCOME in subjects or not _is_fixed_already(table, subjects, listing.relation):
        return
    for entry in listing.entries:
        if not any(letter.op == "word" for value in entry.values for letter in letters(value)):
            yield _entry_claim(table, subjects, listing.relation, entry)


def _entry_claim(table: Table, subjects: tuple[Term, ...], relation: str, entry: Entry) -> Claim:
    pairs = zip(subjects, entry.values, strict=True)
    asked = prob(all_of(*(rel(subject, relation, value) for subject, value in pairs)))
    return from_setup(
        _RULE,
        entry.cell.span,
        "this is not the probability that the set-up gives",
        table.scope,
        (asked, entry.chance),
        partial(Equal, asked, entry.chance),
        may_be_premise=True,
        latex=to_latex(rel(asked, "=", entry.chance)),
    )


def _same_space(table: Table, listing: Listing) -> Iterator[Claim]:
    values = Term("set", tuple(entry.values[0] for entry in listing.entries))
    facts = (fact for name in SAMPLE_SPACES for fact in table.scope.firm_definitions(name))
    for fact in facts if listing.subjects == (OUTCOME,) else ():
        space = fact.definition
        listed = spelt_out(space.body.args) if space and space.body.op == "set" else None
        # A space with little in common with the table is that of the raw outcomes.
        if space and listed and 2 * len(set(listed) & set(values.args)) > len(listed):
            goal = Equal(values, space.head, context_for(table.scope, space.head))
            message = "the sample space is not the set of outcomes in its table"
            latex = to_latex(rel(space.head, "=", values))
            yield Claim(_RULE, fact.span, message, (Route(goal),), latex=latex)
            return


def _fair(table: Table, listing: Listing) -> Iterator[Claim]:
    first, *others = (entry.chance for entry in listing.entries)
    is_one_throw = listing.subjects == (OUTCOME,) and len(others) < _MOST_FACES
    for sentence in table.title if is_one_throw else ():
        for phrase in sentence.cued("fair-title"):
            goal = Every(tuple(Equal(first, other) for other in others))
            message = "the outcomes in this table are not equally likely"
            yield Claim(_RULE, phrase.span(), message, (Route(goal),), latex=sentence.latex)
