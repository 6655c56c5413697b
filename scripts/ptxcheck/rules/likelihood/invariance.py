"""The estimate of something that depends on the parameter, from the parameter's own estimate."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.likelihood.names import estimated_by
from ptxcheck.meaning.likelihood.pairing import units_in
from ptxcheck.meaning.likelihood.setups import sampling_at
from ptxcheck.meaning.passage import REPLIES, Sentence
from ptxcheck.meaning.statistics.givens import Quoted
from ptxcheck.meaning.statistics.problem import problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import quote_of
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.forms.likelihood import Expected
from ptxcheck.model.goal import Goal
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import CHANCE_OPS, ONE, Term, sym
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.rules.likelihood.claims import SUMMARIES, after_its_working


def by_invariance(sentence: Sentence) -> Iterator[Claim]:
    """The value that closes a sentence on invariance is that of what is to be estimated."""
    if not (sentence.statements and any(map(sentence.says, ("invariance", "mle")))):
        return
    problem, closing = problem_at(sentence), sentence.statements[-1]
    stated = [e for e in problem.quoted(Quantity.ESTIMATE) if e.start < closing.span.start]
    estimates = {e.target: e.quote.result for e in stated if e.target and not letters(e.quote.term)}
    others = {e.quantity for e in problem.all(Quoted) if closing.span.contains(e.span)}
    is_other = others - {Quantity.ESTIMATE, *SUMMARIES} or estimated_by(closing.first) in estimates
    quote = quote_of(closing)
    if not quote or len(estimates) != 1 or is_other or len(closing.after.split()) > 2:
        return
    is_converted = len(units_in(problem, "unit-of-time")) > 1
    goals = () if is_converted else _goals(sentence, estimates, quote.term)
    if routes := tuple(Route(each, Basis.PREVIOUS) for each in goals):
        message = "the parameter's estimate gives another value"
        claim = Claim("estimate", quote.span, message, routes, slip=quote.slip)
        yield after_its_working(claim, sentence)


def _goals(sentence: Sentence, estimates: dict[Term, Term], shown: Term) -> Iterator[Goal]:
    """By the problem's own formula for it, or else by the model."""
    earlier = (e for e in sentence.frame.setting.sentences if e.span < sentence.span)
    asking = [e for e in earlier if sentence.says("invariance") and not e.frame.within(REPLIES)]
    phrases = [each for e in (*asking, sentence) for each in e.cued("feature-estimated")]
    phrases = [each for each in phrases if sentence.statements[-1] not in each.statements()]
    if not phrases:
        return
    feature, named = phrases[-1].words("feature"), phrases[-1].statements("target")
    summary = next((make(sym("X")) for name, make in SUMMARIES.items() if name == feature), None)
    wanted = likeliest(named[0].first or ONE) if named else summary
    # A probability that words describe is the one whose formula has just been recalled.
    chains = problem_at(sentence).statements if wanted else sentence.statements
    sides = ((likeliest(each.first or ONE), likeliest(each.last or ONE)) for each in chains)
    formulas = [
        body
        for head, body in sides
        if (head == wanted if wanted else head.op == "prob") and not has_op(body, *CHANCE_OPS)
        if body.args and letters(body) == estimates.keys()
    ]
    yield from (Agrees((substitute(each, estimates),), shown) for each in formulas)
    for setup in () if formulas else sampling_at(sentence, frozenset(estimates)):
        model = setup.likelihood
        if wanted and has_op(wanted, *CHANCE_OPS) and model.letters == (*estimates,):
            factor, low, high = (substitute(e, estimates) for e in (model.factor, *model.support))
            fitted = replace(model, factor=factor, support=(low, high), parameters=(), size=ONE)
            yield Expected(fitted, wanted, shown)
