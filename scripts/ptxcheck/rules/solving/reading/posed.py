"""What a question asks to have solved."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ptxcheck.meaning.names import is_application, is_letter
from ptxcheck.meaning.passage import Frame, Phrase, Role, Sentence
from ptxcheck.meaning.questions import Question, question_for
from ptxcheck.model.forms.solving import is_equation
from ptxcheck.model.term import ZERO, Term, rel, sym
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.rules.solving.reading.lines import Line, isolated, lines_in

_N = sym("n")
_UNIVERSES = frozenset(sym(f"bb({letter})") for letter in "NZQF")


@dataclass(frozen=True, slots=True, eq=False)
class Posed:
    # One line, or one for each equation of a system.
    lines: tuple[Line, ...]
    # The letter that the question says to solve for.
    unknown: Term | None
    # The question may not want every real solution.
    is_restricted: bool
    is_system: bool = False
    # Where the solutions are wanted, as a condition on the unknown.
    bound: Term | None = None

    @property
    def equations(self) -> tuple[Term, ...]:
        return tuple(part.closing for line in self.lines for part in line.parts)


def posed_for(frame: Frame) -> Posed | None:
    question = question_for(frame)
    return posed_by(question) if question else None


@lru_cache(maxsize=8)
def posed_by(question: Question) -> Posed | None:
    if not _asks_only_to_solve(question):
        return None
    lines = [line for line in lines_in(question.wording) if line.parts and not _defines(line)]
    if not lines or any(has_op(line.closing, "prime", "diff", "int") for line in lines):
        return None
    if all(is_equation(line.closing) for line in lines) and question.says("a-system"):
        system = Posed(tuple(lines), None, is_restricted=False, is_system=True)
        return system if len(system.equations) > 1 else None
    first, *others = lines
    if not first.is_one_condition or not all(_bounds(first, each) for each in others):
        return None
    if (
        is_equation(first.closing)
        and all(not letters(side) or is_letter(side) for side in first.closing.args)
        and isolated(first.closing)
    ):
        # `a = 4` is a datum of the problem.
        return None
    sought = {phrase.term("sought") for phrase in question.cued("solve-this")} - {None}
    # "Find n such that 2^n > 1000" wants some number, and not the range of them all.
    wants_any = not is_equation(first.closing) and (question.says("some-solutions") or _N in sought)
    if sought and (wants_any or sought != letters(first.closing)):
        return None
    named = (phrase.statements("unknown")[0].first for phrase in question.cued("solve-for"))
    unknown = next((each for each in named if each and is_letter(each)), None)
    bounds = intervals_for(first, question.cued("on-interval"))
    bounds += [each.closing for each in others]
    is_read = len(bounds) == 1 and letters(bounds[0]) == letters(first.closing)
    is_restricted = question.says("some-solutions") or (bool(bounds) and not is_read)
    return Posed((first,), unknown, is_restricted, bound=bounds[0] if is_read else None)


def intervals_for(problem: Line, phrases: Iterable[Phrase]) -> list[Term]:
    said = (phrase.term("interval") or ZERO for phrase in phrases)
    return [rel(min(letters(problem.closing)), "∈", each) for each in said if each.op == "tuple"]


def names_a_universe(sentence: Sentence) -> bool:
    """It speaks of the integers or the rationals, among which nothing is solved here."""
    parts = (part for each in sentence.statements if each.term for part in subterms(each.term))
    return sentence.says("a-universe") or not _UNIVERSES.isdisjoint(parts)


def _asks_only_to_solve(question: Question) -> bool:
    if not question.says("solve-this") or question.says("other-task") or not question.is_sincere:
        return False
    asks_more = any(s.text.endswith("?") and not s.says("solve-this") for s in question.wording)
    if any(map(names_a_universe, (*question.wording, *question.instructions))):
        return False
    is_read = all(each.term is not None for each in question.statements)
    return is_read and not asks_more and not question.scope.firm_facts("other-arithmetic")


def _bounds(problem: Line, line: Line) -> bool:
    """The line says where the roots of an equation are wanted."""
    is_a_range = isolated(line.closing) is not None or line.closing.op == "and"
    return is_equation(problem.closing) and is_a_range and not is_equation(line.closing)


def _defines(line: Line) -> bool:
    """`f(x) = x^2` sets the scene, whereas `f(x) = 4` is to be solved."""
    name, value = line.first.first, line.first.last
    is_formula = name is not None and is_application(name) and bool(value and letters(value))
    return is_formula and line.first.roles[:1] == (Role.DEFINITION,)
