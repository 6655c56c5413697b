"""An absolute value that lacks one of its bars."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.atoms import ENDS_OPERAND, SIGNS, STARTS_OPERAND, Atoms, Flaw, at, has, ink
from ptxcheck.latex.scanning.bars import pair_bars
from ptxcheck.latex.scanning.brackets import has_limits


def unpaired_bars(atoms: Atoms) -> Iterator[Flaw]:
    """A bar where a value must begin is an absolute value's, so it needs a partner."""
    bars = [i for i, atom in enumerate(atoms) if atom.kind == "bar" and not has_limits(atoms, i)]
    if (
        len(bars) % 2 == 0
        or has(atoms, "unread")
        or ink(atoms)[-1].kind in ("op", "rel")  # The formula runs on into the prose.
        or len(bars) < sum(a.kind == "bar" for a in atoms)
    ):
        return
    paired = pair_bars(ink(atoms))
    for index, bar in enumerate(paired):
        is_alone = bar.is_a("unread", "unbalanced") or bar.is_a("rel", "∣")
        opens = at(paired, index - 1).kind not in (*ENDS_OPERAND, "punct")
        # The + of `P(+ | D)` is an event.
        opens = opens and not (index == 1 and paired[0].text in SIGNS and len(paired) == 3)
        following = at(paired, index + 1)
        if is_alone and opens and (following.kind in STARTS_OPERAND or following.text in SIGNS):
            yield Flaw("bracket", "this bar is never closed", bar.start, bar.end)
