"""What an `xref` brings into the problem, or the paragraph, that it stands in.

"For the data of §" takes up its target, whose set-up is then in force. Any other mention, such as
"as in §", only lends facts that can pass a claim, and so does wording that may have changed the
set-up. Nothing is brought that the text has for itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from ptxcheck.meaning.names import CHANCE, is_letter, subject_of, subjects_in
from ptxcheck.meaning.passage import PROBLEMS, REPLIES, Frame, Sentence
from ptxcheck.meaning.reading.sentences import Draft
from ptxcheck.meaning.scope import FRESH, Fact, Scope
from ptxcheck.meaning.sections import Section, references_in, targets_in
from ptxcheck.meaning.statistics.cited import cited_givens, tells_model_or_data
from ptxcheck.model import limits
from ptxcheck.model.document import Block
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import find_cue, has_cue


class _Mention(NamedTuple):
    xref: Block
    sentence: Sentence
    offset: int


class Targets:
    """All that one section can cite, each read once. No rule sees these frames."""

    def __init__(self, section: Section, read: Callable[[Block, Targets], Frame]) -> None:
        self._section, self._read = section, read
        self._frames: dict[str, Frame] = {}
        # The texts that are waiting for a target to be read, outermost first.
        self._citing: list[Span] = []

    @cached_property
    def _blocks(self) -> dict[str, Block]:
        return targets_in(*self._section.cited, self._section.block)

    def frame(self, name: str, here: Span) -> Frame | None:
        """None in a cycle, and for what is in scope anyway: a part of `here`, or its whole."""
        block, chain = self._blocks.get(name), [*self._citing, here]
        if block is None or here.contains(block.span) or any(map(block.span.contains, chain)):
            return None
        if name not in self._frames and len(chain) <= limits.CITATION_DEPTH:
            self._citing.append(here)
            self._frames[name] = self._read(block, self)
            self._citing.pop()
        return self._frames.get(name)


class Citations:
    """The cross-references that one walk meets."""

    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        # Those in a text that is not yet read to its end.
        self.waiting: list[_Mention] = []
        self._brought: dict[Span, list[Fact]] = {}

    def note(self, draft: Draft, sentence: Sentence) -> None:
        new = (each for each in draft.references if each[0].span not in self._brought)
        self.waiting += (_Mention(xref, sentence, offset) for xref, offset in new)

    def brought_into(self, draft: Draft, scope: Scope) -> Scope:
        for xref, _ in draft.references:
            facts = self._brought.get(xref.span, [])
            scope = scope.recalling([fact for fact in facts if not fact.stated])
            scope = scope.learn(fact for fact in facts if fact.stated)
        return scope

    def follow(self, citing: Frame, since: int) -> bool:
        """Settle what the newest mentions bring into their text, and say whether any does."""
        mentions, self.waiting = self.waiting[since:], self.waiting[:since]
        for mention in mentions:
            names = references_in([mention.xref])
            targets = filter(None, (self._targets.frame(name, citing.block.span) for name in names))
            facts = [fact for target in targets for fact in _brought(target, mention, citing)]
            self._brought[mention.xref.span] = facts
        return any(self._brought[mention.xref.span] for mention in mentions)


def _brought(target: Frame, mention: _Mention, citing: Frame) -> Iterator[Fact]:
    own = [fact for part in citing.frames() for fact in part.closing.since(part.scope)]
    for group in (each for each in citing.lineage() if each.tag in PROBLEMS):
        own += citing.scope.since(group.scope)
    defined = {_name(fact) for fact in own}
    posed = next(iter(target.children("statement", "introduction")), target).closing
    told = [fact.span for fact in own if tells_model_or_data(fact)]
    wording = list(_unexplained(mention, citing, told))
    is_taken_up = _takes_up(mention, target) and not any(map(_may_change_it, wording))
    # "With mean 54" changes a law or a sample, but "after 3 days" changes no function.
    keeps_numbers = is_taken_up and not any(map(_has_a_new_number, wording))
    # A letter that the text has used already may well stand for something of its own.
    earlier = takewhile(lambda each: each is not mention.sentence, citing.sentences)
    terms = (side.term for each in earlier for s in each.statements for side in s.chain.sides)
    used = {subject for term in terms if term for subject in subjects_in(term)} - {CHANCE}
    readings = []
    for fact in target.closing.since(target.scope):
        name, subject = _name(fact), subject_of(_name(fact) or fact.term)
        is_set_up = posed.is_firm(fact) and fact.serial < posed.clock
        # A function that the solution found, such as a likelihood, rests on the old data.
        lasts = is_set_up or (_is_a_formula(fact) and target.closing.is_firm(fact) and not told)
        is_kept = keeps_numbers if fact.kind == "~" or subject == CHANCE else is_taken_up
        cited = replace(fact, cited_at=mention.xref.span)
        if fact.reading is not None:
            readings += [cited] if keeps_numbers and is_set_up else []
        elif name and (name in defined or subject in defined):
            continue
        elif is_kept and lasts and subject not in used:
            yield cited
        elif name and fact.kind != FRESH:
            yield cited.guessed()
    yield from cited_givens(readings, own)


def _unexplained(mention: _Mention, citing: Frame, told: list[Span]) -> Iterator[Sentence]:
    """The sentences that teach nothing, from the start of the text up to its working."""
    is_reached = False
    for sentence in citing.sentences:
        is_reached |= sentence is mention.sentence
        is_a_reply = sentence.frame.within(REPLIES) and sentence is not mention.sentence
        has_relation = any(each.links for each in sentence.statements)
        if is_reached and (is_a_reply or has_relation):
            return
        is_plain = not (is_a_reply or has_relation or any(map(sentence.span.contains, told)))
        if is_plain and (is_reached or sentence.says("supposing-otherwise")):
            yield sentence


def _may_change_it(sentence: Sentence) -> bool:
    """Only a question or a bare reference is known not to: "swap its rows" does."""
    is_harmless = sentence.says("posing-a-question") or sentence.says("only-citing")
    is_a_title = sentence.frame.tag in ("title", "caption")
    return sentence.says("supposing-otherwise") or not (is_harmless or is_a_title)


def _has_a_new_number(sentence: Sentence) -> bool:
    values = (exact_value(each.term) for each in sentence.statements if each.term)
    return sentence.says("number-of-a-set-up") or any(value and value >= 1 for value in values)


def _is_a_formula(fact: Fact) -> bool:
    return bool(fact.definition and fact.definition.parameters)


def _name(fact: Fact) -> Term | None:
    """What a fact gives a meaning: the f of a formula, the X of a law, `r`, `f(2)` or `P(A)`."""
    if fact.definition is None:
        return fact.term.args[0] if fact.kind in ("~", FRESH) else None
    head = fact.definition.head
    return head.args[0] if fact.definition.parameters and not is_letter(head) else head


def _takes_up(mention: _Mention, target: Frame) -> bool:
    """It names a thing of the target's: "the bolts in §", if the target speaks of bolts."""
    text = mention.sentence.text
    if has_cue("citing-for-comparison", text):
        return False
    before = text[: mention.offset + 1]
    named = (found["thing"].lower() for found in find_cue("citing-a-thing", before))
    return has_cue("citing-a-set-up", before) or any(each in target.text.lower() for each in named)
