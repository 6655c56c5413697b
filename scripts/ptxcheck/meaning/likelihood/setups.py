"""The likelihoods that a problem's model and data give."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ptxcheck.meaning.likelihood.categories import categorical
from ptxcheck.meaning.likelihood.implied import implied_pairings
from ptxcheck.meaning.likelihood.models import Model, stated_models
from ptxcheck.meaning.likelihood.names import unknowns_in
from ptxcheck.meaning.likelihood.pairing import COINS, Pairing, column_letter, pairings, unobserved
from ptxcheck.meaning.likelihood.ranges import parameter
from ptxcheck.meaning.likelihood.trust import is_trusted
from ptxcheck.meaning.passage import Sentence, Statement, Table
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.model.claim import Basis, Origin, Premise
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Likelihood, Parameter
from ptxcheck.model.term import TWO, ZERO, Term, add, power, pred, rel, sub
from ptxcheck.model.trees import has_op, letters, substitute, subterms

_MOST_SETUPS = 6
_EARLIER_MODELS = 3
_MOST_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Setup:
    likelihood: Likelihood
    origin: Origin
    premises: tuple[Premise, ...] = ()
    # The author's own formula is a line of the working.
    basis: Basis = Basis.SETUP
    # Its constant factor is not known.
    is_scaled: bool = False


def excusing(setups: Sequence[Setup]) -> list[Setup]:
    return [replace(each, origin=Origin.GUESSED) for each in setups]


def derived_at(end: Sentence | Table, unknowns: Sequence[Term]) -> list[Setup]:
    """The likeliest first, and only that one can convict."""
    story, wide = story_of(end), story_of(end, with_other_parts=True)
    if not story.sentences:
        return []
    wanted = tuple(dict.fromkeys([*unknowns, *unknowns_in(story)]))
    others = [wide] if wide.sentences != story.sentences else []
    found = _derived(story, wanted)
    for other in [*others, *_before_each_model(story)]:
        found += excusing(_derived(other, wanted)[:1])
    return found[:_MOST_SETUPS]


def _before_each_model(story: Story) -> list[Story]:
    """A claim that follows several models may be about an earlier one."""
    cuts = [i for i, each in enumerate(story.sentences) if any(map(_is_a_model, each.statements))]
    return [Story(story.sentences[:cut], story.tables) for cut in cuts[1:][::-1][:_EARLIER_MODELS]]


def _is_a_model(statement: Statement) -> bool:
    """`X ~ ...`, or a mean function such as `p_i = ...`."""
    symbols = [relation.symbol for relation in statement.chain.relations]
    if symbols == ["="] and statement.first:
        return any(column_letter(each) != each for each in letters(statement.first))
    return symbols == ["~"]


def _derived(story: Story, unknowns: Sequence[Term]) -> list[Setup]:
    models = stated_models(story, unknowns)
    paired = [each for model in models for each in pairings(model, story)]
    if not paired and len(unknowns) == 1:
        if likelihood := categorical(story, unknowns[0]):
            return [
                Setup(likelihood, Origin.stated_if(not story.says("unusual-data")), is_scaled=True)
            ]
        if all(model.family in (*COINS, "Poisson") for model in models):
            paired = implied_pairings(story, unknowns[0])
    paired = paired or [each for model in models[:1] for each in unobserved(model)]
    if not paired:
        return []
    first, *others = (_setup(each, story, unknowns) for each in paired)
    variables = {model.subject for model in models if model.law and model.family not in COINS}
    return [
        replace(first, origin=Origin.stated_if(len(variables) <= 1 and is_trusted(paired, story))),
        *others,
    ]


def _setup(paired: Pairing, story: Story, unknowns: Sequence[Term]) -> Setup:
    model = paired.model
    factor = substitute(model.density, {VALUE: paired.columns[0].letter})
    free = _free_letters(factor, paired, unknowns)
    ranges = tuple(_range(each, story, model, len(free) == 1) for each in free)
    likelihood = Likelihood(
        factor, ranges, paired.columns, model.support, model.discrete, paired.size
    )
    premises = (
        Premise(model.law.term if model.law else factor, model.span, "the model"),
        Premise(pred("data", *paired.observations[:_MOST_SHOWN]), paired.span, "the observations"),
    )
    return Setup(likelihood, origin=Origin.GUESSED, premises=premises, is_scaled=paired.is_summary)


def _free_letters(factor: Term, paired: Pairing, unknowns: Sequence[Term]) -> list[Term]:
    """The parameters: the letters that are neither data nor a number of trials."""
    model = paired.model
    free = letters(add(factor, *model.support)) - {each.letter for each in paired.columns}
    if model.law:
        whole = (each.args[0] for each in model.law.domain if each.name == "∈")
        free -= letters(add(*whole)) - set(unknowns)
    if general := letters(add(*paired.observations[:1])):
        # Where the observation is a letter, any other that is not estimated is data too.
        free = free & set(unknowns) if unknowns else free
    return sorted(free - general)


def _range(letter: Term, story: Story, model: Model, is_alone: bool) -> Parameter:
    positive = rel(ZERO, "<", letter)
    if model.law is None:
        # A density's parameter is taken to be positive, unless it has a range or is a location.
        stated = parameter(letter, story)
        is_location = sub(VALUE, letter) in subterms(model.density)
        return stated if is_location or stated != Parameter(letter) else Parameter(letter, ZERO)
    implied = model.law.domain
    is_spread = rel(ZERO, "<", power(letter, TWO)) in implied
    is_rate = (
        is_alone and model.family == "Poisson" and not has_op(model.law.mean, "pow", "fn", "add")
    )
    return parameter(letter, story, [*implied, positive] if is_spread or is_rate else implied)
