"""Applying the hints `skip` and `false`, and reporting any hint that does nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.statistics.givens import DATA, Belief, Joint, Modelled
from ptxcheck.model.claim import Claim
from ptxcheck.model.document import Hint
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.source import Span
from ptxcheck.rules.registry import frame_rule

_IDLE = {
    "assume": "no claim after this hint uses it; it must be a relation such as 0 < p < 1",
    "data": "no claim after this hint uses it; write 2, 0, 3 or 14 of 40 or 9 calls in 2 hours",
    "model": r"no claim after this hint uses it; it must be a law such as X \sim Exp(\lambda)",
    "false": "no claim stands in the element after this hint",
    "skip": "no claim stands in the element after this hint",
}
_STATED = {"model": (Modelled, Belief, Joint), "data": DATA}


@frame_rule("hint")
def hints(frame: Frame) -> Iterator[Claim]:
    r"""A hint must do something.

    `assume` adds a fact for the rest of its block, and `model` and `data` state those of a problem
    in statistics. `skip` and `false` govern the element or row that follows them.
    A hint that bears on no claim is suspect, and so is a `false` before a claim
    that could not be decided. A `false` before a claim that holds is wrong.

    Wrong:
        <p><!-- ptxcheck: false a common slip --><m>(-3)^2 = 9</m></p>

    Right:
        <p><!-- ptxcheck: false a common slip --><m>-3^2 = 9</m></p>
    """
    for hint, _ in frame.hints:
        yield Claim("hint", hint.span, _IDLE[hint.kind], doubts=doubt(Cause.IDLE_HINT))


def apply_hints(root: Frame, claims: list[Claim]) -> list[Claim]:
    """Change the claims that hints govern, and withdraw the report of each hint that is used."""
    used: set[Span] = set()
    hinted = ((frame, *pair) for frame in root.frames() for pair in frame.hints)
    for frame, hint, governed in hinted:
        if hint.kind in _STATED:
            used |= {hint.span} if _is_drawn_on(hint, frame, claims) else set()
            continue
        for place, claim in enumerate(claims):
            if hint.kind == "assume":
                if any(premise.span == hint.span for premise in claim.premises):
                    used.add(hint.span)
            elif claim.rule != "hint" and governed.contains(claim.span) and _is_checked(claim):
                used.add(hint.span)
                claims[place] = _hinted(claim, hint)
    return [claim for claim in claims if claim.rule != "hint" or claim.span not in used]


def _is_drawn_on(hint: Hint, frame: Frame, claims: list[Claim]) -> bool:
    """It was read, and something after it is derived by a rule other than the step's."""
    read = (each.reading for each in frame.closing.since(frame.scope) if each.span == hint.span)
    later = (e for e in claims if e.span > hint.span and e.routes and e.rule != "step")
    return any(isinstance(each, _STATED[hint.kind]) for each in read) and any(later)


def _is_checked(claim: Claim) -> bool:
    return bool(claim.routes or claim.obstacle) or not claim.has(Cause.NOT_ASSERTED)


def _hinted(claim: Claim, hint: Hint) -> Claim:
    if hint.kind == "false":
        return replace(claim, hint=hint.span)
    reason = " ".join(hint.argument.text.split())
    return Claim(
        claim.rule,
        claim.span,
        f"skipped: {reason}" if reason else "skipped",
        obstacle="skipped",
        latex=claim.latex,
    )
