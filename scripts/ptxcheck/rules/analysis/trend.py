"""Where a function is positive, increasing or concave up, and where it is not."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Voice
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.solving import Follows, Strictness, defined, is_equation
from ptxcheck.model.goal import Context, Every, Goal, Holds
from ptxcheck.model.source import Span
from ptxcheck.model.term import ZERO, Term, any_of, fn, rel, sub
from ptxcheck.model.trees import letters, subterms
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.analysis.functions import (
    Function,
    ends_of,
    function_named,
    is_stated_at,
    is_turn_or_end,
    stated_ranges,
    subject_of_phrase,
)
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.reading.solution_sets import condition_of

# Which derivative each word is about, and how that compares with zero. Authors call
# x^2 positive and x^3 increasing, so a zero is no counterexample.
_TRENDS = {
    "positive": (0, "≥"),
    "negative": (0, "≤"),
    "increasing": (1, "≥"),
    "decreasing": (1, "≤"),
    "concave up": (2, "≥"),
    "convex": (2, "≥"),
    "concave down": (2, "≤"),
}
_RISING = (">", "≥")


class _Said(NamedTuple):
    """Something said of a function, at some stretch of the sentence's text."""

    start: int
    end: int
    span: Span
    function: Function
    # The function, or the derivative that the word is about.
    value: Term
    symbol: str
    level: Term = ZERO

    @property
    def gap(self) -> Term:
        return self.value if self.level == ZERO else sub(self.value, self.level)


class _Stretch(NamedTuple):
    said: _Said
    statement: Statement
    region: Term


@sentence_rule("trend")
def trend(sentence: Sentence) -> Iterator[Claim]:
    r"""A function is positive, increasing or concave up wherever the text says it is.

    Where a sentence gives both directions, each interval must run as far as the behaviour does,
    or to an end of the stated domain. An end may be rounded.

    Wrong:
        <p>Let <m>f(x) = 10x - x^2</m>.
        Then <m>f</m> is increasing on <m>(0, 4)</m> and decreasing on <m>(5, 10)</m>.</p>

    Right:
        <p>Let <m>f(x) = 10x - x^2</m>.
        Then <m>f</m> is increasing on <m>(0, 5)</m> and decreasing on <m>(5, 10)</m>.</p>
    """
    if not sentence.statements or sentence.voice is not Voice.AUTHOR:
        return
    if not (regions := sentence.cued("region")):
        return
    said = sorted([*_comparisons(sentence), *_words(sentence)], key=lambda each: each.start)
    stretches = list(_stretches(regions, said))
    for stretch in stretches:
        partition = [each for each in stretches if each.said.value == stretch.said.value]
        yield _claim(sentence, stretch, partition)


def _comparisons(sentence: Sentence) -> Iterator[_Said]:
    offsets = (offset for offset, character in enumerate(sentence.text) if character == MATH)
    for offset, statement in zip(offsets, sentence.statements, strict=True):
        term = statement.term
        if term is None or term.name not in ("<", "≤", ">", "≥") or letters(term.args[1]):
            continue
        if function := function_named(term.args[0], statement.scope):
            span = statement.chain.sides[1].span
            yield _Said(offset, offset + 1, span, function, function.value, term.name, term.args[1])


def _words(sentence: Sentence) -> Iterator[_Said]:
    function, end = None, -1
    for phrase in sorted(sentence.cued("trend"), key=lambda each: each.found.start()):
        if phrase.found.end() <= end:
            continue
        has_subject = phrase.words("function") or phrase.words("it") or phrase.found.start() == 0
        if has_subject:
            function = subject_of_phrase(phrase)
        elif not has_cue("same-subject", sentence.text[max(end, 0) : phrase.found.start()]):
            function = None
        end = phrase.found.end()
        if function is not None:
            order, symbol = _TRENDS[phrase.words("trend")]
            value = function.derived(order).value
            yield _Said(phrase.found.start(), end, phrase.span("trend"), function, value, symbol)


def _stretches(regions: list[Phrase], said: list[_Said]) -> Iterator[_Stretch]:
    """A region goes with what is said just before it, or else just after, or else with the last."""
    subjects: list[_Said] = []
    end = 0
    for region in regions:
        text, start = region.sentence.text, region.found.start()
        carried = subjects if has_cue("alongside", text[end:start].strip()) else []
        subjects = _said_before(text, start, said) or _said_after(region, said) or carried
        end = region.found.end()
        for each in (each for each in subjects if is_stated_at(region.sentence, each.start)):
            for statement in region.statements("regions"):
                condition = condition_of(statement, each.function.variable)
                if (
                    not condition
                    or is_equation(condition)
                    or each.function.name in letters(condition)
                ):
                    break
                yield _Stretch(each, statement, condition)


def _said_before(text: str, start: int, said: list[_Said]) -> list[_Said]:
    """All that runs up to this place, with nothing between but words like "and so"."""
    found: list[_Said] = []
    for each in reversed([each for each in said if each.end <= start]):
        gap = text[each.end : start]
        if not (has_cue("same-region", gap) if found else not gap.strip(" )")):
            break
        found.append(each)
        start = each.start
    return found


def _said_after(region: Phrase, said: list[_Said]) -> list[_Said]:
    text, end = region.sentence.text, region.found.start("regions") + 1
    first = next((each for each in said if each.start >= end), None)
    if first is None or not has_cue("then-said", text[end : first.start]):
        return []
    # "For x > 0, f is positive on ..." has a region of its own.
    return [] if has_cue("own-region", text[first.end :]) else [first]


def _claim(sentence: Sentence, stretch: _Stretch, partition: list[_Stretch]) -> Claim:
    said, variable = stretch.said, stretch.said.function.variable
    # A corner or a vertical tangent does not end a rise.
    premise = any_of(rel(said.gap, said.symbol, ZERO), Term("not", (defined(said.gap),)))
    is_partition = len({each.said.symbol in _RISING for each in partition}) > 1
    ends = ends_of(stretch.region, variable) if is_partition else []
    ranges = stated_ranges(sentence.frame, sentence, variable) if ends else []
    # With no stated domain, the first and the last end may be those of the domain.
    every_end = tuple(end for each in partition for end in ends_of(each.region, variable))
    edges = [end for each in ranges for end in ends_of(each, variable)]
    edges = edges or [fn("min", *every_end), fn("max", *every_end)]

    def goal(context: Context) -> Goal:
        holds = Follows(premise, stretch.region, Strictness.SOME, context, variable)
        intervals = (part for part in subterms(stretch.region) if part.op == "tuple")
        in_order = (Holds(Term("rel", each.args, "<")) for each in intervals if not letters(each))
        turns = (is_turn_or_end(said.gap, variable, end, edges, context) for end in ends)
        return Every((*in_order, holds, *turns))

    scope = stretch.statement.scope
    is_first = stretch is next(each for each in partition if each.said is said)
    return Claim(
        "trend",
        said.span if is_first else stretch.statement.span,
        f"this does not hold {'on exactly' if ends else 'all over'} that interval",
        routes_in(scope, (premise, stretch.region), variable, goal),
        against=stretch.statement.span,
        slip=f"{stretch.statement.span}",
    )
