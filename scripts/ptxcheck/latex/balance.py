"""Brackets, judged over the formulas of one paragraph."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxcheck.latex.atoms import Atom, Flaw, Kind
from ptxcheck.latex.element import element_of
from ptxcheck.latex.macros import Macros
from ptxcheck.latex.page import Places
from ptxcheck.latex.scanning.strays import MEANT, stray_flaw
from ptxcheck.model.document import Math, Node, Words
from ptxcheck.model.formula import Fault


def bracket_faults(nodes: Sequence[Node], macros: Macros, *, pieces: bool = False) -> list[Fault]:
    """Every fault of the rule "bracket" in a paragraph, given its formulas and any of its words.

    A formula may close a bracket that an earlier one, or the prose, has opened. `pieces` of a
    formula need not balance, but must still typeset.
    """
    maths = {index: node for index, node in enumerate(nodes) if isinstance(node, Math)}
    flaws: list[tuple[int, Flaw]] = []
    strays: list[tuple[int, Atom]] = []
    for index, math in maths.items():
        element = element_of(math, macros)
        flaws += [(index, flaw) for flaw in element.flaws if flaw.rule == "bracket"]
        if not _is_quoted(nodes, index):
            strays += [(index, stray) for stray in element.strays]
    prose = list(_prose_brackets(nodes)) if strays else []
    # Unless all of them balance together, two brackets in the prose belong to each other.
    if _unmatched([*strays, *prose]):
        for index, stray in _unmatched([*strays, *_unmatched(prose)]):
            if index in maths and stray.note != MEANT:
                flaws.append((index, stray_flaw(stray)))
    # One slip can leave several brackets without a partner, so only the first sure one is reported.
    first = dict(sorted(flaws, key=lambda found: (found[1].certain, -found[1].start)))
    faults = [] if pieces else [Places(maths[i]).fault(flaw) for i, flaw in sorted(first.items())]
    alone = (Places(maths[index]).fault(flaw) for index, flaw in flaws if flaw.stands_alone)
    lines = {fault.span.line for fault in faults}
    return faults + list({e.span.line: e for e in alone if e.span.line not in lines}.values())


def _is_quoted(nodes: Sequence[Node], index: int) -> bool:
    """A formula that is all of a quotation may be a fragment."""
    around = [*nodes[max(index - 1, 0) : index], *nodes[index + 1 : index + 2]]
    texts = [node.source.text.strip() for node in around if isinstance(node, Words)]
    return len(texts) == 2 and texts[0].endswith("“") and texts[1].startswith("”")


def _prose_brackets(nodes: Sequence[Node]) -> Iterator[tuple[int, Atom]]:
    for index, node in enumerate(nodes):
        if isinstance(node, Words):
            for offset, character in enumerate(node.source.text):
                if character in "([{)]}":
                    kind: Kind = "open" if character in "([{" else "close"
                    yield index, Atom(kind, character, offset, offset + 1, note="prose")


def _unmatched(brackets: list[tuple[int, Atom]]) -> list[tuple[int, Atom]]:
    """Those left once each closer takes the opener before it, unless both are in one formula."""
    left: list[tuple[int, Atom]] = []
    for index, bracket in sorted(brackets, key=lambda found: (found[0], found[1].start)):
        after_opener = bool(left) and left[-1][1].kind == "open"
        if (
            bracket.kind == "close"
            and after_opener
            and (left[-1][0] < index or bracket.note == "prose")
        ):
            left.pop()
        else:
            left.append((index, bracket))
    return left
