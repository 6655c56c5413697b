"""Every likelihood that a claim may be about, and which of them can show it to be wrong."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ptxcheck.meaning.likelihood.categories import categorical
from ptxcheck.meaning.likelihood.models import Model, stated_models
from ptxcheck.meaning.likelihood.names import head_of, unknowns_in
from ptxcheck.meaning.likelihood.pairing import Pairing, implied_pairings, pairings
from ptxcheck.meaning.likelihood.ranges import parameter
from ptxcheck.meaning.passage import Sentence, Statement, Table
from ptxcheck.meaning.statistics.counts import time_units
from ptxcheck.meaning.statistics.quotes import equal_sides
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.model.claim import Basis, Premise
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Likelihood, Parameter
from ptxcheck.model.formula import Side
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, ONE, TWO, ZERO, Term, power, pred, rel, sym
from ptxcheck.model.trees import exact_value, has_op, letters, substitute, subterms

_MOST_SETUPS = 6
_EARLIER_MODELS = 3
# With no more values than this, the data may be a misread part of some other kind of report.
_FEW = 2
_COIN = frozenset(["Bernoulli", "binomial"])


@dataclass(frozen=True, slots=True)
class Setup:
    likelihood: Likelihood
    convicts: bool
    premises: tuple[Premise, ...] = ()
    # The author's own formula is a line of the working.
    basis: Basis = Basis.SETUP
    # Its constant factor is not known.
    is_scaled: bool = False


def setups_at(end: Sentence | Table, unknowns: Sequence[Term] = ()) -> list[Setup]:
    """From the model and the data, and then from the formula that the author wrote."""
    story = story_of(end)
    setups = [*derived_at(end, unknowns), *written_in(story, unknowns)]
    return excusing(setups) if _has_few_values(story, unknowns) else setups


def excusing(setups: Sequence[Setup]) -> list[Setup]:
    return [replace(each, convicts=False) for each in setups]


def _has_few_values(story: Story, unknowns: Sequence[Term]) -> bool:
    """The maximum over a list of values, or over whole numbers, is not found by calculus."""
    ranges = (each.last for each in story.statements if each.links and each.first in unknowns)
    is_listed = any(
        each and (each.op == "set" or each.name in ("bb(Z)", "bb(N)")) for each in ranges
    )
    return is_listed or story.says("whole-parameter")


def derived_at(end: Sentence | Table, unknowns: Sequence[Term]) -> list[Setup]:
    story = story_of(end)
    if not story.sentences:
        return []
    unknowns = list(dict.fromkeys([*unknowns, *unknowns_in(story)]))
    found = _derived(story, unknowns)
    wide = story_of(end, with_other_parts=True)
    others = [wide] if wide.sentences != story.sentences else []
    for other in [*others, *_before_each_model(story)]:
        found += [replace(each, convicts=False) for each in _derived(other, unknowns)[:1]]
    return list({each.likelihood: each for each in found[::-1]}.values())[::-1][:_MOST_SETUPS]


def _before_each_model(story: Story) -> list[Story]:
    """A claim that follows several models may be about an earlier one."""

    def is_a_model(statement: Statement) -> bool:
        symbols = [relation.symbol for relation in statement.chain.relations]
        running = statement.first and any(
            each.op == "index" and letters(each.args[1]) for each in letters(statement.first)
        )
        return symbols == ["~"] or bool(running and symbols == ["="])

    cuts = [i for i, each in enumerate(story.sentences) if any(map(is_a_model, each.statements))]
    return [Story(story.sentences[:cut], story.tables) for cut in cuts[1:][::-1][:_EARLIER_MODELS]]


def _derived(story: Story, unknowns: Sequence[Term]) -> list[Setup]:
    models = stated_models(story, unknowns)
    paired = [each for model in models for each in pairings(model, story)]
    if not paired and len(unknowns) == 1:
        if likelihood := categorical(story, unknowns[0]):
            return [Setup(likelihood, not story.says("unusual-data"), is_scaled=True)]
        if all(model.family in (*_COIN, "Poisson") for model in models):
            paired = implied_pairings(story, unknowns[0])
    subjects = {model.subject for model in models if model.law and model.family not in _COIN}
    is_plain = len(subjects) <= 1 and not story.says("unusual-data")
    return [
        _setup(each, story, unknowns, is_plain and place == 0 and _is_trusted(paired, story))
        for place, each in enumerate(paired)
    ]


def _is_trusted(paired: Sequence[Pairing], story: Story) -> bool:
    """The words that report the data hold no number that the reading leaves unexplained."""
    first = paired[0]
    if story.moves_on(first.span):
        return False
    is_poisson = first.model.family == "Poisson"
    times = {exact_value(each.term("t") or ONE) for each in story.cued("stretch-of-time")}
    if first.model.family == "exponential" and len(time_units(story)) > 1:
        return False
    if first.size or len(first.columns[0].values) > _FEW:
        # Counts in windows of two hours do not estimate an hourly rate.
        return not is_poisson or len(first.columns) > 1 or times <= {1}
    sizes = [len(each.columns[0].values) for each in paired]
    if sizes[0] == 1 and max(sizes) > _FEW:
        # The one count may be the last of a list.
        return False
    terms = [term for each in paired for term in (each.model.density, *each.columns[0].values)]
    used = {exact_value(part) or 0 for term in (ZERO, *terms) for part in subterms(term)}
    explained = {
        1,
        2,
        *(whole - part for whole in used for part in used),
        *(times if is_poisson else ()),
    }
    told = [each for each in story.sentences if each.span[1:3] <= first.span[1:3]]
    numbers = (
        phrase
        for each in story.sentences[: len(told) + 1]
        for phrase in each.cued("number-in-words")
    )
    return all(exact_value(each.term("value") or ONE) in explained for each in numbers)


def _setup(paired: Pairing, story: Story, unknowns: Sequence[Term], convicts: bool) -> Setup:
    model, observed = paired.model, paired.columns[0]
    factor = substitute(model.density, {VALUE: observed.letter})
    fixed = {column.letter for column in paired.columns}.union(*map(letters, observed.values[:1]))
    if model.law:
        whole = [each.args[0] for each in model.law.domain if each.name == "∈"]
        fixed |= frozenset[Term]().union(*map(letters, whole)) - set(unknowns)
    free = letters(factor).union(*map(letters, model.support)) - fixed
    if unknowns and any(map(letters, observed.values[:1])):
        # In a general statement, the other letters are data too.
        free &= set(unknowns)
    ranges = tuple(_range(each, story, model, len(free) == 1) for each in sorted(free))
    likelihood = Likelihood(
        factor, ranges, paired.columns, model.support, model.discrete, paired.size
    )
    premises = (
        Premise(model.law.term if model.law else factor, model.span, "the model"),
        Premise(pred("data", *observed.values[:12]), paired.span, "the observations"),
    )
    return Setup(likelihood, convicts, premises, is_scaled=paired.is_summary)


def _range(letter: Term, story: Story, model: Model, is_alone: bool) -> Parameter:
    positive = rel(ZERO, "<", letter)
    if model.law is None:
        # A density's parameter is taken to be positive only if the text gives it no range.
        stated = parameter(letter, story)
        return stated if stated != Parameter(letter) else parameter(letter, story, [positive])
    implied = model.law.domain
    is_spread = rel(ZERO, "<", power(letter, TWO)) in implied
    is_rate = (
        is_alone and model.family == "Poisson" and not has_op(model.law.mean, "pow", "fn", "add")
    )
    return parameter(letter, story, [*implied, positive] if is_spread or is_rate else implied)


def formula_sides(statement: Statement) -> list[Side]:
    """The sides that spell out the likelihood which the statement names."""
    head, relations = head_of(statement.first), statement.chain.relations
    if head is None or head.primes or not head.parameters or not relations:
        return []
    is_scaled = all(each.symbol in "=∝" for each in relations)
    sides = statement.chain.sides if is_scaled else equal_sides(statement)
    return [side for side in sides[1:] if side.term and _is_formula(side.term, head.parameters)]


def _is_formula(term: Term, parameters: Sequence[Term]) -> bool:
    calls = (part for part in subterms(term) if part.op == "call")
    # These may as well be factors, as in p(1 - p).
    factors = (*parameters, sym("n"), sym("k"))
    is_spelt_out = all(part.args[0] in factors for part in calls)
    return (
        is_spelt_out
        and not has_op(term, "prob")
        and not letters(likeliest(term)).isdisjoint(parameters)
    )


def written_in(
    story: Story, unknowns: Sequence[Term] = (), before: Statement | None = None
) -> list[Setup]:
    """The newest formula for the likelihood, over each range that may be meant."""
    statements = story.statements
    for statement in reversed(statements[: statements.index(before)] if before else statements):
        head, sides = head_of(statement.first), formula_sides(statement)
        if head and sides and set(unknowns) <= set(head.parameters):
            sign = not story.says("negative-log-likelihood") or not head.logarithmic
            return [
                Setup(
                    Likelihood(factor, ranges),
                    sign,
                    (Premise(term, side.span),),
                    Basis.PREVIOUS,
                    True,
                )
                for side in dict.fromkeys([sides[-1], sides[0]])
                if (term := side.term)
                for factor in [power(EULER, term) if head.logarithmic else term]
                for ranges in _ranges(head.parameters, story)
            ]
    return []


def _ranges(names: Sequence[Term], story: Story) -> Iterator[tuple[Parameter, ...]]:
    stated = tuple(parameter(each, story) for each in names)
    if len(names) == 1 and stated[0] == Parameter(names[0]):
        if names[0].name in "pθπq":
            yield (Parameter(names[0], ZERO, ONE),)
        yield (Parameter(names[0], ZERO),)
    yield stated
