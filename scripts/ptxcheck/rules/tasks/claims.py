"""The claim that two expressions, standing apart in the text, are equal."""

from __future__ import annotations

from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.rules.routes import ladder, varying_letters


def equality_claim(
    rule: str,
    message: str,
    scope: Scope,
    sides: tuple[Side, Side],
    *,
    approximate: bool = False,
    values_convict: bool = False,
) -> Claim:
    """It stands at the second side. Both must have been read."""
    earlier, later = sides
    old, new = earlier.term, later.term
    assert old is not None and new is not None
    routes, premises = ladder(
        scope,
        (old, new),
        lambda context: Equal(old, new, context, approximate),
        values_convict=values_convict,
        varying=varying_letters(scope, old, new),
    )
    return Claim(
        rule,
        later.span,
        message,
        routes,
        latex=f"{earlier.latex} = {later.latex}",
        against=earlier.span,
        parts=((new, later.span), *later.parts),
        premises=premises,
    )
