"""Derivatives and integrals that are malformed."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.atoms import Atom, Atoms, Flaw, at, has
from ptxcheck.latex.parsing.extents import is_differential


def unequal_orders(fraction: Atom) -> Iterator[Flaw]:
    """d²y/dx³. With other letters below, or more above, d may be a factor."""
    top, bottom = fraction.args
    if at(top, 1).kind != "sup" or len(top) > 3 or bottom[1].text not in "xyztθ":
        return
    if not all(a.kind == "sup" or a.is_a("letter", top[0].text, *"xyztθ") for a in bottom):
        return
    above = _order(top[1])
    below = [_order(at(bottom, i + 2)) for i in range(len(bottom)) if is_differential(bottom, i)]
    # In ∂x¹ ∂x² the scripts number the coordinates.
    if above and all(below) and above not in (sum(below), len(below)):
        message = f"this derivative has order {above} above the line and {sum(below)} below it"
        yield Flaw("derivative-order", message, fraction.start, fraction.end)


def _order(script: Atom) -> int:
    """The order that follows a differential, or 0 if it is not a digit."""
    digits = "".join(atom.text for atom in script.args[0]) if script.kind == "sup" else "1"
    return int(digits) if digits in list("123456789") else 0


def lone_limit(atoms: Atoms, index: int) -> Iterator[Flaw]:
    limit = at(atoms, index + 1)
    if limit.kind == "sub" and at(atoms, index + 2).kind != "sup":
        content = limit.args[0]
        following = at(atoms, index + 2)
        could_be_upper = following.kind in ("num", "constant") or following.text == "π"
        # A path may be named by its number.
        is_path = len(content) == 1 and content[0].text != "0" and not could_be_upper
        if has(content, "num") and all(a.kind in ("num", "op") for a in content) and not is_path:
            message = "this integral has a lower limit and no upper one; is ^ missing?"
            yield Flaw("missing-operator", message, limit.start, limit.end)
