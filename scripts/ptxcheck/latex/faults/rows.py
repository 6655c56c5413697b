"""Rows of a display of equations in which the relation has been left out."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.atoms import ENDS_OPERAND, STARTS_OPERAND, Atom, Flaw, has, ink
from ptxcheck.latex.layout.rows import Row, Segment, meets_without_sign, relates_at_mark
from ptxcheck.latex.parsing.extents import follows_operator, is_differential

# A row with any of these is not a plain pair of sides.
_EXCUSES = ("rel", "text", "arrow", "punct", "dots", "modulus", "gap")


def rows_without_relation(rows: list[Row]) -> Iterator[Flaw]:
    lines = [row for row in rows if isinstance(row, list)]
    if not any(relates_at_mark(segment) for line in lines for segment in line):
        return
    for number, row in enumerate(rows):
        if not isinstance(row, list) or not _is_bare(row[0]) or _is_related_later(row):
            continue
        above, below = (_first_segment(rows, number + step) for step in (-1, 1))
        if above is not None and ink(above.atoms)[-1].kind in ("rel", "op", "dots"):
            continue
        segment = row[0]
        is_step = _is_step(segment, above) and not (below and _is_bare(below))
        has_left_side = segment.aligned_at is not None and not segment.is_indented
        if _is_equation(segment, below) if has_left_side else is_step:
            first = ink(segment.atoms[segment.aligned_at :])[0]
            message = "this row has no relation; is = missing here?"
            # A bracket may be one more factor of the row above.
            certain = has_left_side or first.kind != "group"
            yield Flaw("missing-operator", message, first.start, first.end, certain)


def _first_segment(rows: list[Row], number: int) -> Segment | None:
    row = rows[number] if 0 <= number < len(rows) else None
    return row[0] if isinstance(row, list) else None


def _is_related_later(row: list[Segment]) -> bool:
    """Whether terms are lined up before a relation. A remark's relation does not count."""
    later = {atom.kind for segment in row[1:] for atom in segment.atoms}
    return "rel" in later and row[1].column == 1 and later.isdisjoint(["text", "arrow"])


def _is_bare(segment: Segment) -> bool:
    """Whether the row holds mathematics but no relation. It may have a name and a full stop."""
    has_stop = segment.atoms[-1].kind == "punct" and has(segment.atoms, "op")
    atoms = segment.atoms[: -1 if has_stop else None]
    is_named = segment.aligned_at == 1 and atoms[0].kind == "text" and "=" not in atoms[0].text
    has_right_side = bool(ink(atoms[segment.aligned_at :])) and not segment.column
    return has_right_side and not any(map(_excuses, atoms[is_named:]))


def _excuses(atom: Atom) -> bool:
    return atom.kind in _EXCUSES or (atom.kind == "unread" and atom.text != "unbalanced")


def _is_step(segment: Segment, above: Segment | None) -> bool:
    """Whether a row with no left side must be the next step, and not more of the one above."""
    if above is None or not relates_at_mark(above) or has(above.atoms, "punct"):
        return False
    shown = ink(above.atoms)
    awaits_operand = follows_operator(shown, len(shown))
    if awaits_operand or all(atom.text == "→" for atom in shown if atom.kind == "rel"):
        return False
    first, last = segment.atoms[0], shown[-1]
    begins = first.kind in STARTS_OPERAND and not is_differential(segment.atoms, 0)
    return begins and not first.spaced and last.kind in ENDS_OPERAND and last.kind != "text"


def _is_equation(segment: Segment, below: Segment | None) -> bool:
    """Whether what stands on either side of the mark must be the two sides of an equation."""
    if segment.atoms[0].kind == "text":
        is_value = segment.atoms[1].kind in ("num", "frac")
        return is_value and below is not None and ink(below.atoms)[0].is_a("rel", "=")
    if below is not None and below.is_indented and ink(below.atoms)[0].kind in ("rel", "op"):
        # A long first side may be aligned anywhere, though nobody writes f(x) 2x for a product.
        kinds = [atom.kind for atom in segment.atoms]
        return kinds[0] in ("letter", "word") and kinds[1:3] == ["group", "num"]
    left, right = segment.atoms[: segment.aligned_at], segment.atoms[segment.aligned_at :]
    if all(atom.kind in ("word", "fn", "sub") for atom in left):
        return False  # A heading, such as the "max" of a linear program.
    if [atom.text for atom in left] == [atom.text for atom in right]:
        return False  # What is done to both sides, written under each.
    last, first = left[-1], right[0]
    return meets_without_sign(segment) or (last.kind in ENDS_OPERAND and first.is_a("op", "-"))
