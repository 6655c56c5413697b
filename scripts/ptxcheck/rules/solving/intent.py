"""Whether a line is meant to follow from its source, or may be a new equation."""

from __future__ import annotations

from ptxcheck.meaning.names import is_application, is_letter, subject_of
from ptxcheck.meaning.passage import Role
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import is_equation
from ptxcheck.model.term import EULER, ONE, ZERO, Op, Term, all_of, sym
from ptxcheck.model.trees import has_op, letters, subterms, whole_number
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.solving.likeness import has_work_left, is_changed_alike, is_parallel
from ptxcheck.rules.solving.reading.lines import is_stated, isolated
from ptxcheck.rules.solving.reading.runs import Join, Step, unknowns_of

NOT_ALGEBRA: tuple[Op, ...] = (
    *("int", "lim", "sum", "differential", "bar", "at", "dots", "truncated"),
    *("vector", "matrix", "tuple", "set", "prob", "expect", "variance"),
)
# Nothing says that the line is drawn from its source, and no evidence could.
UNMEANT = Cause.NOT_ASSERTED
_COUNTS = frozenset("nNkm")
# The usual names of a constant of integration, and then those that it is renamed to.
_CONSTANTS, _RENAMED = frozenset("CcK"), frozenset("ABDk")


def doubt_about(step: Step, source: Step) -> Cause | None:
    """None if the text or the shapes leave no doubt, as with `2x = 6`, "so", `x = 3`."""
    above, below = source.closing, step.opening
    unknowns = unknowns_of(below, step.scope)
    is_alike = unknowns == unknowns_of(above, step.scope)
    if not (is_stated(step.line) and is_alike) or is_equation(above) != is_equation(below):
        return UNMEANT
    if _is_beyond_algebra(step, source) or _is_put_another_way(step, source) or _is_argued(step):
        return UNMEANT
    if isolated(below) and len(source.line.first.links) > 1 and "⇒" in step.line.first.after[:3]:
        # A value that is put into a formula, as on the row above.
        return UNMEANT
    if _lists_laws(above, below) or (below.name == "≠" and step.line.first.after.startswith(",")):
        return UNMEANT
    if _sums_to_one(below):
        return UNMEANT
    are_joint = source.line.joiner == "and" and is_equation(above) and not isolated(above)
    if are_joint and len(step.parts) < len(source.parts):
        # "sin t = 0.6 and cos t = 0.8" are two facts, where "x = 1 and x = 2" are two cases.
        return UNMEANT
    if step.join is Join.QUOTE:
        return None
    if isolated(above) and not _is_carried_on(step, source):
        return UNMEANT
    if step.join is Join.LOOSE or _is_listed(step, source):
        is_taken_up = source.is_posed or (step.line.first.math.display and len(unknowns) == 1)
        is_inside = step.join is Join.ROW or (is_taken_up and is_equation(below))
        # The rows of a system lead on together, so a later one that follows shows nothing.
        is_inside = is_inside and (len(unknowns) == 1 or not _are_level(step, source))
        return Cause.ASIDE if is_inside and not step.says("several-equations") else UNMEANT
    return (_in_one_unknown if len(unknowns) == 1 else _in_several_letters)(step, source)


def _lists_laws(above: Term, below: Term) -> bool:
    """Each line gives another function in terms of others, as a table of identities does."""
    if above.op != "rel" or below.op != "rel":
        return False
    old, new = above.args[0], below.args[0]
    are_functions = old.op == new.op == "fn" and old.name != new.name
    return are_functions and bool(letters(above.args[1]) and letters(below.args[1]))


def _sums_to_one(line: Term) -> bool:
    """`p_1 + p_2 = 1` is a condition of its own."""
    match line:
        case Term("rel", (Term("add", parts), total), "="):
            return total == ONE and all(each.op == "index" for each in parts)
    return False


