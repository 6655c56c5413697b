"""What a question asks to have solved."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from ptxcheck.meaning.names import is_application, is_letter
from ptxcheck.meaning.passage import Frame, Role
from ptxcheck.meaning.questions import Question, question_for
from ptxcheck.model.forms.solving import is_equation
from ptxcheck.model.term import Term
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.solving.reading.lines import Line, isolated, lines_in


@dataclass(frozen=True, slots=True, eq=False)
class Posed:
    question: Question
    # One line, or one for each equation of a system.
    lines: tuple[Line, ...]
    # The letter that the question says to solve for.
    unknown: Term | None
    # The question may not want every real solution.
    is_restricted: bool
    is_system: bool = False

    @property
    def equations(self) -> tuple[Term, ...]:
        return tuple(part.closing for line in self.lines for part in line.parts)


def posed_for(frame: Frame) -> Posed | None:
    question = question_for(frame)
    return posed_by(question) if question else None


@lru_cache(maxsize=8)
def posed_by(question: Question) -> Posed | None:
    if not question.says("solve-this") or question.says("other-task") or not question.is_sincere:
        return None
    asks_more = (s.text.endswith("?") and not s.says("solve-this") for s in question.wording)
    if any(asks_more) or question.scope.firm_facts("other-arithmetic"):
        return None
    if any(each.term is None for each in question.statements):
        return None
    lines = [line for line in lines_in(question.wording) if line.parts and not _defines(line)]
    if not lines or any(has_op(line.closing, "prime", "diff", "int") for line in lines):
        return None
    named = (phrase.term("unknown") for phrase in question.cued("solve-for"))
    unknown = next((each for each in named if each and is_letter(each)), None)
    if all(is_equation(line.closing) for line in lines) and question.says("a-system"):
        system = Posed(question, tuple(lines), None, is_restricted=False, is_system=True)
        return system if len(system.equations) > 1 else None
    first, *others = lines
    are_bounds = all(isolated(each.closing) or each.closing.op == "and" for each in others)
    if not first.is_one_condition or not are_bounds or any(is_equation(o.closing) for o in others):
        return None
    if others and not is_equation(first.closing):
        return None
    return Posed(question, (first,), unknown, bool(others) or question.says("some-solutions"))


def _defines(line: Line) -> bool:
    """`f(x) = x^2` sets the scene, whereas `f(x) = 4` is to be solved."""
    name, value = line.first.first, line.first.last
    is_formula = name is not None and is_application(name) and bool(value and letters(value))
    return is_formula and line.first.roles[:1] == (Role.DEFINITION,)
