"""Constants of integration, which may stand for something new on each line."""

from __future__ import annotations

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.passage import Sentence
from ptxcheck.model.forms.solving import SameFamily
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import has_op, letters, subterms

_USUAL = frozenset("C c K".split())
# Letters that a constant is renamed to, but that often mean something else.
_OCCASIONAL = frozenset("A B D k".split())


def constants_in(condition: Term, sentence: Sentence) -> frozenset[Term]:
    names = _USUAL | _OCCASIONAL
    found = frozenset(each for each in letters(condition) if subject_of(each).name in names)
    if not found or not (others := letters(condition) - found):
        return frozenset()
    # A "+ C" at the end of an equation in two variables needs no words, unlike a + b + c.
    added = (part.args[-1] for part in subterms(condition) if part.op == "add")
    is_added = len(others) == 2 and sym("b") not in others and any(e.name in _USUAL for e in added)
    return found if is_added or sentence.frame.setting.says("arbitrary-constant") else frozenset()


def as_families(above: Term, below: Term, sentence: Sentence) -> SameFamily | None:
    """The goal for two equations in the same two variables, each with one constant."""
    old, new = (constants_in(each, sentence) for each in (above, below))
    if not len(old) == len(new) == 1:
        return None
    coordinates = sorted(letters(above) - old)
    if len(coordinates) != 2 or set(coordinates) != letters(below) - new:
        return None
    is_plain = not any(has_op(each, "prime", "diff", "int") for each in (above, below))
    if not is_plain or not above.name == below.name == "=":
        return None
    return SameFamily(above, below, (coordinates[0], coordinates[1]))


def has_a_usual_constant(condition: Term) -> bool:
    return any(subject_of(each).name in _USUAL for each in letters(condition))
