"""The likelihoods that a problem gives: from its model and data, and as the author wrote one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from ptxcheck.meaning.likelihood.models import models_of, usual_model
from ptxcheck.meaning.likelihood.names import CHANCES, PARAMETERS, head_of, unknowns_in
from ptxcheck.meaning.likelihood.pairing import COINS, Pairing, pairings, summarised
from ptxcheck.meaning.likelihood.ranges import ceilings, parameter
from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.passage import Sentence, Statement, Table
from ptxcheck.meaning.statistics.givens import Belief, Modelled
from ptxcheck.meaning.statistics.problem import Problem, problem_at, section_so_far
from ptxcheck.meaning.statistics.quantities import Whose
from ptxcheck.meaning.statistics.quotes import equal_sides
from ptxcheck.model.chance import observed
from ptxcheck.model.claim import Basis, Origin, Premise
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Column, Likelihood, Model, Parameter
from ptxcheck.model.formula import Side
from ptxcheck.model.notation import likeliest
from ptxcheck.model.source import Span
from ptxcheck.model.term import (
    EULER,
    ONE,
    TWO,
    ZERO,
    Term,
    add,
    power,
    pred,
    rel,
    sub,
    sym,
    unsquared,
)
from ptxcheck.model.trees import has_op, letters, substitute, subterms

_MOST_SETUPS = 6
_MOST_SHOWN = 12


class Setup(NamedTuple):
    likelihood: Likelihood
    origin: Origin
    premises: tuple[Premise, ...]
    # The author's own formula is a line of the working, and may lack a constant factor.
    basis: Basis = Basis.SETUP

    def guessed(self) -> Setup:
        return self._replace(origin=Origin.GUESSED) if self.origin is Origin.STATED else self


def setups_at(place: Sentence | Table, unknowns: Sequence[Term] = ()) -> list[Setup]:
    setups = [*derived_at(place, unknowns), *written_in(problem_at(place), unknowns)]
    # The best of a few values need not be the best of all, and must not pass for it.
    is_listed = problem_at(place).says("few-candidates") and isinstance(place, Sentence)
    return [each._replace(origin=Origin.CUSTOMARY) for each in setups] if is_listed else setups


def derived_at(place: Sentence | Table, unknowns: Sequence[Term]) -> list[Setup]:
    """The likeliest first, and only that one can convict."""
    own, wide = problem_at(place), problem_at(place, with_other_parts=True)
    wanted = tuple(dict.fromkeys([*unknowns, *unknowns_in(own.statements)]))
    section = section_so_far(place)
    found = list(_derived(own, section, wanted))[:_MOST_SETUPS]
    if wide.givens != own.givens:
        found += [each.guessed() for each in _derived(wide, section, wanted)][:1]
    return found


def _derived(problem: Problem, section: Problem, unknowns: Sequence[Term]) -> Iterator[Setup]:
    given = models_of(problem, unknowns)
    paired = [
        (each.span, pairing)
        for each in given
        for pairing in pairings(each.models[0], each.subject, problem, section)
    ]
    may_assume = all(each.models[0].family in (*COINS, "Poisson") for each in given)
    usual = usual_model(problem, unknowns[0]) if may_assume and len(unknowns) == 1 else None
    if usual and not paired:
        found = pairings(usual, None, problem, section)
        # Only numbers can show that the data are not those of the law that is named.
        needs_numbers = problem.all(Modelled) or usual.family in COINS
        paired = [(each.span, each) for each in found if not (each.size and needs_numbers)]
    # A formula beside a named law is its density, and no second model.
    rivals = {e.span for e in given if not e.is_worded and e.subject and e.models[0].law}
    for place, (span, pairing) in enumerate(paired):
        setup = _setup(pairing, span, problem, unknowns)
        is_first = len(rivals) <= 1 and not place and not _is_restricted(setup.likelihood, problem)
        yield setup if is_first else setup.guessed()


def sampling_at(sentence: Sentence, mentioned: frozenset[Term]) -> Iterator[Setup]:
    """The problem's one model, with no data. The size is 1 unless the sample is a general one."""
    problem = problem_at(sentence)
    unknowns = sorted(each for each in mentioned if each in PARAMETERS or not each.name.isascii())
    given = models_of(problem, unknowns, or_known=True)
    given = [each for each in given if not each.is_worded] or given
    given = [each for each in given if each.subject] or given
    sizes = {observed(e.letter): e.size for e in problem.samples if e.size and e.letter}
    is_plain = len({each.span for each in given}) == 1 and not problem.says("not-independent")
    for each in given:
        letter = observed(subject_of(each.subject or next(iter(sizes), sym("x"))))
        pairing = Pairing(each.models[0], (Column(letter, ()),), each.span, sizes.get(letter, ONE))
        setup = _setup(pairing, each.span, problem, ())
        yield setup if is_plain else setup.guessed()


