"""Reading "normal with mean 5 and variance 4" as a law, from the rows of the table alone."""

from __future__ import annotations

from collections.abc import Callable

from ptxcheck.meaning.passage import Phrase
from ptxcheck.model.chance import expect, variance
from ptxcheck.model.distributions import Distribution
from ptxcheck.model.laws import Law, law, rows_named
from ptxcheck.model.term import ONE, TWO, ZERO, Term, call, power

_SYNONYMS = {
    "expected value": "mean",
    "expectation": "mean",
    "average": "mean",
    "over": "on",
    "between": "on",
}
_MOMENTS = {"mean": expect, "variance": variance}
# The words for a parameter that is no moment, by its letter in the table.
_LABELS = {"λ": "rate", "p": "probability", "n": "trials", "k": "degrees of freedom"}


def labelled_values(phrase: Phrase, slot: str) -> dict[str, list[Term]]:
    """The first values that the slot gives under each label, and to each letter."""
    start = phrase.found.start(slot)
    found: dict[str, list[Term]] = {}
    for each in sorted(phrase.sentence.cued("parameter"), key=lambda each: each.found.start()):
        values = each.terms("value")
        if each.found.start() >= start and values:
            is_interval = values[0].op == "tuple"
            label = _SYNONYMS.get(each.words("label"), each.words("label"))
            found.setdefault(label, list(values[0].args) if is_interval else values)
    for statement in phrase.statements(slot):
        if statement.first and statement.last and statement.chain.relations:
            name = (
                "σ²"
                if statement.first == power(Term("sym", (), "σ"), TWO)
                else statement.first.name
            )
            if statement.chain.relations[0].symbol == "=":
                found.setdefault(name, [statement.last])
    return found


def moments_in_words(phrase: Phrase) -> dict[Callable[[Term], Term], Term]:
    """The values that the phrase gives for `expect` and `variance`."""
    given = {label: v[0] for label, v in labelled_values(phrase, "rest").items() if len(v) == 1}
    if "standard deviation" in given:
        given["variance"] = power(given["standard deviation"], TWO)
    return {moment: given[label] for label, moment in _MOMENTS.items() if label in given}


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
        return call(Term("word", (), rows[0].name), *positional)
    if len(laws) > 1 and laws[0].arguments == laws[1].arguments:
        return call(Term("word", (), rows[0].name), *laws[0].arguments)
    return laws[0].term if laws else None


def _arguments(row: Distribution, given: dict[str, list[Term]]) -> tuple[Term, ...] | None:
    if row.support == row.parameters and len(given.get("on", ())) == 2:
        return tuple(given["on"])
    arguments = []
    for parameter in row.parameters:
        moments = {"mean": row.mean, "variance": row.variance}
        labels = [label for label, formula in moments.items() if formula == parameter]
        labels += ["standard deviation"] if row.variance == power(parameter, TWO) else []
        labels += [_LABELS.get(parameter.name, ""), parameter.name]
        values = next((given[label] for label in labels if label in given), None)
        if values is None or len(values) != 1:
            return None
        arguments.append(values[0])
    return tuple(arguments)
