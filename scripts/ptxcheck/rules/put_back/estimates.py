"""An estimate, against the equation that has just been solved for it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ptxcheck.meaning.likelihood.names import estimated_by, head_of, without_hats
from ptxcheck.meaning.passage import REPLIES, Frame, Sentence, Statement
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.forms.solving import Follows, Strictness
from ptxcheck.model.goal import Equal, Goal
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import CHANCE_OPS, ZERO, Term, rel
from ptxcheck.model.trees import has_op, letters, rewrite, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.put_back.values import claim_about
from ptxcheck.rules.tasks.replies import equates


def as_solutions(section: Frame) -> Iterator[Claim]:
    """It only refutes, since what was taken for the equation may be an identity."""
    formulas = ((s, e) for s in section.sentences for e in s.statements if e.term and e.term.args)
    for (earlier, before), (sentence, given) in pairwise(formulas):
        unknown = estimated_by(given.first) if equates(given) else None
        unknown = None if estimated_by(before.first) else unknown
        is_solved = unknown and any(has_cue(e, given.before) for e in ("arriving-at", "solving-it"))
        first, second = (e.frame.within(REPLIES) or e.frame.setting for e in (earlier, sentence))
        if unknown and is_solved and first is second and not second.setting.says("at-an-end"):
            goal = _solves(_plain(given.terms_at(0)[1]), unknown, _equation(before, sentence))
            if goal and is_asserted(sentence, given):
                routes = (Route(goal, Basis.PREVIOUS).in_part(),)
                claim = claim_about([given], "this does not solve the equation", routes)
                yield replace(claim, against=before.span)


def _equation(before: Statement, sentence: Sentence) -> list[Term]:
    """Its last two sides, or its last and what the words set that equal to."""
    if (head := head_of(before)) and not head.order:
        return []
    others = [each.term("value") for each in sentence.cued("set-equal-to")]
    sides = [each.term for each in before.chain.sides] if others or equates(before) else []
    return [_plain(each or ZERO) for each in [*sides, *others][-2:]]


def _plain(term: Term) -> Term:
    """An estimator in X may solve an equation in x."""
    return rewrite(without_hats(term), lambda part: part._replace(name=part.name.replace("X", "x")))


def _names(*terms: Term) -> set[str]:
    """The same for `Σx_i` and for `n x̄`."""
    parts = (part for each in terms for part in subterms(each) if part.op in ("sym", "word"))
    return {undress(each.name)[1] for each in parts} - {*"nie"}


def _solves(value: Term, unknown: Term, sides: list[Term]) -> Goal | None:
    is_plain = len(sides) == 2 and unknown not in sides and not _names(value) & _names(unknown)
    if not is_plain or _names(*sides) != _names(unknown, value):
        return None
    equation = rel(sides[0], "=", sides[1])
    if has_op(likeliest(equation), "call", "diff", "prime", "int", *CHANCE_OPS):
        return None
    if letters(equation) == {unknown}:
        return Follows(equation, rel(unknown, "=", value), Strictness.SOME, unknown=unknown)
    left, right = (substitute(each, {unknown: value}) for each in sides)
    is_filled = letters(value) and not _names(left, right) & _names(unknown)
    return Equal(left, right, identity=True, repair=False) if is_filled else None
