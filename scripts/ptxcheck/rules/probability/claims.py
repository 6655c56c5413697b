"""Making a claim that is judged by all that is known of the variables and events."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from ptxcheck.meaning.chance.known import text_before
from ptxcheck.meaning.names import CHANCE
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.routes import ladder


def from_setup(
    rule: str,
    span: Span,
    message: str,
    scope: Scope,
    terms: Sequence[Term],
    goal: Callable[[Context], Goal],
    *,
    may_be_premise: bool = False,
    apart_from: Span | None = None,
    latex: str = "",
    slip: str = "",
) -> Claim:
    """With `may_be_premise`, it is given unless the set-up settles it.

    What was learnt within `apart_from` is left out, since a statement is no evidence for itself.
    """
    own = {fact.term for fact in scope.facts("~") if apart_from and apart_from.contains(fact.span)}

    def in_context(context: Context) -> Goal:
        others = tuple(each for each in context.assumptions if each not in own)
        return goal(replace(context, assumptions=others))

    routes, premises = ladder(scope, (*terms, CHANCE), in_context, values_convict=True)
    return Claim(
        rule,
        span,
        message,
        routes,
        may_be_given=may_be_premise,
        latex=latex,
        premises=premises,
        slip=slip,
    )


def is_put_to_the_reader(frame: Frame, *, or_partial: bool = True) -> bool:
    """The problem asks whether this is a distribution, or says that it is not all of one."""
    around = f"{text_before(frame)} {frame.setting.text}"
    is_partial = or_partial and has_cue("part-of-a-distribution", around)
    return is_partial or has_cue("maybe-no-distribution", around)
