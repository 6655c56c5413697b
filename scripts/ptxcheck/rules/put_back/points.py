"""A point or a parametrization that stands next to the equation of a curve or a surface."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ptxcheck.meaning.passage import Frame, Sentence, Statement, Voice
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.customary_letters import X, Y, Z
from ptxcheck.model.doubt import Cause
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import MATH
from ptxcheck.rules.put_back.values import satisfied

_MOST_WORDS = 5


def on_curves(section: Frame) -> Iterator[Claim]:
    """The words between the two say how they are related, if elsewhere they join two that fit."""
    first_alike: dict[tuple[str, bool], Span] = {}
    for sentence in section.sentences:
        for first, second, between in _neighbours(sentence):
            for curve, point in ((first, second), (second, first)):
                if curve.term and (values := _placed(curve, point.last)):
                    span = first.span.through(second.span)
                    alike = first_alike.setdefault((between, curve is first), span)
                    yield Claim(
                        "put-back",
                        span,
                        "these coordinates do not satisfy the equation",
                        (Route(satisfied(curve.term, values)).in_part(),),
                        latex=rf"{first.latex},\ {second.latex}",
                    ).doubted(Cause.UNNAMED_TASK, alike)


def _neighbours(sentence: Sentence) -> Iterator[tuple[Statement, Statement, str]]:
    if len(sentence.statements) > 1 and sentence.voice is not Voice.SHOWN:
        gaps = (each.strip(" ,") for each in sentence.text.split(MATH)[1:])
        for (first, second), between in zip(pairwise(sentence.statements), gaps, strict=False):
            # In a bare list, a point goes with neither neighbour.
            if between and len(between.split()) <= _MOST_WORDS:
                yield first, second, between


def _placed(curve: Statement, point: Term | None) -> dict[Term, Term]:
    if point is None or point.op not in ("tuple", "vector") or point.name not in ("", "()"):
        return {}
    axes = (X, Y, Z)[: len(point.args)]
    equation = curve.term
    if not (equation and equation.name == "=" and len(axes) == len(point.args) > 1):
        return {}
    is_plain = not has_op(equation, "call", "prime", "diff", "tuple", "vector", "lim")
    used = letters(equation)
    is_telling = len(used) > 1 or (used and letters(point))
    is_fit = is_plain and is_telling and used <= set(axes) and letters(point).isdisjoint(axes)
    return dict(zip(axes, point.args, strict=True)) if is_fit else {}