def beliefs_at(sentence: Sentence, whose: Whose, before: Span) -> Iterator[Setup]:
    """The parameter under each prior, or under each posterior: derived, and then as last stated."""
    problem = problem_at(sentence)
    given = problem.all(Belief)
    beliefs = [each for each in given if each.span.end <= before.start or each.whose is Whose.PRIOR]
    priors = [(e, model) for e in beliefs if e.whose is Whose.PRIOR for model in e.models]
    sides = (side.term for each in problem.statements for side in each.chain.sides)
    formulas = add(*map(likeliest, filter(None, sides)))
    # The p of `p(λ | y)` is no parameter.
    applied = {part.args[0] for part in subterms(formulas) if (part.op, part.name) == ("call", ";")}
    used = letters(formulas) - applied
    letter = next(
        filter(None, [*(e.subject for e in beliefs), *sorted(PARAMETERS & used)]), sym("θ")
    )

    def believing(setup: Setup, belief: Belief, model: Model) -> Setup:
        prior, place = substitute(model.density, {VALUE: letter}), Parameter(letter, *model.support)
        premise = Premise(prior, belief.span, f"the {belief.whose.name.lower()}")
        whole = replace(setup.likelihood, parameters=(place,), prior=prior)
        return setup._replace(likelihood=whole, premises=(premise, *setup.premises))

    nothing = Setup(Likelihood(ONE, ()), Origin.STATED, ())
    data = [nothing] if whose is Whose.PRIOR else derived_at(sentence, [letter])
    for setup in data or unlisted(problem, letter):
        yield from (believing(setup, *prior) for prior in priors)
    rows = {model.law.distribution for _, model in priors if model.law}
    for belief in [each for each in beliefs if each.whose is whose is Whose.POSTERIOR][-1:]:
        alike = [each for each in belief.models if each.law and each.law.distribution in rows]
        for model in alike or belief.models:
            yield believing(nothing._replace(basis=Basis.PREVIOUS), belief, model)


def unlisted(problem: Problem, letter: Term) -> Iterator[Setup]:
    """The data are known by their size and mean, or are the one x of `X | θ ~ law`."""
    for each in models_of(problem, [letter]):
        found = list(summarised(each.models[0], problem))
        if each.subject and not found:
            column = Column(VALUE, (observed(each.subject),))
            found = [Pairing(each.models[0], (column,), each.span)]
        yield from (_setup(pairing, each.span, problem, [letter]) for pairing in found)


def _is_restricted(likelihood: Likelihood, problem: Problem) -> bool:
    """The data are unusual, or the set-up lists a parameter's values or fixes one of several."""
    told = takewhile(lambda each: not head_of(each), problem.statements)
    offered = {
        each.last
        for each in told
        if each.first in likelihood.letters and each.last and len(equal_sides(each)) > 1
        if unsquared(each.last) != sym("σ")
    }
    sets = (each.last for each in problem.statements if each.first in likelihood.letters)
    has_set = any(each.op == "set" or each.name in ("bb(Z)", "bb(N)") for each in sets if each)
    is_fixed = bool(offered) and len(offered) + len(likelihood.letters) > 2
    return has_set or is_fixed or problem.says("unusual-data")


