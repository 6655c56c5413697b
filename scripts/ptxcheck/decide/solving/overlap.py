"""Where two conditions on one unknown agree, and where they part."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.numbers import Number, is_exact
from ptxcheck.decide.solving.conditions import boundaries, truth_at
from ptxcheck.decide.solving.printed import Slack, is_printed_as, last_places, leeway
from ptxcheck.decide.solving.real_line import distance, distinct, inside, is_same
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.model.term import Term

# A decimal that is given this finely is probably a rounded result, and not a datum.
_FINE = 0.001


class Cell(NamedTuple):
    """A boundary, or a point that stands for the stretch between two."""

    point: Number
    is_stretch: bool
    # None where the condition has no meaning.
    premise: bool | None
    conclusion: bool | None


@dataclass(frozen=True)
class Overlap:
    """Any cell is a true witness, even if a search has missed some boundaries."""

    premise: Term
    conclusion: Term
    within: Term
    finder: Finder

    @property
    def env(self) -> Environment:
        return self.finder.env

    @cached_property
    def _theirs(self) -> list[Number]:
        return self._boundaries(self.premise)

    @cached_property
    def _ours(self) -> list[Number]:
        return self._boundaries(self.conclusion)

    @property
    def is_exact(self) -> bool:
        """Every boundary is known, and those of the conclusion are rational."""
        return all(map(is_exact, self._ours)) and self.finder.is_complete

    @cached_property
    def errors(self) -> dict[Term, Number]:
        return last_places(self.conclusion, self.premise)

    def cells(self, slack: Slack = Slack.NONE) -> list[Cell]:
        rounded = self._roundings(slack) if slack is not Slack.NONE else {}
        ours = (rounded.get(point, point) for point in self._ours)
        points = distinct([*self._theirs, *ours, *self._boundaries(self.within)])
        printed = [next((p for p in rounded if is_same(rounded[p], each)), each) for each in points]
        cells = [self._cell(*pair, False) for pair in zip(points, printed, strict=True)]
        spans = [distinct(pair) for pair in zip(points, printed, strict=True)]
        lows, highs = [None, *(span[-1] for span in spans)], [*(span[0] for span in spans), None]
        stretches = (inside(*gap) for gap in zip(lows, highs, strict=True))
        cells += [self._cell(point, point, True) for point in stretches]
        return [cell for cell in cells if self._truth(self.within, cell.point)]

    def _cell(self, point: Number, printed: Number, is_stretch: bool) -> Cell:
        truths = self._truth(self.premise, point), self._truth(self.conclusion, printed)
        return Cell(point, is_stretch, *truths)

    def _truth(self, condition: Term, point: Number) -> bool | None:
        return truth_at(condition, self.finder.variable, point, self.env)

    def _boundaries(self, condition: Term) -> list[Number]:
        return distinct(boundaries(condition, self.finder))

    def _roundings(self, slack: Slack) -> dict[Number, Number]:
        """Boundaries of the conclusion, each with the one of the premise that it rounds."""
        reaches = leeway(self.conclusion, self.errors, self._ours, self._boundaries)
        if loose := self._loose_operands(slack):
            extra = max(leeway(self.premise, loose, self._theirs, self._boundaries), default=0)
            reaches = [reach + extra for reach in reaches]
        rounded = {}
        for point, reach in zip(self._ours, reaches, strict=True):
            nearest = min(self._theirs, key=lambda each: distance(each, point), default=None)
            if nearest is not None and is_printed_as(nearest, point, reach, slack):
                rounded[point] = nearest
        return rounded

    def _loose_operands(self, slack: Slack) -> dict[Term, Number]:
        loose = last_places(self.premise, self.conclusion)
        if self.premise.name == "≈":
            return loose
        is_carried = slack is Slack.CARRIED and not all(map(is_exact, self._theirs))
        return {each: error for each, error in loose.items() if is_carried and error < _FINE}
