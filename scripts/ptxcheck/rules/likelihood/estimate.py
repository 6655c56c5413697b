"""Estimates, derived again as the global maximum of the likelihood."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.likelihood.models import definitions_in, filled
from ptxcheck.meaning.likelihood.names import MOMENT_LABELS, PARAMETERS, head_of, unknowns_in
from ptxcheck.meaning.likelihood.setups import Setup, setups_at, unlisted
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.givens import Quoted, Wording
from ptxcheck.meaning.statistics.problem import problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.wording import is_understood
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.likelihood import Estimate
from ptxcheck.model.goal import Goal
from ptxcheck.model.term import sym
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import find_cue, has_cue
from ptxcheck.rules.inference.claims import is_reporting, reported
from ptxcheck.rules.likelihood.claims import with_routes
from ptxcheck.rules.likelihood.invariance import by_invariance
from ptxcheck.rules.registry import sentence_rule

_NOT_THE_MAXIMUM = "this is not where the likelihood is greatest"
_NOT_THE_MOMENTS = "this does not give the model the moments of the data"
_NOT_THE_PROPORTION = "the data give another proportion"


@sentence_rule("estimate")
def estimate(sentence: Sentence) -> Iterator[Claim]:
    r"""A maximum likelihood estimate is where the likelihood is greatest, endpoints included.

    It is derived again from the model and the data: exactly for one parameter, and by a numerical
    fit for several. A formula in n observations is checked too, and so are a function of the
    estimates, an estimate by the method of moments and a sample proportion.

    Wrong:
        <p>Counts from <m>\Poiss(\lambda)</m> are observed to be 4, 1, 6 and 9.
        The MLE is <m>\widehat{\lambda} = 20/3</m>.</p>

    Right:
        <p>Counts from <m>\Poiss(\lambda)</m> are observed to be 4, 1, 6 and 9.
        The MLE is <m>\widehat{\lambda} = 20/4</m>.</p>
    """
    for each in reported(sentence, [Quantity.ESTIMATE, Quantity.BY_MOMENTS]):
        yield from _claims(sentence, each)
    yield from by_invariance(sentence) if is_reporting(sentence) else ()


def _claims(sentence: Sentence, quoted: Quoted) -> Iterator[Claim]:
    """A hat that nothing shows to be an MLE is checked only as a sample proportion."""
    problem, quote = problem_at(sentence), quoted.quote
    is_only_method = sentence.says("mle") and not sentence.says("other-estimator")
    by_moments = _is_by_moments(quoted, sentence)
    is_said = by_moments or is_only_method or has_cue("mle", quoted.lead) or not quoted.symbol
    if "tilde" in quoted.name and not is_said:
        return
    is_mle = is_said or problem.says("about-likelihood") or any(map(head_of, problem.statements))
    is_general = bool(letters(quote.term))
    usual = sym("λ" if problem.says("rate-of-events") else "p")
    # By invariance, `ψ̂` is what the formula for ψ gives at the estimates.
    defined = (each for each in definitions_in(problem, ()) if each[0] not in PARAMETERS)
    formulas = {head: body for head, body in defined if set() < letters(body) <= PARAMETERS}
    aim = quoted.target and filled(quoted.target, formulas)
    wanted = sorted(letters(aim)) if aim else unknowns_in(problem.statements)
    earlier = (
        e
        for e in problem.quoted(Quantity.ESTIMATE)
        if letters(e.quote.term) and e.span < quote.span
    )
    others = {e.target: e.quote.term for e in earlier if e.target and e.target != aim}

    def goal(setup: Setup) -> Goal | None:
        model = setup.likelihood
        if is_general and not model.columns and aim in model.letters:
            # The other parameters stand at their own estimates.
            model = model.as_function_of({*model.letters} - others.keys())
            model = replace(model, factor=filled(model.factor, others))
        target = aim or (model.letters[0] if len(model.letters) == 1 else None)
        is_a_count = model.discrete and len(model.rows) == 1 and model.support[1].op == "num"
        is_meant = is_mle or (is_a_count and not is_general and not problem.says("two-samples"))
        is_meant &= bool(model.columns) or not by_moments
        if target and letters(target) and letters(target) <= set(model.letters) and is_meant:
            return Estimate(model, target, quote.term, quote.precision, by_moments)
        return None

    # "The MLE of the mean" may be that of a function of the parameter.
    is_of_the_parameter = quoted.target or not has_cue("of-something", quoted.lead)
    is_offered = is_said or not problem.says("other-estimator")
    is_sure = (
        bool(is_of_the_parameter) and is_offered and is_understood(sentence, quote.span, quoted)
    )
    is_sure &= not (by_moments and problem.says("other-moments"))
    message = _NOT_THE_MAXIMUM if is_mle else _NOT_THE_PROPORTION
    claim = Claim(
        "estimate", quote.span, _NOT_THE_MOMENTS if by_moments else message, slip=quote.slip
    )
    setups = setups_at(sentence, wanted) or ([] if wanted else setups_at(sentence, [usual]))
    if not setups and len(wanted) == 1 and wanted[0].name != "σ" and not (by_moments or is_general):
        setups = list(unlisted(problem, wanted[0]))
    claim = with_routes(claim, problem, setups, goal, is_sure=is_sure)
    if claim.routes:
        is_worked_out = is_offered and any(map(head_of, problem.statements))
        yield claim.or_given(when=not (is_said or is_worked_out) and (is_general or not is_mle))
    elif sentence.says("mle") and not is_general:
        yield replace(claim, obstacle="no-model")


def _is_by_moments(quoted: Quoted, sentence: Sentence) -> bool:
    """Its label says so, or the method that its sentence, or else its problem, has named."""
    label = quoted.name.rstrip("²").partition("_")[2].lower()
    if quoted.quantity is Quantity.BY_MOMENTS or label[:1] == "m":
        return not label or label in MOMENT_LABELS
    told = " ".join(each.text for each in problem_at(sentence).all(Wording))
    for text in (quoted.lead, sentence.text, told):
        if methods := {bool(each["moments"]) for each in find_cue("method-named", text)}:
            return methods == {True}
    return False
