"""Reading "normal with mean 5 and variance 4" as a law, from the rows of the table alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from ptxcheck.meaning.chance.known import firm_details, subjects_listed
from ptxcheck.meaning.names import CHANCE
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.model.chance import (
    NORMAL_SPREAD,
    Kind,
    expect,
    family_of,
    is_capital,
    variance,
    word,
)
from ptxcheck.model.distributions import Distribution
from ptxcheck.model.laws import Law, law, laws_named, rows_named, spread_shown
from ptxcheck.model.term import ONE, TWO, ZERO, Term, call, power, sym
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import find_cue, has_cue

# Values by their label, such as "mean", or by their letter.
Labelled: TypeAlias = dict[str, list[Term]]

_SYNONYMS = {
    "expected value": "mean",
    "expectation": "mean",
    "average": "mean",
    "size": "trials",
    "over": "on",
    "between": "on",
}
_COUNTING: dict[object, str] = {
    ("geometric_start", 0): "counting-failures",
    ("geometric_start", 1): "geometric-from-1",
}
_MOMENTS = ("mean", "variance", "standard deviation")
# The words for a parameter that is no moment, by its letter in the table.
_LABELS = {"λ": "rate", "p": "probability", "n": "trials", "k": "degrees of freedom"}


def labelled_values(phrase: Phrase, slot: str) -> Labelled:
    """The first values that the slot gives under each label, and to each letter."""
    return _labelled(phrase.sentence, range(*phrase.found.span(slot)), phrase.statements(slot))


def _labelled(sentence: Sentence, within: range, statements: Sequence[Statement]) -> Labelled:
    found: Labelled = {}
    for each in sorted(sentence.cued("parameter"), key=lambda each: each.found.start()):
        values = each.terms("value")
        if each.found.start() in within and values:
            is_interval = values[0].op == "tuple"
            label = _SYNONYMS.get(each.words("label"), each.words("label"))
            found.setdefault(label, list(values[0].args) if is_interval else values)
    for statement in statements:
        name, value, relations = statement.first, statement.last, statement.chain.relations
        if name and value and relations and relations[0].symbol == "=":
            found.setdefault("σ²" if name == power(sym("σ"), TWO) else name.name, [value])
    return found


def as_meant(written: Term, sentence: Sentence) -> Term:
    """A name with several meanings, as the one that its sentence or else its section shows."""
    laws = laws_named(written, sentence.scope.conventions)
    if len(laws) < 2:
        return written
    given = _labelled(sentence, range(len(sentence.text)), sentence.statements)
    meant = [each for each in laws if _is_described(each, given, sentence)]
    shown = ("normal_parameter", normal_spread(sentence.statements[-1]))
    meant = meant or [each for each in laws if each.distribution.convention == shown]
    return meant[0].term if len(meant) == 1 else written


def normal_spread(statement: Statement) -> str | None:
    """What the section means by the 9 of N(50, 9), as far as this statement.

    N(μ, σ) shows it, and so does a number that was found to be the variable's variance.
    """
    scope, written = statement.scope, statement.last
    facts = (fact.term.args for fact in scope.facts("~"))
    shown = next((said.args[0].name for about, said in facts if about == NORMAL_SPREAD), None)
    laws = laws_named(written, scope.conventions) if written else []
    if not laws or laws[0].distribution.name != "normal":
        return shown
    if said := next(iter(find_cue("second-parameter", statement.after)), None):
        return "variance" if said["variance"] else "sd"
    second, head = laws[0].arguments[1], variance(statement.first or ZERO)
    if sym("σ") in letters(second):
        return spread_shown(second) or shown
    results = (fact.result or fact.definition for fact in scope.firm_definitions(CHANCE))
    values = [each.body for each in results if each and each.head == head]
    values += firm_details(scope, Kind.GIVEN).get(head, ())
    is_variance = exact_value(second) in set(map(exact_value, values)) - {None, 1}
    return shown or ("variance" if is_variance else None)


def _is_described(meaning: Law, given: Labelled, sentence: Sentence) -> bool:
    """Its last argument is given again under its label, or the words say what it counts."""
    row = meaning.distribution
    if cue := _COUNTING.get(row.convention):
        return sentence.says(cue)
    return _value_of(row.parameters[-1], row, given) == meaning.arguments[-1]


def stated_moments(phrase: Phrase) -> Iterator[tuple[Term, Term]]:
    """The means and variances, with their values, in "X has mean 5 and standard deviation 2"."""
    subjects = list(filter(is_capital, subjects_listed(phrase.statements("names"))))
    # "The total of 10 items with mean 5" does not say that the total has that mean.
    is_shared = len({family_of(each) or each for each in subjects}) == 1
    if not is_shared or has_cue("aggregate", phrase.words("gap")):
        return
    for label, (value, *others) in labelled_values(phrase, "rest").items():
        if label in _MOMENTS and not others:
            for moment in map(expect if label == "mean" else variance, subjects):
                yield moment, power(value, TWO) if label == "standard deviation" else value


def law_in_words(phrase: Phrase) -> Term | None:
    name = phrase.words("law")
    if name == "standard normal":
        return law("normal", ZERO, ONE).term
    given = labelled_values(phrase, "rest")
    rows = rows_named(name)
    # A rate per hour is not yet the mean of a count, whose window may be another.
    if rows[0].name == "Poisson" and "rate" in given and " per " in phrase.words("rest"):
        return None
    laws = [Law(row, found) for row in rows if (found := _arguments(row, given))]
    positional = given.get("parameter", [])
    if not laws and any(len(row.parameters) == len(positional) for row in rows):
        return call(word(rows[0].name), *positional)
    if len(laws) > 1 and laws[0].arguments == laws[1].arguments:
        return call(word(rows[0].name), *laws[0].arguments)
    return laws[0].term if laws else None


def _arguments(row: Distribution, given: Labelled) -> tuple[Term, ...] | None:
    if row.support == row.parameters and len(given.get("on", ())) == 2:
        return tuple(given["on"])
    values = tuple(filter(None, (_value_of(each, row, given) for each in row.parameters)))
    return values if len(values) == len(row.parameters) else None


def _value_of(parameter: Term, row: Distribution, given: Labelled) -> Term | None:
    is_it = {
        "mean": row.mean == parameter,
        "variance": row.variance == parameter,
        "standard deviation": row.variance == power(parameter, TWO),
    }
    labels = [
        *filter(is_it.get, is_it),
        _LABELS.get(parameter.name, parameter.name),
        parameter.name,
    ]
    values = next((given[label] for label in labels if label in given), [])
    return values[0] if len(values) == 1 else None
