"""Brackets, judged over the formulas of one paragraph."""

from __future__ import annotations

from collections.abc import Sequence

from ptxcheck.latex.atoms import Atom
from ptxcheck.latex.element import Places, element_of
from ptxcheck.latex.macros import Macros
from ptxcheck.latex.scan import stray_flaw
from ptxcheck.model.document import Math
from ptxcheck.model.formula import Fault


def bracket_faults(maths: Sequence[Math], macros: Macros) -> list[Fault]:
    """Every fault of the rule "bracket". One formula may close what an earlier one opened."""
    flaws = []
    unmatched: list[tuple[int, Atom]] = []
    for index, math in enumerate(maths):
        element = element_of(math, macros)
        flaws += [(index, flaw) for flaw in element.flaws if flaw.rule == "bracket"]
        for stray in sorted(element.strays, key=lambda atom: atom.start):
            opener = unmatched[-1] if unmatched else None
            if opener and opener[0] < index and (opener[1].kind, stray.kind) == ("open", "close"):
                unmatched.pop()
            else:
                unmatched.append((index, stray))
    # A bracket with nothing beside it is being talked about.
    flaws += [(index, stray_flaw(stray)) for index, stray in unmatched if stray.note != "alone"]
    # One slip can leave several brackets without a partner, so each element reports its first.
    first = dict(sorted(flaws, key=lambda found: (found[0], found[1].start), reverse=True))
    return [
        Fault(
            flaw.rule, flaw.message, Places(maths[index]).span(flaw.start, flaw.end), flaw.certain
        )
        for index, flaw in sorted(first.items())
    ]
