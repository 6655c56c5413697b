"""`ptxcheck explain`: how a line was read, and how each claim on it was decided."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from itertools import zip_longest

from ptxcheck.model.claim import Basis, Route
from ptxcheck.model.finding import Explanation
from ptxcheck.model.goal import Context, Equal, Holds, Outcome
from ptxcheck.model.reasons import describe
from ptxcheck.model.term import Term
from ptxcheck.model.text import show
from ptxcheck.report.formats.text import render_findings
from ptxcheck.report.wording.findings import place
from ptxcheck.report.wording.palette import Palette
from ptxcheck.report.wording.plain import printable

BASES = {Basis.SETUP: "from the set-up", Basis.PREVIOUS: "from the line before"}


def render(explanations: Sequence[Explanation], palette: Palette) -> str:
    if not explanations:
        return "No claim stands on this line. For a step, name the line of its right-hand side.\n"
    blocks = (
        "\n".join([render_findings([each.finding], palette), *map(printable, working(each))])
        for each in explanations
    )
    return "\n\n".join(blocks) + "\n"


def working(explanation: Explanation) -> Iterator[str]:
    claim = explanation.claim
    if claim.routes:
        yield f"  read as  {_shown(claim.routes[0].goal)}"
    elif claim.parts:
        yield f"  read as  {show(claim.parts[0][0])}"
    for premise in dict.fromkeys(claim.premises):
        yield f"  using    {show(premise.term)}   from {place(premise.span)}"
    for number, (route, outcome) in enumerate(zip_longest(claim.routes, explanation.outcomes), 1):
        yield from _route(number, route, outcome)
    for doubt in explanation.finding.doubts:
        state = "closed" if doubt.closed_by else "open  "
        yield f"  doubt, {state}  {describe(doubt.cause)}   from {place(doubt.span or claim.span)}"
        if doubt.closed_at:
            yield f"      {doubt.closed_by}   see {place(doubt.closed_at)}"


def _route(number: int, route: Route, outcome: Outcome | None) -> Iterator[str]:
    power = "" if route.is_stated else f" ({route.origin}: it can pass the claim, but not fail it)"
    yield f"  route {number}, {BASES[route.basis]}{power}: {_outcome(outcome)}"
    yield f"      {_shown(route.goal)}"
    context = getattr(route.goal, "context", Context())
    for definition in context.definitions:
        yield f"      where {show(definition.head)} = {show(definition.body)}"
    for assumption in context.assumptions:
        yield f"      given {show(assumption)}"


def _outcome(outcome: Outcome | None) -> str:
    if outcome is None:
        return "not needed"
    notes = [str(outcome.status), describe(outcome.reason)]
    if witness := outcome.witness:
        sides = witness.sentence or f"{witness.left} against {witness.right}"
        notes.append(f"at {witness.point}, {sides}" if witness.point else sides)
    return "; ".join(filter(None, notes))


def _shown(value: object) -> str:
    """A goal, or a part of one. A form with no notation of its own goes by its name and fields."""
    if isinstance(value, Term):
        return show(value)
    if isinstance(value, Equal):
        return f"{show(value.left)} {'≈' if value.approximate else '='} {show(value.right)}"
    if isinstance(value, Holds):
        return show(value.proposition)
    if isinstance(value, tuple):
        return f"[{', '.join(map(_shown, value))}]"
    if not is_dataclass(value):
        return str(value)
    parts = ((field.name, getattr(value, field.name)) for field in fields(value))
    listed = (
        f"{name}: {_shown(part)}"
        for name, part in parts
        if not isinstance(part, Context) and part not in (None, (), "")
    )
    return f"{type(value).__name__}({'; '.join(listed)})"
