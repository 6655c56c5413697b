"""Which line each line of a working comes from, and how sure it is that it was meant to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.forms.solving import is_equation
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.solving.reading.lines import Line, Part, is_solved_by, isolated, lines_of
from ptxcheck.rules.solving.reading.posed import posed_for

# How many lines back the one that a display carries on from may stand.
_REACH = 6


class Join(Enum):
    # The next row of a display.
    ROW = auto()
    # An arrow, or words such as "which gives".
    WORDS = auto()
    # The first line of a solution, after the question.
    QUESTION = auto()
    # Prose that gives the result of a display again.
    QUOTE = auto()
    # A new display, or a line after other prose.
    LOOSE = auto()


@dataclass(eq=False)
class Step:
    """One condition of a working, in a run of conditions that come from one another."""

    line: Line
    parts: list[Part]
    source: Step | None = None
    join: Join = Join.LOOSE
    sequel: Step | None = None
    first_of_run: Step | None = None
    # It is the problem that the question sets.
    is_posed: bool = False

    @cached_property
    def opening(self) -> Term:
        return self.line.joined([part.opening for part in self.parts])

    @cached_property
    def closing(self) -> Term:
        return self.line.joined([part.closing for part in self.parts])

    def history(self) -> Iterator[Step]:
        """The nearest first."""
        step = self.source
        while step is not None:
            yield step
            step = step.source

    @property
    def origin(self) -> Step:
        return self.first_of_run or self

    @cached_property
    def end(self) -> Step:
        step = self
        while step.sequel is not None:
            step = step.sequel
        return step

    @property
    def scope(self) -> Scope:
        """What was known before the run began, since its own lines read like definitions."""
        return self.origin.line.first.scope

    def says(self, cue: str) -> bool:
        """Anywhere in its problem, or in the sentence that its run sets out from."""
        return self.line.sentence.frame.setting.says(cue) or self.origin.line.sentence.says(cue)


def unknowns_of(condition: Term, scope: Scope) -> frozenset[Term]:
    """Its letters, less the imaginary unit and the functions that have a formula."""
    called = {subject_of(part) for part in subterms(condition) if part.op == "call"}
    known = {each for each in called if _has_formula(each, scope)}
    return frozenset(each for each in letters(condition) - known if each.name != "i")


def _has_formula(function: Term, scope: Scope) -> bool:
    facts = scope.firm_definitions(function)
    return any(fact.definition and fact.definition.parameters for fact in facts)


@lru_cache(maxsize=4)
def steps_of(frame: Frame) -> list[Step]:
    """In reading order. The question's own equation is the source of the first, but is not one."""
    lines = lines_of(frame)
    if not any(line.parts for line in lines):
        return []
    posed = posed_for(frame)
    problem = posed.lines[0] if posed and not posed.is_system else None
    asked = Step(problem, problem.parts, is_posed=True) if problem else None
    rows: list[list[Step]] = []
    for line in lines:
        above = rows[-1] if rows else []
        join = _join(above[0].line, line) if above else Join.LOOSE
        steps = _beneath(above, line, join) if join is not Join.LOOSE else []
        steps = steps or _fresh(line)
        for step in steps:
            if step.source is None:
                _look_further_back(step, rows, asked)
        rows.append(steps)
    return [step for steps in rows for step in steps]


def _look_further_back(step: Step, rows: list[list[Step]], asked: Step | None) -> None:
    if step.line.first.math.display:
        _resume(step, rows, asked)
    elif result := _quoted(step, rows):
        _attach(step, result, Join.QUOTE)
    elif asked is not None:
        _attach(step, asked, Join.LOOSE)


def _join(above: Line, line: Line) -> Join:
    if has_cue("leads-to", line.lead) or _is_and_so(above, line):
        return Join.WORDS
    if above.first.math is not line.first.math:
        adjacent = above.first.math.display and line.first.math.display and not line.lead
        return Join.ROW if adjacent else Join.LOOSE
    is_lower = above.first.chain.sides[0].row < line.first.chain.sides[0].row
    is_apart = line.first.chain.apart or has_cue("holds-when", line.lead)
    return Join.ROW if is_lower and not is_apart else Join.LOOSE


def _is_and_so(above: Line, line: Line) -> bool:
    return bool(above.parts and line.parts) and is_solved_by(
        above.parts[-1], line.lead, line.parts[0]
    )


def _fresh(line: Line) -> list[Step]:
    if line.parts and line.is_one_condition:
        return [Step(line, line.parts)]
    return [Step(line, [part]) for part in line.parts]


def _beneath(above: list[Step], line: Line, join: Join) -> list[Step]:
    """The line's steps, each matched with the one over it. Empty if they do not line up."""
    if not line.parts:
        return []
    if len(above) == 1 and _continues_whole(above[0], line):
        line.joiner = line.joiner or above[0].line.joiner
        pairs = [(Step(line, line.parts), above[0])]
    elif len(above) == len(line.parts):
        pairs = [(Step(line, [part]), old) for part, old in zip(line.parts, above, strict=True)]
    else:
        columns = {old.parts[0].statement.chain.column: old for old in above}
        found = [(part, columns.get(part.statement.chain.column)) for part in line.parts]
        if join is not Join.ROW or len(columns) < len(above) or not all(old for _, old in found):
            return []
        pairs = [(Step(line, [part]), old) for part, old in found if old]
    for step, old in pairs:
        _attach(step, old, join)
    return [step for step, _ in pairs]


def _continues_whole(above: Step, line: Line) -> bool:
    same_letters = all(letters(part.closing) == letters(above.closing) for part in line.parts)
    return line.is_one_condition or (same_letters and len(above.parts) == len(line.parts))


def _resume(step: Step, rows: list[list[Step]], asked: Step | None) -> None:
    """A display may take up the latest line in the same letters, or else the question."""
    wanted = unknowns_of(step.opening, step.scope)
    earlier = [old for steps in rows[-_REACH:] for old in steps][::-1]
    alike = [old for old in earlier if unknowns_of(old.closing, old.scope) == wanted]
    if worked := [old for old in alike if old.source or old.line.first.math.display]:
        _attach(step, worked[0], Join.LOOSE)
    elif asked is not None:
        is_first = not any(old.line.first.math.display for steps in rows for old in steps)
        _attach(step, asked, Join.QUESTION if is_first else Join.LOOSE)
    elif alike:
        _attach(step, alike[0], Join.LOOSE)


def _quoted(step: Step, rows: list[list[Step]]) -> Step | None:
    """The value that the last display came to, if this line gives it again."""
    latest = next((steps for steps in reversed(rows[-_REACH:]) if steps), [])
    for old in latest if _is_a_result(step) else ():
        is_value = is_equation(old.closing) and len(letters(old.closing)) == 1
        if old.join is Join.ROW and is_value and isolated(old.closing) == isolated(step.opening):
            return old
    return None


def _is_a_result(step: Step) -> bool:
    concludes = step.opening.name == "≈" or has_cue("giving-the-result", step.line.first.before)
    return concludes and is_equation(step.opening) and isolated(step.opening) is not None


def _attach(step: Step, source: Step, join: Join) -> None:
    """A line in new letters starts a run of its own."""
    scope = source.scope
    if unknowns_of(step.opening, scope) <= unknowns_of(source.closing, scope):
        step.source, step.join, step.first_of_run = source, join, source.origin
        if join is not Join.LOOSE:
            source.sequel = step
