"""Cutting a piece of working into lines, each of one or more equations or inequalities."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import (
    COMPARISONS,
    EQUALITIES,
    PROBLEMS,
    REPLIES,
    Frame,
    Sentence,
    Statement,
)
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.forms.solving import is_equation
from ptxcheck.model.formula import Side
from ptxcheck.model.term import ZERO, Term, all_of, any_of, rel
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import MATH, find_cue, has_cue

# Blocks that hold one piece of working. So does a paragraph that is in none of them.
_WORKINGS = PROBLEMS | REPLIES | {"choice", "key"}
_WORKINGS |= set("statement introduction conclusion task proof li cell".split())
_APART = _WORKINGS | set("title caption fn description shortdescription".split())


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """One equation or inequality."""

    statement: Statement
    # Where its own text stands.
    side: Side
    # What it says as it opens, and once its chain has been worked out.
    opening: Term
    closing: Term


@dataclass(eq=False)
class Line:
    """What stands on one row of a display, or side by side in a sentence."""

    sentence: Sentence
    # The text since the line before, with `MATH` for each expression.
    lead: str
    # Empty for a row of a display that is unread, or is no condition.
    parts: list[Part]
    first: Statement
    # "or", "and" or "", as the parts are joined.
    joiner: str = field(default="")

    @cached_property
    def is_one_condition(self) -> bool:
        """The parts are cases of one problem, and not problems in columns of their own."""
        shared = {letters(part.closing) for part in self.parts}
        listed = all(isolated(part.closing) for part in self.parts)
        return len(self.parts) == 1 or (len(shared) == 1 and bool(self.joiner or listed))

    @property
    def opening(self) -> Term:
        return self.joined([part.opening for part in self.parts])

    @property
    def closing(self) -> Term:
        return self.joined([part.closing for part in self.parts])

    def joined(self, conditions: list[Term]) -> Term:
        # "x = 1 and x = 2" lists the solutions.
        both = self.joiner == "and" and not all(map(is_equation, conditions))
        return (all_of if both else any_of)(*conditions)


@lru_cache(maxsize=256)
def isolated(condition: Term) -> Term | None:
    """The name that stands alone on one side, and not on the other."""
    if condition.op != "rel":
        found = {isolated(part) for part in condition.args if condition.op in ("and", "or")}
        return found.pop() if len(found) == 1 else None
    for name, value in (condition.args, condition.args[::-1]):
        is_variable = name.op != "call" or letters(name) - letters(name.args[0])
        if is_name(name) and letters(name) and is_variable and name not in subterms(value):
            return name
    return None


def holds_working(frame: Frame) -> bool:
    return frame.tag in _WORKINGS or (frame.tag == "p" and frame.setting is frame)


def working_around(frame: Frame) -> Frame:
    return next((each for each in frame.lineage() if holds_working(each)), frame)


def own_sentences(frame: Frame) -> Iterator[Sentence]:
    for item in frame.items:
        if isinstance(item, Sentence):
            yield item
        elif item.tag not in _APART:
            yield from own_sentences(item)


@lru_cache(maxsize=32)
def lines_of(frame: Frame) -> list[Line]:
    return lines_in(tuple(own_sentences(frame)))


def lines_in(sentences: tuple[Sentence, ...]) -> list[Line]:
    lines: list[Line] = []
    lead = ""
    for sentence in sentences:
        *gaps, tail = sentence.text.split(MATH)
        for gap, statement in zip(gaps, sentence.statements, strict=True):
            lead = (lead + gap).strip()
            if statement.chain.aside or (lines and _extended(lines[-1], lead, statement)):
                lead = ""
            elif (part := _part(statement)) or statement.math.display:
                lines.append(Line(sentence, lead, [part] if part else [], statement))
                lead = ""
            else:
                lead += f" {MATH}"
        lead += f"{tail} "
    return lines


def _extended(line: Line, lead: str, statement: Statement) -> bool:
    """Add the statement to the line, if it stands beside the line's last part."""
    found = next(find_cue("alongside", lead), None)
    if found is None or not line.parts:
        return False
    last = line.parts[-1]
    part = _part(statement) or _further_value(last, statement, lead)
    if part is None:
        return False
    word = (found["word"] or "").lower()
    if statement.math is last.statement.math:
        is_beside = statement.chain.sides[0].row == line.first.chain.sides[0].row
    else:
        alike = letters(part.closing) == letters(last.closing) and len(letters(part.closing)) == 1
        listed = isolated(part.closing) and isolated(part.closing) == isolated(last.closing)
        is_beside = bool(
            lead and (listed or (word and alike and not is_solved_by(last, lead, part)))
        )
    if is_beside:
        line.parts.append(part)
        line.joiner = word or line.joiner
    return is_beside


def is_solved_by(equation: Part, lead: str, value: Part) -> bool:
    """In "2x = 6 and x = 3", the "and" means "and so"."""
    are_equations = is_equation(equation.closing) and is_equation(value.closing)
    is_isolated = isolated(value.closing) and not isolated(equation.closing)
    return lead.strip(", ") == "and" and are_equations and bool(is_isolated)


def _further_value(last: Part, statement: Statement, lead: str) -> Part | None:
    """The 5 of "x = 2, 5"."""
    value, name = statement.first, isolated(last.closing)
    if not (lead and value and name and is_equation(last.closing)) or statement.chain.opening:
        return None
    if letters(value) - letters(last.closing) or letters(name) & letters(value):
        return None
    condition = rel(name, last.opening.name, value)
    return Part(statement, statement.chain.sides[0], condition, condition)


def _part(statement: Statement) -> Part | None:
    relations, term = statement.chain.relations, statement.term
    symbols = {relation.symbol for relation in relations}
    if term is None or not letters(term) or any(each.mark or each.modulus for each in relations):
        return None
    if not symbols and not is_name(term) and has_cue("vanishing", statement.after):
        equation = rel(term, "=", ZERO)
        return Part(statement, statement.chain.sides[0], equation, equation)
    if symbols and symbols <= {*COMPARISONS}:
        return Part(statement, statement.chain.sides[1], term, term)
    if not symbols or not symbols <= {*EQUALITIES}:
        return None
    opening = term.args[0] if term.op == "and" else term
    if has_op(term, "degrees") and not has_op(opening, "degrees", "fn"):
        # In `B = 180 - 67 = 113°` only the end shows the unit.
        opening = _worked_out(statement)
    return Part(statement, statement.chain.sides[1], opening, _worked_out(statement))


def _worked_out(statement: Statement) -> Term:
    """The equation that a chain of equalities comes to."""
    first, *middle, last = (side.term for side in statement.chain.sides if side.term is not None)
    symbol = "≈" if any(each.symbol == "≈" for each in statement.chain.relations) else "="
    formulas = [side for side in middle if letters(side)]
    if formulas and not letters(last) and (first.op != "sym" or first in letters(formulas[-1])):
        return rel(formulas[-1], symbol, last)
    return rel(first, symbol, last)


def is_stated(line: Line) -> bool:
    """The author says it, of the real numbers, and does not ask for it or suppose it."""
    # A supposition that leads up to a display governs only its first row.
    hedgeable = None if line.first.math.display else line.first
    in_the_reals = not line.first.scope.firm_facts("other-arithmetic")
    # The words that put a list of workings on show may stand in a paragraph of their own.
    frame = line.sentence.frame
    is_an_item = frame.within({"li"}) and not frame.within(REPLIES)
    is_on_show = is_an_item and frame.setting.says("on-show")
    return in_the_reals and not is_on_show and is_asserted(line.sentence, hedgeable)
