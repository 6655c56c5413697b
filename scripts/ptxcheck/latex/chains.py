"""Cuts the rows of a display into chains of relations, and the joiners between them."""

from __future__ import annotations

from dataclasses import dataclass, field

from ptxcheck.latex import joiners
from ptxcheck.latex.atoms import ENDS_OPERAND, SIGNS, Atom, Atoms, at, has, ink
from ptxcheck.latex.rows import Row, Segment, meets_without_sign, relates_at_mark
from ptxcheck.latex.words import is_main_line

_AFTER_INNER_STOP = ("letter", "group", "op", "rel", "frac", "root", "fn", "binom", "sup", "dots")


@dataclass(slots=True)
class Draft:
    """A chain whose sides are still atoms."""

    column: int = 0
    aside: bool = False
    opening: Atom | None = None
    sides: list[list[Atom]] = field(default_factory=lambda: [[]])
    relations: list[Atom] = field(default_factory=list)
    # Each modulus, with the number of relations that come before it.
    moduli: list[tuple[int, Atoms]] = field(default_factory=list)

    @property
    def is_related(self) -> bool:
        return bool(self.relations or self.opening)


def cut(rows: list[Row]) -> list[Draft | Atom]:
    """The chains, and the atoms that are joiners or intertexts, in reading order."""
    cutter = _Cutter()
    for row in rows:
        if isinstance(row, list):
            for segment in row:
                cutter.feed(segment, row[0])
        elif row.kind == "wall":
            cutter.above.clear()
        else:
            cutter.items.append(row)
    return cutter.items


class _Cutter:
    def __init__(self) -> None:
        self.items: list[Draft | Atom] = []
        # The chain in each column that a row beginning with a relation would carry on.
        self.above: dict[int, Draft] = {}
        self._chain: Draft | None = None
        self._column = 0
        self._aside = False
        # Whether the next chain begun is the one that later rows carry on.
        self._leads = True
        self._after_gap = False

    def feed(self, segment: Segment, first_in_row: Segment) -> None:
        atoms = _with_seam(segment)
        shown = ink(atoms)
        self._column, self._chain, self._leads = segment.column, None, True
        is_far = segment is not first_in_row
        left_aligned = first_in_row.is_indented and ink(first_in_row.atoms)[0].kind != "rel"
        self._aside = is_far and segment.is_indented and shown[0].kind != "rel" and not left_aligned
        self._after_gap = is_far and not (segment.aligned_at and relates_at_mark(segment))
        above = self.above.get(segment.column)
        if above is not None and _is_broken_row(above, segment):
            self._chain, self._leads = above, False
            last = at(above.sides[-1], len(above.sides[-1]) - 1)
            if last.kind == "op" and shown[0].is_a("op", last.text) and last.text != "-":
                above.sides[-1].pop()
        elif above is not None and _may_run_on(above, segment):
            above.sides[-1].append(Atom("unread", "unparsed", shown[0].start, shown[0].start))
        self._read(atoms, segment.aligned_at)

    def _read(self, atoms: Atoms, aligned_at: int | None = None) -> None:
        for index, atom in enumerate(atoms):
            if index == aligned_at and not self._aside:
                self._align()
            kind = atom.kind
            if kind == "rel":
                self._relation(atoms, index)
            elif kind == "gap":
                self._gap(atoms, index)
            elif kind == "text":
                self._text(atoms, index)
            elif kind == "arrow":
                self._join(atom)
                self._leads = self._leads or not self._aside
            elif kind == "punct":
                self._punctuation(atoms, index)
            elif not self._modulus(atoms, index) and not self._remark(atom):
                self._current().sides[-1].append(atom)

    def _align(self) -> None:
        """The chain that holds the alignment mark is the one that the next row carries on."""
        if self._chain is None:
            self._leads = True
        else:
            self.above[self._column] = self._chain

    def _current(self) -> Draft:
        if self._chain is None:
            self._chain = Draft(self._column, self._aside)
            self.items.append(self._chain)
            if self._leads and not self._aside:
                self.above[self._column] = self._chain
                self._leads = False
        self._after_gap = False
        return self._chain

    def _state(self) -> tuple[Atoms, bool]:
        """What has been read of the current side, and whether a relation comes before it."""
        return (self._chain.sides[-1], self._chain.is_related) if self._chain else ((), False)

    def _join(self, atom: Atom) -> None:
        self.items.append(atom)
        self._chain = None

    def _relation(self, atoms: Atoms, index: int) -> None:
        atom = atoms[index]
        if _means_implies(atoms, index, self._chain):
            self._join(atom._replace(kind="arrow", text="⇒"))
            self._leads = True
            return
        if self._chain is None and self._leads and not self._aside and self._column in self.above:
            self._chain, self._leads = self.above[self._column], False
            if not self._chain.sides[-1] and self._chain.relations:
                # The relation was written at the end of one row and again on the next.
                self._chain.relations[-1] = atom
                return
        if self._chain is None:
            self._current().opening = atom
        else:
            self._chain.relations.append(atom)
            self._chain.sides.append([])

    def _gap(self, atoms: Atoms, index: int) -> None:
        side, related = self._state()
        if at(atoms, index + 1).kind == "gap":
            return
        following = at(atoms, index + 1)
        if following.kind == "rel" and related and not side:
            self._current().sides[-1].append(atoms[index]._replace(kind="unread", text="blank"))
        elif following.kind in ("text", "punct", "arrow", "wall"):
            if following.kind == "text" and side and side[-1].kind in ENDS_OPERAND:
                self._chain = None
        elif joiners.gap_parts(side, related, joiners.next_statement(atoms, index + 1)):
            self._join(atoms[index]._replace(text=""))
        self._after_gap = self._chain is None and bool(self.items) and bool(ink(atoms[:index]))

    def _text(self, atoms: Atoms, index: int) -> None:
        atom = atoms[index]
        following = at(atoms, index + 1)
        if following.kind == "gap" and at(atoms, index + 2).kind == "rel":
            following = atoms[index + 2]
        role = joiners.text_role(atom, *self._state(), following)
        if role == "operand":
            self._current().sides[-1].append(atom)
            return
        if is_main_line(atom.text):
            self._aside = self._aside and not self._after_gap
        elif self._after_gap or (self._chain is not None and atom.text.strip()[0] == "("):
            self._aside = True
        self._join(atom)
        if role == "phrase":
            self._current().sides[-1].append(Atom("unread", "words", atom.start, atom.end))

    def _punctuation(self, atoms: Atoms, index: int) -> None:
        atom = atoms[index]
        side, related = self._state()
        following = at(atoms, index + 1)
        if atom.text == ":" and not joiners.colon_parts(side, related, ink(atoms[index + 1 :])):
            self._current().sides[-1].append(atom)
        elif atom.text == "." and side and following.kind in _AFTER_INNER_STOP:
            # A stop inside a formula is a product, or the point of a numeral such as "5.".
            self._current().sides[-1].append(atom)
        else:
            self._join(atom)

    def _modulus(self, atoms: Atoms, index: int) -> bool:
        """Note the (mod n) of a congruence. Its atoms stay out of the side."""
        atom = atoms[index]
        if atom.kind == "modulus":
            modulus = atom.args[0]
        elif atom.is_a("group", "()") and at(atom.args[0], 0).is_a("op", "mod"):
            modulus = atom.args[0][1:]
        else:
            return False
        chain = self._chain or self.above.get(self._column) or self.above.get(0) or self._current()
        chain.moduli.append((len(chain.relations), modulus))
        return True

    def _remark(self, atom: Atom) -> bool:
        """Read a bracketed comment as an aside."""
        if atom.kind != "group":
            return False
        side, _ = self._state()
        apart = self._after_gap or (atom.spaced and bool(side) and side[-1].kind in ENDS_OPERAND)
        if not apart or not joiners.is_remark(atom):
            return False
        self._chain, self._aside, self._after_gap = None, True, False
        self._read(atom.args[0])
        self._chain = None
        return True


