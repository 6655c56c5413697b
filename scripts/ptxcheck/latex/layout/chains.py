"""Cuts the rows of a display into chains of relations, and the joiners between them."""

from __future__ import annotations

from ptxcheck.latex.atoms import ENDS_OPERAND, GAP, Atom, Atoms, at, has, ink, walk
from ptxcheck.latex.layout import joiners
from ptxcheck.latex.layout.breaks import Display, drop_repeated_marks, runs_on
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.layout.rows import Row, Segment, meets_without_sign, relates_at_mark
from ptxcheck.latex.words import is_main_line

# Atoms after a text that bear on its role, so that a long row stays cheap.
_LOOK_AHEAD = 50
_AFTER_INNER_STOP = ("letter", "group", "op", "rel", "frac", "root", "fn", "binom", "sup", "dots")


def cut(rows: list[Row]) -> list[Draft | Atom]:
    """The chains, and the atoms that are joiners or intertexts, in reading order."""
    segments = [segment for row in rows if isinstance(row, list) for segment in row]
    has_relation = any(has(segment.atoms, "rel") for segment in segments)
    ends_blank = has_relation and ink(segments[-1].atoms)[-1].kind == "rel"
    cutter = _Cutter(Display(has_relation, ends_blank))
    for row in rows:
        if isinstance(row, list):
            for segment in row:
                cutter.feed(segment, row[0])
        elif row.kind == "wall":
            cutter.above.clear()
            cutter.apart = any(isinstance(item, Draft) for item in cutter.items)
        else:
            cutter.items.append(row)
    return cutter.items


class _Cutter:
    def __init__(self, display: Display) -> None:
        self._display = display
        # Whether the next chain begun is parted from those before it.
        self.apart = False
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
        shown = ink(segment.atoms)
        self._column, self._chain, self._leads = segment.column, None, True
        is_far = segment is not first_in_row
        left_aligned = first_in_row.is_indented and ink(first_in_row.atoms)[0].kind != "rel"
        self._aside = is_far and segment.is_indented and shown[0].kind != "rel" and not left_aligned
        self._after_gap = is_far and not (segment.aligned_at and relates_at_mark(segment))
        if (above := self.above.get(segment.column)) is not None:
            self._meet(above, segment)
        # A row of words with formulas in them is a remark, and the next row carries on past it.
        if self._chain is None and _opens_with_words(segment):
            self._leads = self._leads and (above is None or segment.aligned_at is not None)
            self._aside = self._aside or (segment.is_indented and not is_main_line(shown[0].text))
        self._read(list(_with_seam(segment)), segment.aligned_at)
        if self._ends_in_another_name(shown):
            del self.above[segment.column]
            self.apart = True

    def _ends_in_another_name(self, shown: Atoms) -> bool:
        """After `= 4, y` the next row's relation may belong to either."""
        last, above = self._chain, self.above.get(self._column)
        if last is None or above is None or last.is_related or last.aside or not above.is_related:
            return False
        side = last.sides[0]
        after_comma = at(shown, len(shown) - len(side) - 1).is_a("punct", ",", ";")
        return after_comma and has(list(walk(side)), "letter")

    def _meet(self, above: Draft, segment: Segment) -> None:
        """Carry on the last side of the chain above, if the row was broken inside it."""
        side = above.sides[-1]
        answer = runs_on(side, above.is_related, segment, self._display)
        if answer == "yes":
            self._chain, self._leads = above, False
            drop_repeated_marks(side, segment)
        elif answer == "perhaps":
            place = ink(segment.atoms)[0].start
            side.append(Atom("unread", "unparsed", side[-1].end, side[-1].end))
            if has(segment.atoms, "rel") or ink(segment.atoms)[0].kind == "op":
                self._current().sides[-1].append(Atom("unread", "unparsed", place, place))

    def _read(self, atoms: list[Atom], aligned_at: int | None = None) -> None:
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
            elif atom.text in joiners.LOGICAL and joiners.connects(atoms, index, self._chain):
                self._join(atom._replace(text=joiners.LOGICAL[atom.text]))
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
            self._chain = Draft(self._column, self._aside, self.apart)
            self.apart = False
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
        if joiners.means_implies(atoms, index, self._chain):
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

    def _gap(self, atoms: list[Atom], index: int) -> None:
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
        elif following.kind == "op" and ink(atoms[:index]):
            atoms[index + 1] = following._replace(spaced=GAP)
        self._after_gap = self._chain is None and bool(self.items) and bool(ink(atoms[:index]))

    def _text(self, atoms: Atoms, index: int) -> None:
        atom = atoms[index]
        rest = atoms[index + 1 : index + _LOOK_AHEAD]
        if at(rest, 0).kind == "gap" and at(rest, 1).kind == "rel":
            rest = rest[1:]
        role = joiners.text_role(atom, *self._state(), rest)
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
        elif self._chain and joiners.may_be_in_numeral(atoms, index, self._chain):
            self._chain.sides[-1].append(atom)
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
        self._read(list(atom.args[0]))
        self._chain = None
        return True


def _opens_with_words(segment: Segment) -> bool:
    """Whether it starts with words that are no left side, as the Area of `Area = 6` is."""
    shown = ink(segment.atoms)
    return (
        shown[0].kind == "text" and joiners.text_role(shown[0], (), False, shown[1:]) != "operand"
    )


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
