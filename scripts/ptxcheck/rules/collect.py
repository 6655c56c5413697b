"""Running every rule over one section."""

from __future__ import annotations

import os
import sys
import traceback
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ptxcheck.meaning.passage import Frame, Sentence, Table, Voice
from ptxcheck.meaning.reading.walk import read_section
from ptxcheck.meaning.sections import Section
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.errors import DEBUG_VARIABLE
from ptxcheck.model.forms.steps import EqualInEveryPart
from ptxcheck.model.goal import Equal
from ptxcheck.model.source import Span
from ptxcheck.model.trees import factors_in_letters
from ptxcheck.rules.conventions import with_conventions
from ptxcheck.rules.domains import on_stated_ranges
from ptxcheck.rules.hints import apply_hints
from ptxcheck.rules.registry import Rule, all_rules
from ptxcheck.rules.surroundings import with_surroundings


def claims_of(section: Section) -> list[Claim]:
    """In reading order."""
    root = read_section(section)
    claims = [claim for frame in root.frames() for claim in _claims_in(frame)]
    taken = {claim.span: claim.rule for claim in claims if claim.exclusive}
    claims = [claim for claim in claims if taken.get(claim.span, claim.rule) == claim.rule]
    sentences = sorted(root.sentences, key=_start)
    claims = [_finished(_in_place(claim, sentences)) for claim in claims]
    files = {file: place for place, file in enumerate(dict.fromkeys(c.span.file for c in claims))}
    claims = apply_hints(root, claims)
    # Frames are full of cycles, which would otherwise wait for the garbage collector.
    for frame in list(root.frames()):
        vars(frame).clear()
    return sorted(claims, key=lambda c: (files.get(c.span.file, 0), c.span.start))


@lru_cache(maxsize=1 << 10)
def _rules_for(tag: str, has_sentences: bool, has_table: bool) -> list[Rule]:
    has = {"sentence": has_sentences, "table": has_table, "frame": True}
    return [rule for rule in all_rules() if has[rule.kind] and (not rule.tags or tag in rule.tags)]


def _claims_in(frame: Frame) -> Iterator[Claim]:
    sentences = [item for item in frame.items if isinstance(item, Sentence)]
    for rule in _rules_for(frame.tag, bool(sentences), frame.table is not None):
        if rule.kind == "sentence":
            for sentence in sentences:
                for claim in _run(rule, sentence):
                    quoted = claim if claim.latex else replace(claim, latex=sentence.latex)
                    is_shown = sentence.voice == Voice.SHOWN and not claim.has(Cause.ON_SHOW)
                    yield quoted.doubted(Cause.NOT_ASSERTED, sentence.span, when=is_shown)
        else:
            yield from _run(rule, frame.table if rule.kind == "table" and frame.table else frame)


def _run(rule: Rule, subject: Sentence | Table | Frame) -> list[Claim]:
    """A fault in one rule is reported where it arose, and costs no other claim."""
    try:
        return list(rule.check(subject))
    except Exception as error:
        if os.environ.get(DEBUG_VARIABLE):
            traceback.print_exception(error)
        span = subject.block.span if isinstance(subject, Frame) else subject.span
        message = f"ptxcheck failed on it: {type(error).__name__}: {error}"
        return [Claim(rule.name, span, message, obstacle="internal-error")]


def _start(sentence: Sentence) -> Span:
    return sentence.span


def _in_place(claim: Claim, sentences: list[Sentence]) -> Claim:
    """The claim with the readings and the doubts that its place in the text gives it."""
    end_of_file = claim.span._replace(end_line=sys.maxsize)
    if not claim.routes or not (count := bisect_right(sentences, end_of_file, key=_start)):
        return claim
    sentence = sentences[count - 1]
    return with_surroundings(
        with_conventions(on_stated_ranges(claim, sentence), sentence.frame), sentence
    )


def _finished(claim: Claim) -> Claim:
    """Only a repair that could be shown is worth its cost, and an excuse must test every part."""

    def finished(route: Route) -> Route:
        goal = route.goal
        if not isinstance(goal, Equal):
            return route
        repair = goal.repair and route.is_stated and not claim.has(Cause.NOT_ASSERTED)
        is_excuse = route is not claim.routes[0] and factors_in_letters(goal.right)
        form = EqualInEveryPart if is_excuse else Equal
        sides = goal.left, goal.right, goal.context
        return replace(route, goal=form(*sides, goal.approximate, goal.identity, repair))

    return replace(claim, routes=tuple(map(finished, claim.routes)))