def _with_seam(segment: Segment) -> Atoms:
    """Operands that meet at an alignment mark may be a product, or two things, or a slip."""
    if not meets_without_sign(segment):
        return segment.atoms
    left, right = segment.atoms[: segment.aligned_at], segment.atoms[segment.aligned_at :]
    place = ink(right)[0].start
    if has(left, "rel") and has(right, "rel"):
        return [*left, Atom("gap", "", place, place), *right]
    if has(left, "big"):
        return segment.atoms
    return [*left, Atom("unread", "unparsed", place, place), *right]


def _is_broken_row(above: Draft, segment: Segment) -> bool:
    """Whether the segment carries on the last side of the chain above it."""
    shown = ink(segment.atoms)
    side, first = above.sides[-1], shown[0]
    own_left_side = bool(segment.aligned_at) and not segment.is_indented
    if first.kind in ("rel", "arrow"):
        return False
    if not side:
        return not has(shown, "rel") or segment.is_indented
    if side[-1].kind == "op":
        return True
    if first.kind != "op" or first.text == "¬":
        return False
    pushed_in = segment.atoms[0].kind == "gap"
    if first.text not in SIGNS[1:]:
        # With a relation of its own, it may be an equation to be added to the one above.
        return pushed_in or segment.is_indented or not (above.is_related and has(shown, "rel"))
    if has(shown, "rel"):
        return pushed_in and not (own_left_side and above.is_related)
    return not own_left_side and (pushed_in or (above.is_related and segment.is_indented))


def _may_run_on(above: Draft, segment: Segment) -> bool:
    """Whether a row that begins a chain could also be more of the side above."""
    shown = ink(segment.atoms)
    if not above.is_related or segment.column or has(shown, "text"):
        return False
    if has(shown, "rel"):
        return shown[0].is_a("op", "+") and segment.aligned_at is None
    pushed_in = segment.atoms[0].kind == "gap"
    bracketed = segment.is_indented and shown[0].kind == "group"
    return shown[0].kind not in ("unread", "arrow", "dots", "modulus") and (pushed_in or bracketed)


def _means_implies(atoms: Atoms, index: int, chain: Draft | None) -> bool:
    """Whether a plain arrow stands between two equations."""
    if atoms[index].text != "→" or atoms[index].note:
        return False
    after = joiners.next_statement(ink(atoms[index + 1 :]), 0)
    if not any(atom.kind == "rel" and atom.text != "→" for atom in after):
        return False
    if any(has(atom.args[0], "grid") for atom in after if atom.kind == "group"):
        return False
    return chain is None or any(relation.text != "→" for relation in chain.relations)