def _is_beyond_algebra(step: Step, source: Step) -> bool:
    """Calculus was done to both sides, or a letter is no plain number."""
    above, below = source.closing, step.opening
    both = all_of(above, below)
    old, new = ({p for p in subterms(e) if p.op in ("diff", "prime")} for e in (above, below))
    is_estimate = above.name == "≈" and all(map(letters, above.args))
    if has_op(both, *NOT_ALGEBRA) or is_estimate or old != new or _gains_an_argument(above, below):
        return True
    return _has_a_letter_e(both) or _has_an_arbitrary_constant(both, step)


def _gains_an_argument(above: Term, below: Term) -> bool:
    """The `Y` of one line is the `Y(s)` of the other."""
    old, new = (
        {part for part in subterms(each) if is_application(part) and is_letter(part.args[-1])}
        for each in (above, below)
    )
    return any(subject_of(each) in letters(above) & letters(below) for each in old ^ new)


def _has_a_letter_e(term: Term) -> bool:
    """With no power or logarithm in sight, e may count edges or be the identity of a group."""
    parts = subterms(term)
    is_a_base = any(part.op == "pow" and part.args[0] == EULER for part in parts)
    return EULER in parts and not is_a_base and not any(p.name in ("ln", "log") for p in parts)


def _has_an_arbitrary_constant(term: Term, step: Step) -> bool:
    """It may stand for something new on each line. A closing "+ C" needs no words to say so."""
    others = {each for each in letters(term) if subject_of(each).name not in _CONSTANTS | _RENAMED}
    added = {part.args[-1].name for part in subterms(term) if part.op == "add"}
    is_added = len(others) == 2 and sym("b") not in others and added & _CONSTANTS
    return set() < others < letters(term) and bool(is_added or step.says("arbitrary-constant"))


def _is_put_another_way(step: Step, source: Step) -> bool:
    """The text may go from n > 31.6 to n ≥ 32, from n ≈ 7.2 to n = 8, or from hours to minutes."""
    above, below, in_prose = source.closing, step.opening, step.join is not Join.ROW
    name = isolated(below)
    if name is None or not any(side.op == "num" for side in below.args):
        return False
    is_whole = any(side.name.isdecimal() for side in below.args)
    if not is_equation(below):
        return is_whole and name.name in _COUNTS and (in_prose or bool(isolated(above)))
    has_unit = isolated(above) and step.line.first.after.lstrip()[:1].isalpha()
    return in_prose and below.name == "=" and bool(has_unit or (is_whole and above.name == "≈"))


def _is_argued(step: Step) -> bool:
    """An argument loosens an inequality on purpose, using bounds that it has only in words."""
    is_argued = step.line.sentence.frame.within({"proof"}) or step.says("bounding")
    is_restated = has_cue("same-thing", step.line.lead) or step.origin.is_posed
    return not is_equation(step.opening) and bool(is_argued) and not is_restated


def may_be_weakened(step: Step) -> bool:
    """The inequality is part of an argument, or nothing is being solved."""
    is_solved = step.says("solving-words") or isolated(step.end.opening)
    return _is_argued(step) or not (is_solved or has_cue("same-thing", step.line.lead))


def _is_carried_on(step: Step, source: Step) -> bool:
    """A line that already gives a value is worked on further, and not followed by another."""
    above, below = source.closing, step.opening
    is_final = above.name == "=" and any(whole_number(side) is not None for side in above.args)
    if (step.join is Join.WORDS and not isolated(below)) or (
        is_final and step.join is not Join.QUESTION
    ):
        return False
    if is_changed_alike(above, below) or step.join is Join.QUESTION:
        return True
    if not is_equation(above) and isolated(below):
        return has_work_left(above) or set(above.args) == set(below.args)
    if isolated(above) != isolated(below):
        return step.says("isolating") and not step.says("several-equations")
    is_unfinished = has_work_left(above) or below.name == "≈"
    return is_unfinished or (source.join is Join.ROW and not step.says("several-equations"))


