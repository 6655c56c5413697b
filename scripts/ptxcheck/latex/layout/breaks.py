"""Whether a row carries on a side that was too long for the row above."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ptxcheck.latex.atoms import Atom, Atoms, at, has, ink, is_name, split
from ptxcheck.latex.layout.rows import Segment

# After "perhaps" neither side is read, since either may be only a part of what was meant.
Answer = Literal["yes", "no", "perhaps"]


class Display(NamedTuple):
    """What the rows of a display show when they are taken together."""

    # Otherwise it only lists expressions.
    has_relation: bool
    # Its last row ends in a relation, so a relation that ends a row is a blank to fill in.
    ends_blank: bool


def runs_on(side: Atoms, related: bool, segment: Segment, display: Display) -> Answer:
    """`side` ends the chain above, which has a relation if `related`."""
    shown = ink(segment.atoms)
    first = shown[0]
    if first.kind in ("rel", "arrow"):
        return "no"
    if not side:
        return _after_relation(segment, display)
    if len(side) == 1 and side[0].kind == "op" and _has_left_side(segment):
        # A sign alone is the result, as in a sign chart.
        return "no"
    if side[-1].kind == "op" or side[-1].kind == first.kind == "dots":
        return "yes"
    if first.kind == "dots" and at(shown, 1).kind == "op":
        return "perhaps"
    if first.is_a("op", "-", "±", "∓"):
        return _after_minus(related, segment, display.has_relation)
    if first.kind == "op" and first.text != "¬":
        return _after_operator(related, segment)
    if not related or segment.column or has(shown, "text") or has(shown, "rel"):
        return "no"
    bracketed = segment.is_indented and first.kind == "group"
    is_value = first.kind not in ("unread", "dots", "modulus")
    return "perhaps" if is_value and (_is_pushed_in(segment) or bracketed) else "no"


def _is_pushed_in(segment: Segment) -> bool:
    return segment.atoms[0].kind == "gap"


def _has_left_side(segment: Segment) -> bool:
    return bool(segment.aligned_at) and not segment.is_indented


def _after_relation(segment: Segment, display: Display) -> Answer:
    """A row that ends in a relation goes on below, or is a drill."""
    first, *others = split(ink(segment.atoms), "rel")
    if not others:
        return "yes"
    if display.ends_blank and not others[-1]:
        return "no"
    is_unaligned = segment.aligned_at is None and not is_name(first)
    return "yes" if segment.is_indented or is_unaligned else "no"


def _after_operator(related: bool, segment: Segment) -> Answer:
    """With a relation of its own, the row may be an equation to be added to the one above."""
    if not related or not has(segment.atoms, "rel") or segment.is_indented:
        return "yes"
    if _has_left_side(segment):
        return "no"
    return "yes" if _is_pushed_in(segment) else "perhaps"


def _after_minus(related: bool, segment: Segment, any_relation: bool) -> Answer:
    """A minus may also begin a new line of work."""
    if related and _has_left_side(segment):
        return "no"
    if _is_pushed_in(segment):
        return "yes"
    if has(segment.atoms, "rel"):
        return "no" if related else "perhaps"
    if related:
        return "yes" if segment.is_indented else "perhaps"
    return "yes" if any_relation else "no"


def drop_repeated_marks(side: list[Atom], segment: Segment) -> None:
    """A sign written on both sides of a break only shows that the line goes on. So may dots."""
    first, second = (at(ink(segment.atoms), index) for index in (0, 1))
    last, sign = at(side, len(side) - 1), at(side, len(side) - 2)
    if last.kind == first.kind == "dots":
        segment.atoms.remove(first)
        if sign.is_a("op", "+", "-"):
            readings: tuple[Atoms, Atoms] = ([], [sign, last])
            side[-2:] = [Atom("either", "line-break", sign.start, last.end, readings)]
            side += [] if second.kind == "op" else [sign]
    elif last.kind == "op" and first.is_a("op", last.text):
        if first.text == "-":
            # The second minus may be the first one repeated, or a sign of its own.
            side.append(Atom("unread", "unparsed", first.start, first.start))
        else:
            side.pop()
