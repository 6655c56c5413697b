"""Pairs brackets and bars into groups."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.latex.atoms import ENDS_OPERAND, LAYOUT, SIGNS, Atom, Atoms, at, has, split
from ptxcheck.latex.limits import MAX_NESTING, Unread

CLOSER_OF = dict(zip("([{⟨⌊⌈", ")]}⟩⌋⌉", strict=True))


_FEW_STRAYS = 10


def pair_brackets(atoms: Atoms, strays: list[Atom]) -> list[Atom]:
    """Nest what brackets enclose. Those without a partner become unread, and go into `strays`."""
    if not any(atom.kind in ("open", "close") for atom in atoms):
        return list(atoms)
    found: list[Atom] = []
    paired = _pair(atoms, found)
    if found and (turned := _turn_reversed_intervals(atoms)) != atoms:
        found = []
        paired = _pair(turned, found)
    for stray in found:
        if len(found) > _FEW_STRAYS or not _is_excused(stray, atoms):
            strays.append(stray)
        elif stray.text in "()":
            words = stray._replace(kind="text")
            paired = [words if atom == _unbalanced(stray) else atom for atom in paired]
    return paired


def _is_excused(stray: Atom, atoms: Atoms) -> bool:
    """Whether its partner is typed inside \\text, or is the bar of a bra or a ket."""
    if stray.text in "⟨⟩":
        return sum(atom.kind == "bar" for atom in atoms) % 2 == 1
    words = "".join(atom.text for atom in atoms if atom.kind == "text")
    surplus = words.count("(") - words.count(")")
    return (stray.text == ")" and surplus > 0) or (stray.text == "(" and surplus < 0)


def _unbalanced(bracket: Atom) -> Atom:
    return bracket._replace(kind="unread", text="unbalanced")


def group(brackets: str, content: Atoms, first: Atom, last: Atom) -> Atom:
    start, end = min(first.start, last.start), max(first.end, last.end)
    content = [atom for atom in content if atom.kind not in LAYOUT]
    return Atom("group", brackets, start, end, (content,), spaced=first.spaced)


def _pair(atoms: Atoms, strays: list[Atom]) -> list[Atom]:
    paired: list[Atom] = []
    opened: list[int] = []

    def give_up(index: int) -> None:
        strays.append(paired[index])
        paired[index] = _unbalanced(paired[index])

    for index, atom in enumerate(atoms):
        paired.append(atom)
        if atom.kind == "open":
            opened.append(len(paired) - 1)
            if len(opened) > MAX_NESTING:
                raise Unread("too-large")
        elif atom.kind == "close":
            partner = _partner(paired, opened)
            if partner is None and atom.text == "]" and has_limits(atoms, index):
                paired[-1] = atom._replace(kind="bar", text="|")
            elif partner is None:
                give_up(len(paired) - 1)
            else:
                while (inner := opened.pop()) != partner:
                    give_up(inner)
                opener, *content, _ = paired[partner:]
                paired[partner:] = [group(opener.text + atom.text, content, opener, atom)]
    for index in opened:
        give_up(index)
    return paired


def _partner(paired: Atoms, opened: list[int]) -> int | None:
    """Which open bracket the last atom closes."""
    closer = paired[-1].text
    if opened and paired[opened[-1]].text + closer in ("[)", "(]"):
        inside = paired[opened[-1] + 1 : -1]
        # An interval's comma may be inside a numeral, as in [1,000), or be left to a blank.
        hidden = len(inside) == 1 and inside[0].kind in ("num", "unread")
        if hidden or has(inside, "either") or has(inside, "punct") or has(inside, "dots"):
            return opened[-1]
    return next((i for i in reversed(opened) if CLOSER_OF[paired[i].text] == closer), None)


def _turn_reversed_intervals(atoms: Atoms) -> Atoms:
    """Rewrite ]a, b[ and its kin with round brackets."""
    turned = list(atoms)
    squares = [i for i, atom in enumerate(atoms) if atom.text in ("[", "]")]
    used = -1
    for first, last in pairwise(squares):
        inside = atoms[first + 1 : last]
        ends = split(inside, "punct", ",", ";")
        if first == used or len(ends) != 2 or not all(ends) or has(inside, "rel"):
            continue
        if atoms[first].text == "]":
            if at(atoms, first - 1).kind in ("num", "close", "sup", "sub"):
                continue
            turned[first] = atoms[first]._replace(kind="open", text="(")
        if atoms[last].text == "[":
            turned[last] = atoms[last]._replace(kind="close", text=")")
        used = last
    return turned


def has_limits(atoms: Atoms, index: int) -> bool:
    """Whether the atom carries a subscript, as an evaluation bar does."""
    first, second = at(atoms, index + 1).kind, at(atoms, index + 2).kind
    return first == "sub" or (first == "sup" and second == "sub")


def pair_bars(atoms: Atoms) -> list[Atom]:
    """Nest absolute values and norms. Evaluation bars stay, and a lone bar becomes "given"."""
    paired: list[Atom] = []
    opened: list[int] = []

    def leave_alone() -> None:
        for index in opened:
            paired[index] = _lone_bar(paired[index])
        opened.clear()

    for index, atom in enumerate(atoms):
        if atom.kind in ("rel", "punct"):
            leave_alone()
        if atom.kind != "bar":
            paired.append(atom)
        elif opened and _closes(atom, paired[opened[-1]], paired[-1]):
            first = opened.pop()
            paired[first:] = [_between_bars(paired[first], paired[first + 1 :], atom)]
        elif has_limits(atoms, index):
            paired.append(atom)
        else:
            # In |2|x|-1| the third bar may close as well as open.
            unclear = at(paired, len(paired) - 2).text == "||" and paired[-1].kind == "letter"
            if unclear and at(atoms, index + 1).is_a("op", *SIGNS):
                paired.append(atom._replace(kind="unread", text="unparsed"))
            opened.append(len(paired))
            paired.append(atom)
            if len(opened) > MAX_NESTING:
                raise Unread("too-large")
    leave_alone()
    return paired


def _closes(bar: Atom, opener: Atom, previous: Atom) -> bool:
    after_operand = previous.kind in ENDS_OPERAND or bar.note == "close"
    return bar.text == opener.text and bar.note != "open" and after_operand


def _between_bars(opener: Atom, content: Atoms, closer: Atom) -> Atom:
    if len(content) == 1 and opener.text == "|" and content[0].is_a("group", "||"):
        return group("‖‖", content[0].args[0], opener, closer)
    return group(opener.text * 2, content, opener, closer)


def _lone_bar(bar: Atom) -> Atom:
    if bar.note == "open" or bar.text != "|":
        return _unbalanced(bar)
    return bar._replace(kind="rel", text="∣", note="")
