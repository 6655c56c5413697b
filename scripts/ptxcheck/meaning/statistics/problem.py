"""A statistical problem, as the givens of the scope that bear on one place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from ptxcheck.meaning.passage import PROBLEMS, REPLIES, Frame, Sentence, Statement, Table
from ptxcheck.meaning.statistics import givens
from ptxcheck.meaning.statistics.givens import Formula, Given, Quoted, Sample, Wording
from ptxcheck.meaning.statistics.quantities import Quantity, Whose
from ptxcheck.meaning.statistics.quotes import exactly
from ptxcheck.model.document import Block, Hint, texts_in
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.prose.cue import Matches, find_cue, has_cue, matches_in

Kind = TypeVar("Kind", bound=Given)
Value = TypeVar("Value")

PARTS = frozenset(["task", "li"])
_WITHIN_TEXT = frozenset("p table tabular figure sidebyside ol ul dl li row cell".split())
# Blocks of running text that still bear on a paragraph.
_NEARBY_BLOCKS = 6
_STAGES = {"prior": Whose.PRIOR, **dict.fromkeys(["posterior", "map", "bayes"], Whose.POSTERIOR)}
_MOST_GIVENS = 400
_MOST_VALUES = 24


@dataclass(frozen=True, eq=False)
class Problem:
    # Oldest first.
    givens: tuple[Given, ...]
    # The author's own results take the place of what the data give.
    trusting: bool = False
    # A hint gives the data, so no word or number of the text casts doubt on them.
    has_hinted_data: bool = False

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [each for each in self.givens if isinstance(each, kind)]

    def says(self, cue: str) -> bool:
        return any(has_cue(cue, each.text) for each in self.all(Wording))

    @property
    def statements(self) -> list[Statement]:
        return [each.statement for each in self.all(Formula)]

    @property
    def samples(self) -> list[Sample]:
        """Data that are repeated, or put in order, are still one sample."""
        distinct: dict[object, Sample] = {}
        for each in self.all(Sample):
            distinct.setdefault((each.letter, each.size, *sorted(each.values)), each)
        return list(distinct.values())

    @property
    def lists(self) -> list[list[Fraction]]:
        """The samples of numbers. Two side by side are too often something else."""
        return [each.numbers for each in self.samples if len(each.numbers) > 2]

    def quoted(self, *quantities: Quantity) -> list[Quoted]:
        return [each for each in self.all(Quoted) if each.quantity in quantities]

    def stated(self, *quantities: Quantity) -> list[Term]:
        return results(self.quoted(*quantities))

    def taken(self, quantity: Quantity, derived: Iterable[Term]) -> list[Term]:
        """The values to go on with: the derived ones, unless the stated one is trusted or alone."""
        stated = self.stated(quantity)
        return stated[-1:] if self.trusting and stated else capped(derived) or stated

    def before(self, claim: Span) -> Problem:
        """Without the results from a claim on. A level may follow the value that it is for."""
        later = {each for each in self.all(Quoted) if each.start >= claim.start}
        later -= set(self.quoted(Quantity.LEVEL, Quantity.ALPHA))
        return replace(self, givens=tuple(each for each in self.givens if each not in later))


def results(quoted: Iterable[Quoted]) -> list[Term]:
    """Each different value, exactly as printed."""
    return list(dict.fromkeys(exactly(each.quote.result) for each in quoted))


def capped(values: Iterable[Value]) -> list[Value]:
    return list(dict.fromkeys(values))[:_MOST_VALUES]


def is_statistical(frame: Frame) -> bool:
    """Its section shows the subject. Nothing is learnt of any other, so they cost no time."""
    return _shows("about-statistics", frame.section)


def is_bayesian(frame: Frame) -> bool:
    return _shows("belief", frame.section)


def has_joint_densities(frame: Frame) -> bool:
    return _shows("of-a-joint-density", frame.section)


def belief_in(text: str) -> Whose | None:
    """Whether it is the prior or the posterior that some words speak of last."""
    stages = ["", *(each["stage"].lower() for each in find_cue("belief", text))]
    return _STAGES.get(stages[-1])


@lru_cache(maxsize=8)
def _shows(cue: str, section: Frame) -> bool:
    return any(matches[cue] for matches in _in_each_block(section))


@lru_cache(maxsize=2)
def _in_each_block(section: Frame) -> list[Matches]:
    """A short text has few keywords, so few patterns are tried on it."""
    return [matches_in(" ".join(text.split())) for text in _sources_in(section.block) if text]


def _sources_in(block: Block) -> Iterator[str]:
    hints = (each.kind for each in block.children if isinstance(each, Hint))
    hinted = ["statistic" for kind in hints if kind in ("model", "data")]
    yield " ".join([*(each.text for each in texts_in(block.children)), *hinted])
    for inner in block.blocks():
        yield from _sources_in(inner)


@lru_cache(maxsize=8)
def problem_at(place: Sentence | Table | Frame, *, with_other_parts: bool = False) -> Problem:
    """What is known by the end of a sentence or a block, or at the start of a table.

    It goes back to the start of the example or exercise, or a few blocks in running text. The other
    parts of an exercise may have changed its set-up, or be about something else.
    """
    frame, scope = (
        (place, place.closing) if isinstance(place, Frame) else (place.frame, place.scope)
    )
    first, *later = _blocks_around(frame)
    apart = [each for each in (first, *later) if later and each.tag in PROBLEMS]
    apart += () if with_other_parts else _other_parts(frame)
    facts = scope.since(first.scope)[-_MOST_GIVENS:]
    own = [f for f in facts if not any(each.block.span.contains(f.span) for each in apart)]
    # What a hint states takes the place of what the words seemed to say.
    stated, kinds = [f.reading for f in own if f.hinted], (givens.Modelled, givens.DATA)
    hinted = tuple(kind for kind in kinds if any(isinstance(each, kind) for each in stated))
    kept = (f.reading for f in own if f.hinted or not isinstance(f.reading, hinted))
    found = tuple(dict.fromkeys(each for each in kept if isinstance(each, Given)))
    return Problem(found, has_hinted_data=givens.DATA in hinted)


def section_so_far(place: Sentence | Table) -> Problem:
    readings = (fact.reading for fact in place.scope.since(place.frame.section.scope))
    return Problem(tuple(each for each in readings if isinstance(each, Given)))


def _blocks_around(frame: Frame) -> list[Frame]:
    if problems := [each for each in frame.lineage() if each.tag in PROBLEMS]:
        return problems[-1:]
    while frame.parent and frame.parent.tag in _WITHIN_TEXT:
        frame = frame.parent
    siblings = frame.parent.children() if frame.parent else []
    # While it is being read, a frame is not yet among its parent's items.
    earlier = siblings[: siblings.index(frame)] if frame in siblings else siblings
    return [*earlier[-_NEARBY_BLOCKS:], frame]


def _other_parts(frame: Frame) -> Iterator[Frame]:
    for around in frame.lineage():
        part = around.counterpart or around
        if part.parent and is_a_question(part):
            yield from (each for each in part.parent.children(*PARTS) if each is not part)


def is_a_question(part: Frame) -> bool:
    """A task, or an item of a problem's list, as opposed to one step of an argument."""
    is_posed = part.within({"statement"}) and not part.within(REPLIES)
    return part.tag == "task" or (part.tag == "li" and bool(is_posed))