def _setup(paired: Pairing, span: Span, problem: Problem, unknowns: Sequence[Term]) -> Setup:
    model, observed = paired.model, paired.columns[0]
    factor = substitute(model.density, {VALUE: observed.letter})
    # The parameters are the letters that are neither data nor a number of trials.
    free = letters(add(factor, *model.support)) - {each.letter for each in paired.columns}
    whole = [each.args[0] for each in model.law.domain if each.name == "∈"] if model.law else []
    free -= letters(add(*whole)) - set(unknowns)
    if general := letters(add(*observed.values[:1])):
        free = (free & set(unknowns) if unknowns else free) - general
    ranges = tuple(_range(each, problem, model, len(free) == 1) for each in sorted(free))
    likelihood = Likelihood(
        factor, ranges, paired.columns, model.support, model.discrete, paired.size
    )
    premises = (
        Premise(model.law.term if model.law else factor, span, "the model"),
        Premise(pred("data", *observed.values[:_MOST_SHOWN]), paired.span, "the observations"),
    )
    return Setup(likelihood, paired.origin, premises)


def _range(letter: Term, problem: Problem, model: Model, is_alone: bool) -> Parameter:
    if model.law is None:
        # A density's parameter is taken to be positive, unless it has a range or is a location.
        stated = parameter(letter, problem)
        is_location = sub(VALUE, letter) in subterms(model.density)
        tops = ceilings(letter, model.density) if letter in CHANCES else ()
        usual = parameter(letter, problem, [rel(ZERO, "<", letter), *tops])
        return stated if is_location or stated != Parameter(letter) else usual
    implied = model.law.domain
    is_spread = rel(ZERO, "<", power(letter, TWO)) in implied
    is_rate = model.family == "Poisson" and not has_op(model.law.mean, "pow", "fn", "add")
    positive = [rel(ZERO, "<", letter)] if is_spread or (is_alone and is_rate) else []
    return parameter(letter, problem, [*implied, *positive])


def formula_sides(statement: Statement) -> list[Side]:
    """The sides that spell out the likelihood which the statement names."""
    head = head_of(statement)
    if head is None or head.order or not head.parameters:
        return []
    # After ≈ stands a parabola, or some other approximation.
    exact = takewhile(lambda link: link.relation.symbol in "=∝", statement.links)
    return [side for *_, side in exact if side.term and _is_formula(side.term, head.parameters)]


def _is_formula(term: Term, parameters: Sequence[Term]) -> bool:
    # These may as well be factors, as in p(1 - p).
    factors = (*parameters, sym("n"), sym("k"))
    is_spelt_out = all(part.args[0] in factors for part in subterms(term) if part.op == "call")
    has_parameter = not letters(likeliest(term)).isdisjoint(parameters)
    return is_spelt_out and has_parameter and not has_op(term, "prob")


def written_in(problem: Problem, unknowns: Sequence[Term]) -> Iterator[Setup]:
    """The newest formula for the likelihood, over each range that may be meant."""
    for statement in reversed(problem.statements):
        head, sides = head_of(statement), formula_sides(statement)
        if not (head and sides and set(unknowns) <= set(head.parameters)):
            continue
        for term in dict.fromkeys(filter(None, (sides[-1].term, sides[0].term))):
            factor = power(EULER, term) if head.logarithmic else term
            for ranges in _ranges(head.parameters, factor, problem):
                model, premises = Likelihood(factor, ranges), (Premise(term, statement.span),)
                origin = Origin.stated_if(not _is_restricted(model, problem))
                yield Setup(model, origin, premises, Basis.PREVIOUS)
        return


def _ranges(names: Sequence[Term], factor: Term, problem: Problem) -> list[tuple[Parameter, ...]]:
    """A lone parameter whose range is not given may be a probability, a rate or a location."""
    stated, letter = tuple(parameter(each, problem) for each in names), names[0]
    if stated != (Parameter(letter),):
        return [stated]
    chance, rate = (Parameter(letter, ZERO, ONE),), (Parameter(letter, ZERO),)
    # The `1 - θ` of a normal likelihood is a distance from an observation.
    parts = list(subterms(factor))
    is_bell = EULER in parts and any(unsquared(each) != each for each in parts)
    if letter in CHANCES and not is_bell and (tops := list(ceilings(letter, factor))):
        return [(parameter(letter, problem, [rel(ZERO, "≤", letter), *tops]),)]
    return [chance, rate, stated] if letter in CHANCES else [rate, stated]
