"""Whether a line is meant to follow from its source, or may be a new equation."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Role
from ptxcheck.model.forms.solving import is_equation
from ptxcheck.model.term import EULER, ZERO, Op, Term
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.solving.line_by_line.likeness import (
    has_a_sum_to_do,
    has_work_left,
    is_changed_alike,
    is_parallel,
    shares_a_side,
)
from ptxcheck.rules.solving.reading.constants import constants_in
from ptxcheck.rules.solving.reading.lines import is_stated, isolated
from ptxcheck.rules.solving.reading.runs import Join, Step, unknowns_of

NOT_ALGEBRA: tuple[Op, ...] = (
    *("int", "lim", "sum", "differential", "bar", "dots", "truncated"),
    *("vector", "matrix", "tuple", "set", "prob", "expect", "variance"),
)
_COUNTS = frozenset("n N k m".split())


class Intent(NamedTuple):
    # The text leaves no doubt.
    is_plain: bool = False
    # Otherwise, pairs of steps: it was meant if in one of them the second follows from the first.
    evidence: tuple[tuple[Step, Step], ...] = ()


UNKNOWN = Intent()
PLAIN = Intent(is_plain=True)


def intent_of(step: Step, source: Step) -> Intent:
    above, below = source.closing, step.opening
    unknowns = unknowns_of(below, step.scope)
    if not is_stated(step.line):
        return UNKNOWN
    if unknowns != unknowns_of(above, step.scope):
        # This can only fail if one letter is written for another.
        is_rearranged = step.join is Join.ROW and len(unknowns) > 1 and _asks_to_isolate(step)
        return PLAIN if is_rearranged and not _is_among_several(step) else UNKNOWN
    if is_equation(above) != is_equation(below) or any(d(step, source) for d in _DEPARTURES):
        return UNKNOWN
    if step.join is Join.QUOTE:
        return PLAIN
    if _is_listed(step, source) or (isolated(above) and not _is_carried_on(step, source)):
        return Intent(evidence=_bridge(step, source))
    if _may_be_another_formula(step, source):
        return Intent(evidence=_neighbours(step, source))
    if len(unknowns) == 1:
        return _in_one_unknown(step, source)
    return _in_several_letters(step, source)


def _is_beyond_algebra(step: Step, source: Step) -> bool:
    """Calculus was done to both sides, or a letter is no plain number."""
    above, below = source.closing, step.opening
    both = Term("and", (above, below))
    if has_op(both, *NOT_ALGEBRA):
        return True
    is_estimate = above.name == "≈" and all(map(letters, above.args))
    if is_estimate or _derivatives(above) != _derivatives(below):
        return True
    return _has_a_letter_e(both) or bool(constants_in(both, step.line.sentence))


def _has_a_letter_e(term: Term) -> bool:
    """With no power or logarithm in sight, e may count edges or be the identity of a group."""
    parts = subterms(term)
    is_a_base = any(part.op == "pow" and part.args[0] == EULER for part in parts)
    return EULER in parts and not is_a_base and not any(p.name in ("ln", "log") for p in parts)


def _is_rounded_to_a_count(step: Step, source: Step) -> bool:
    """From n > 31.6 the text may go on to n ≥ 32, and from n ≈ 7.2 to n = 8."""
    below = step.opening
    name = isolated(below)
    if name is None or below.op != "rel" or not any(side.name.isdecimal() for side in below.args):
        return False
    if is_equation(below):
        return step.join is not Join.ROW and source.closing.name == "≈" and below.name == "="
    return name.name in _COUNTS and (step.join is not Join.ROW or bool(isolated(source.closing)))


def _may_be_in_other_units(step: Step, source: Step) -> bool:
    """Prose may give t = 1.5 again as t = 90 minutes."""
    old, new = (each.parts[0].statement.last for each in (source, step))
    if step.join is Join.ROW or not (old and new and isolated(source.closing)):
        return False
    has_unit = step.line.first.after.lstrip()[:1].isalpha()
    return has_unit and old.op == new.op == "num" and step.opening.name != "≈"


def may_be_weakened(step: Step, source: Step) -> bool:
    """An argument loosens an inequality on purpose, using bounds that it has only in words."""
    is_argued = step.line.sentence.frame.within({"proof"}) or _setting_says(step, "bounding")
    is_restated = has_cue("same-thing", step.line.lead) or step.origin.is_posed
    return not is_equation(source.closing) and bool(is_argued) and not is_restated


# Ways in which a line may rightly have other solutions than its source.
_DEPARTURES = (_is_beyond_algebra, _is_rounded_to_a_count, _may_be_in_other_units, may_be_weakened)


def _is_listed(step: Step, source: Step) -> bool:
    """Two lines of one shape may be a list, unless a value is being reduced, as 12/8 to 3/2."""
    above, below = source.closing, step.opening
    are_worked_out = all(len(each.line.first.links) > 1 for each in (source, step))
    if are_worked_out and len(letters(above)) == 1 and isolated(above) and isolated(below):
        return not has_work_left(above)
    if step.join is Join.QUESTION or not is_parallel(above, below):
        return False
    if len(letters(above)) > 1:
        return source.join is not Join.ROW or (bool(isolated(above)) and not has_work_left(above))
    if above.args[-1] == below.args[-1] == ZERO:
        # Factors are set to zero one after another.
        return True
    return bool(isolated(above)) and source.source is None and has_work_left(below)


def _may_be_another_formula(step: Step, source: Step) -> bool:
    """Rows that all open with `y =` may be a family of curves, or one built up in stages."""
    above, below = source.closing, step.opening
    names = {isolated(each) for each in (step.origin.closing, above, below)}
    if step.join is not Join.ROW or len(names) > 1 or None in names or len(letters(above)) < 2:
        return False
    return is_changed_alike(above, below) or not has_work_left(above)


def _derivatives(term: Term) -> set[Term]:
    return {part for part in subterms(term) if part.op in ("diff", "prime")}


def _is_carried_on(step: Step, source: Step) -> bool:
    """A line that already gives a value is worked on further, and not followed by another."""
    above, below = source.closing, step.opening
    if step.join is Join.LOOSE or (step.join is Join.WORDS and not isolated(below)):
        return False
    if is_changed_alike(above, below) or step.join is Join.QUESTION:
        return True
    if not is_equation(above) and isolated(below):
        return has_work_left(above) or set(above.args) == set(below.args)
    if isolated(above) != isolated(below):
        return step.join is Join.ROW and _asks_to_isolate(step) and not _is_among_several(step)
    is_under_way, is_unfinished = source.join is Join.ROW, has_work_left(above) or below.name == "≈"
    if len(letters(above)) > 1 and _is_among_several(step):
        return is_under_way and is_unfinished
    return is_under_way or is_unfinished


def _in_one_unknown(step: Step, source: Step) -> Intent:
    """Two different conditions on one unknown cannot both be meant, unless as a list."""
    if step.join is Join.QUESTION:
        is_copied = is_parallel(source.closing, step.opening)
        return PLAIN if is_copied or not step.line.sentence.says("side-work") else UNKNOWN
    if step.join is Join.LOOSE:
        is_meant = _takes_up(step, source) or _gives_the_answer(step)
        return PLAIN if is_meant else Intent(evidence=_bridge(step, source))
    if has_cue("same-thing", step.line.lead):
        return PLAIN
    if not is_equation(step.opening) and not asks_to_solve(step):
        return Intent(evidence=_neighbours(step, source) if step.join is Join.ROW else ())
    alike = is_changed_alike(source.closing, step.opening)
    is_told = step.join is Join.WORDS or step.line.sentence.says("manipulating")
    if is_told or alike or source.join is Join.QUESTION:
        return PLAIN
    # A list may end in a value too, but then no row of it follows from another.
    evidence = _neighbours(step, source)
    is_solved = isolated(step.end.closing) and (asks_to_solve(step) or not evidence)
    return PLAIN if is_solved else Intent(evidence=evidence)


def _takes_up(step: Step, source: Step) -> bool:
    """A run sets out from where another broke off."""
    is_broken_off = source.source is not None and source.sequel is None
    return is_broken_off and step.end is not step and asks_to_solve(step)


def _gives_the_answer(step: Step) -> bool:
    """The solution of a posed problem ends with the value that this line is, or leads to."""
    end = step.end
    if not (step.origin.is_posed and end.is_sole_result and is_equation(end.opening)):
        return False
    last = end.parts[-1].statement
    is_the_end = end.line.sentence is step.line.sentence.frame.setting.sentences[-1]
    is_drawn = end is not step or last.math.display or has_cue("drawing", step.line.first.before)
    return is_the_end and is_drawn and bool(isolated(end.opening)) and not last.after.strip(". ")


def _in_several_letters(step: Step, source: Step) -> Intent:
    above, below = source.closing, step.opening
    if not is_equation(below) and not asks_to_solve(step):
        return UNKNOWN
    is_moved = _setting_says(step, "moving-a-curve") and not asks_to_solve(step)
    if is_moved or step.join is Join.LOOSE or source.line.first.roles[:1] == (Role.CLAIM,):
        return Intent(evidence=_bridge(step, source))
    if _is_among_several(step) and not isolated(above):
        is_isolating = isolated(step.end.closing) and step.line.sentence.says("isolating")
        return PLAIN if is_isolating and not isolated(step.origin.closing) else UNKNOWN
    if step.join is Join.WORDS:
        is_arrow = has_cue("arrow", step.line.lead)
        is_plain = is_arrow or has_cue("isolating", step.line.lead) or _is_solved_for(step, source)
        return PLAIN if is_plain else UNKNOWN
    if has_cue("manipulating", step.line.lead):
        return PLAIN
    if shares_a_side(above, below) or is_changed_alike(above, below) or isolated(above):
        return PLAIN
    if has_a_sum_to_do(above) and not has_work_left(below):
        return PLAIN
    goal = isolated(step.end.closing)
    if goal is not None and (_asks_to_isolate(step) or not is_letter(goal)):
        return PLAIN
    return Intent(evidence=_neighbours(step, source))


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


def asks_to_solve(step: Step) -> bool:
    return step.origin.line.sentence.says("solving-words") or _setting_says(step, "solving-words")


def _asks_to_isolate(step: Step) -> bool:
    return _setting_says(step, "isolating")


def _is_among_several(step: Step) -> bool:
    return _setting_says(step, "several-equations")


def _setting_says(step: Step, cue: str) -> bool:
    return step.line.sentence.frame.setting.says(cue)


def _bridge(step: Step, source: Step) -> tuple[tuple[Step, Step], ...]:
    """The next line follows from the source, so this one stands inside a run."""
    sequel = step.sequel
    is_inside = step.join is Join.ROW or (source.is_posed and is_equation(step.opening))
    if sequel is None or not is_inside or sequel.opening == source.closing:
        return ()
    same_letters = letters(sequel.opening) == letters(source.closing)
    return ((source, sequel),) if same_letters and not _is_among_several(step) else ()


def _neighbours(step: Step, source: Step) -> tuple[tuple[Step, Step], ...]:
    """The rows just before or just after follow from one another."""
    pairs = [
        (source.source, source) if source.join is Join.ROW else (None, None),
        (step, step.sequel),
    ]
    alike = [(a, b) for a, b in pairs if a and b and letters(a.closing) == letters(b.opening)]
    return (*_bridge(step, source), *alike)