def _is_listed(step: Step, source: Step) -> bool:
    """Two lines of one shape may be a list, unless a value is being reduced, as 12/8 to 3/2."""
    above, below = source.closing, step.opening
    is_finished = isolated(above) and not has_work_left(above)
    if is_finished and all(len(each.line.first.links) > 1 for each in (source, step)):
        return True
    if _are_level(step, source):
        # A system may well have no solution.
        return not isolated(step.end.closing)
    if step.join is Join.QUESTION or not is_parallel(above, below):
        return False
    if len(letters(above)) > 1:
        return source.join is not Join.ROW or not has_work_left(above)
    if above.args[-1] == below.args[-1] == ZERO:
        return True
    return bool(isolated(above)) and source.source is None and has_work_left(below)


def _are_level(step: Step, source: Step) -> bool:
    """Both rows have the form of an equation of a system."""
    above, below = source.closing, step.opening
    is_set = all(each.op == "rel" and not letters(each.args[1]) for each in (above, below))
    is_tidy = len(letters(above)) > 1 and not has_work_left(above)
    return is_set and is_tidy and step.join is Join.ROW


def _in_one_unknown(step: Step, source: Step) -> Cause | None:
    """Two different conditions on one unknown cannot both be meant, unless as a list."""
    above, below, sentence = source.closing, step.opening, step.line.sentence
    if step.join is Join.QUESTION:
        return UNMEANT if sentence.says("side-work") and not is_parallel(above, below) else None
    if has_cue("same-thing", step.line.lead):
        return None
    if not is_equation(below) and not step.says("solving-words"):
        return Cause.NEW_EQUATION if step.join is Join.ROW else UNMEANT
    is_told = step.join is Join.WORDS or sentence.says("manipulating")
    if is_told or is_changed_alike(above, below) or source.join is Join.QUESTION:
        return None
    # A list may end in a value too, but then it has more than two rows, and none follows.
    is_a_pair = source.join is not Join.ROW and step.sequel is None
    is_solved = isolated(step.end.closing) and (is_a_pair or step.says("solving-words"))
    return None if is_solved else Cause.NEW_EQUATION


def _in_several_letters(step: Step, source: Step) -> Cause | None:
    """Two equations in several letters may both hold, as a system or as two curves."""
    above, below, lead = source.closing, step.opening, step.line.lead
    is_unsolved = not is_equation(below) or step.says("moving-a-curve")
    if (is_unsolved and not step.says("solving-words")) or Role.CLAIM in source.line.first.roles[
        :1
    ]:
        return UNMEANT
    goal = isolated(step.end.closing)
    if step.says("several-equations") and not isolated(above):
        is_isolating = goal and step.line.sentence.says("isolating")
        return None if is_isolating and not isolated(step.origin.closing) else UNMEANT
    if step.join is Join.WORDS:
        is_told = has_cue("arrow", lead) or has_cue("isolating", lead)
        return None if is_told or _is_solved_for(step, source) else UNMEANT
    if goal and {isolated(each) for each in (step.origin.closing, above, below)} == {goal}:
        # Rows that all open with `y =` may be a family of curves, or one built up in stages.
        is_reduced = has_work_left(above) and not is_changed_alike(above, below)
        return None if is_reduced else Cause.NEW_EQUATION
    is_isolating = goal and (step.says("isolating") or not is_letter(goal))
    is_worked = has_work_left(above) and (
        is_changed_alike(above, below) or not has_work_left(below)
    )
    return None if is_isolating or is_worked or has_cue("manipulating", lead) else Cause.SYSTEM


def _is_solved_for(step: Step, source: Step) -> bool:
    """As in "2x + y = 9, so y = ...", with no earlier equation for it to be combined with."""
    line, is_lone = source.line, len(source.parts) == len(step.line.first.links) == 1
    isolates = step.opening.name == "=" and isolated(step.opening) and not isolated(source.closing)
    is_one_thought = line.sentence is step.line.sentence and step.line.lead.startswith(",")
    if not (is_lone and isolates and is_one_thought) or has_cue("acted-on", line.first.before):
        return False
    statements = line.sentence.frame.setting.statements
    earlier = (s.term for s in statements[: statements.index(source.origin.line.first)] if s.links)
    return all(len(letters(each) & letters(source.closing)) < 2 for each in earlier if each)
