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
from ptxcheck.meaning.passage import Table
from ptxcheck.model.chance import OUTCOME, SAMPLE_SPACES, Kind, kind_of, prob, spelt_out
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.probability import TotalsOne
from ptxcheck.model.goal import Equal, Every, Holds
from ptxcheck.model.term import ONE, Term, add, all_of, rel
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.rules.probability.claims import from_setup, is_put_to_the_reader
from ptxcheck.rules.probability.out_of_range import NO_PROBABILITY, within_unit
from ptxcheck.rules.registry import table_rule

_RULE = "distribution-table"
_MOST_FACES = 20


@table_rule(_RULE)
def distribution_table(table: Table) -> Iterator[Claim]:
    r"""A table of probabilities is a distribution, and the one that the text says it is.

    Its entries lie between 0 and 1 and total 1, and its values are distinct and are those of the
    sample space. Where a named law, a joint table or an experiment fixes the distribution, each
    entry is re-derived. The table may run either way.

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
        claims = [*_faults(listing), *derived]
        if listing.is_whole:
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
    total = add(*(entry.chance for entry in listing.entries))
    route = Route(TotalsOne(total, context_for(table.scope, total)))
    span, latex = listing.entries[-1].cell.span, to_latex(rel(total, "=", ONE))
    claim = Claim(_RULE, span, "the probabilities do not total 1", (route,), latex=latex)
    return claim.or_given(when=letters(total))


def _may_be_cut_short(table: Table, listing: Listing) -> bool:
    """A table of a named law often shows only its first values."""
    known = firm_law(table.scope, listing.implied or listing.subjects[0])
    return known is not None and kind_of(known.term.args[1]) in (None, Kind.MASS)


def _is_fixed_already(table: Table, subjects: tuple[Term, ...]) -> bool:
    """Something other than an earlier table of the same kind says what the entries are."""
    scope, variables = table.scope, sorted(frozenset[Term]().union(*map(letters, subjects)))
    for known in (firm_law(scope, variable) for variable in variables):
        if known and kind_of(known.term.args[1]) is Kind.TABLE:
            about = known.term.args[0]
            if set(about.args if about.op == "tuple" else [about]) == set(subjects):
                return False
    return all(
        firm_law(scope, each) or scope.firm_definitions(each) or scope.firm_definitions(CHANCE)
        for each in variables
    )


def _derived_entries(table: Table, listing: Listing) -> Iterator[Claim]:
    subjects = (listing.implied,) if listing.implied else listing.subjects
    if OUTCOME in subjects or not _is_fixed_already(table, subjects):
        return
    for entry in listing.entries:
        if not any(letter.op == "word" for value in entry.values for letter in letters(value)):
            yield _entry_claim(table, subjects, entry)


def _entry_claim(table: Table, subjects: tuple[Term, ...], entry: Entry) -> Claim:
    pairs = zip(subjects, entry.values, strict=True)
    asked = prob(all_of(*(rel(subject, "=", value) for subject, value in pairs)))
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
