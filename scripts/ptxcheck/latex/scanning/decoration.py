"""Commands that dress mathematics without changing it: colour, boxes, braces, space."""

from __future__ import annotations

import re
from functools import partial

from ptxcheck.latex.atoms import ENDS_OPERAND, LAYOUT, Atom, Atoms, at, either, has, ink
from ptxcheck.latex.scanning.lettering import text_atoms
from ptxcheck.latex.scanning.scanner import Handler, Scanner
from ptxcheck.latex.tokens import Token, spell

_LENGTH = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))\s*([a-z]{2})")
_IN_LENGTH = re.compile(r"[-+.\da-z]")
_LONGEST_LENGTH = 12
_POINTS = {"em": 10, "ex": 4.3, "in": 72, "cm": 28, "mm": 2.8, "mu": 0.55, "pc": 12}
# A space of this many points parts statements, as a quad does.
_GAP_POINTS = 8
_ENDS_TERM = frozenset(r"+ - = } ) ] , . & \amp \\ \right \end \approx".split()) | {""}


def _braces(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """Braces are invisible, so they group nothing but perhaps a base or a function's argument."""
    content = scanner.braced(token)
    start, end = scanner.reach(token)
    scanner.wrappers.append((start, end))
    if len(content) == 1 and content[0].is_a("punct", ","):
        atoms.append(Atom("separator", ",", start, end))
    elif _may_be_meant_to_group(atoms, content, scanner.stream.peek()) and _is_whole(content):
        atoms.append(_maybe_grouped(scanner, content, start, end))
    else:
        atoms += content


def _may_be_meant_to_group(before: Atoms, content: Atoms, following: str) -> bool:
    """As in {a + b}^2, {\\sin x}^2 and \\ln{x + 1}."""
    if following == "^":
        return has(content, "op") or (len(content) > 1 and content[0].kind == "fn")
    last = len(before) - 1
    last -= at(before, last).kind in ("sub", "sup")
    return at(before, last).kind == "fn" and has(content[1:], "op")


def _is_whole(content: Atoms) -> bool:
    """Whether the atoms could be put in brackets."""
    depth = 0
    for atom in content:
        depth += (atom.kind == "open") - (atom.kind == "close")
        if depth < 0 or atom.kind in LAYOUT or atom.kind in ("rel", "arrow", "either"):
            return False
    return depth == 0 and content[-1].kind != "op"


def _maybe_grouped(scanner: Scanner, content: Atoms, start: int, end: int) -> Atom:
    finished = scanner.finish(content)
    bracketed = Atom("group", "()", start, end, (finished,))
    return Atom("either", "grouping", start, end, (finished, [bracketed]))


def _set_off(scanner: Scanner, token: Token, content: Atoms, atoms: list[Atom]) -> None:
    """Add what a box, brace or stroke sets off. The eye may take that for a bracket."""
    start, end = scanner.reach(token)
    scanner.wrappers.append((start, end))
    if all(atom.kind in ("space", "gap") for atom in content):
        atoms.append(Atom("unread", "blank", start, end))
        return
    before = next((atom for atom in reversed(atoms) if atom.kind != "space"), None)
    free = before is None or before.kind in ("rel", "open", "tab") or before.text == "+"
    is_sum = content[0].kind != "op" and has(content, "op") and _is_whole(content)
    if is_sum and not (free and scanner.stream.peek() in _ENDS_TERM):
        atoms.append(_maybe_grouped(scanner, content, start, end))
    else:
        atoms += content


def _box(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    scanner.stream.optional()
    _set_off(scanner, token, scanner.loose_argument(), atoms)


def _cancel(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """What is struck out still counts. A script after it may be what it was reduced to."""
    content = scanner.loose_argument()
    if len(content) == 1 and content[0].kind == "rel":
        atoms.append(content[0]._replace(note="\\times"))
    elif scanner.stream.peek() in ("^", "_"):
        atoms.append(Atom("unread", "unsupported-notation", *scanner.reach(token)))
    elif at(content, 0).is_a("op", "+", "-") and _is_whole(content):
        # A term that is struck out with its sign may be gone already.
        atoms.append(either("struck", scanner.finish(content), []))
    else:
        # These keep the digits apart from their neighbours.
        edge = Atom("space", "", token[1], token[1])
        atoms.append(edge)
        _set_off(scanner, token, content, atoms)
        atoms.append(edge)


def _cancel_to(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    new, old = scanner.argument(), scanner.argument()
    start, end = scanner.reach(token)
    readings = tuple([Atom("group", "..", start, end, (value,))] for value in (old, new))
    atoms.append(Atom("either", "cancelto", start, end, readings))


def _brace(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    content = scanner.loose_argument()
    if scanner.stream.accept("_") or scanner.stream.accept("^"):
        label = scanner.stream.argument()
        if has(content, "dots"):
            count = [atom for atom in scanner.finish(scanner.read(label)) if atom.kind != "text"]
            scanner.counts += [count] if ink(count) else []
    if at(atoms, len(atoms) - 1).kind == "digit":
        # It parts two numerals, unless a comma carries the first one on.
        atoms.append(Atom("space", "", token[1], token[1]))
    _set_off(scanner, token, content, atoms)


def _stacked(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    label = spell(scanner.stream.argument())
    base = scanner.loose_argument()
    start, end = scanner.reach(token)
    shown = [atom for atom in base if atom.kind != "space"]
    if len(shown) == 1 and shown[0].kind in ("rel", "arrow"):
        atoms.append(shown[0]._replace(start=start, end=end, note=label or shown[0].note))
    elif len(shown) == 1 and shown[0].kind == "letter" and "right" in label:
        atoms.append(Atom("letter", f"vec({shown[0].text})", start, end))
    elif has(shown, "big") or has(shown, "fn") or has(shown, "word"):
        # The label is a limit or a condition, and so part of the meaning.
        atoms.append(Atom("unread", "unsupported-notation", start, end))
    else:
        scanner.wrappers.append((start, end))
        atoms += base


def _skipping(
    count: int, then: Handler | None, scanner: Scanner, token: Token, atoms: list[Atom]
) -> None:
    """A command whose first arguments only say how the rest looks, if there is any more."""
    scanner.stream.accept("*")
    scanner.stream.optional()
    for _ in range(count):
        scanner.stream.argument()
    if then:
        then(scanner, token, atoms)
    scanner.wrappers.append(scanner.reach(token))


def _as_it_is(scanner: Scanner, _: Token, atoms: list[Atom]) -> None:
    atoms += scanner.loose_argument()


def _text_box(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    _set_off(scanner, token, text_atoms(scanner, token), atoms)


def _rule(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """A line to write on. With no width or no height it only makes room."""
    scanner.stream.optional()
    sizes = [_LENGTH.fullmatch(spell(scanner.stream.argument())) for _ in range(2)]
    scanner.wrappers.append(scanner.reach(token))
    if not any(size and float(size[1]) == 0 for size in sizes):
        atoms.append(Atom("unread", "blank", *scanner.reach(token)))


def _phantom(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """A hidden sign, relation or extra digit only lines things up. A hidden value is a blank."""
    flaws = len(scanner.flaws)
    content = scanner.loose_argument()
    del scanner.flaws[flaws:]
    start, end = scanner.reach(token)
    beside_digit = scanner.stream.peek().isdigit() or at(atoms, len(atoms) - 1).kind == "digit"
    if has(content, "rel"):
        atoms.append(Atom("gap", "", start, end))
    elif beside_digit and all(atom.kind in ("digit", "punct", "op") for atom in content):
        return
    elif any(atom.kind in ENDS_OPERAND or atom.kind == "digit" for atom in content):
        atoms.append(Atom("unread", "blank", start, end))


def _space(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    stream = scanner.stream
    stream.accept("*")
    length = spell(stream.argument()) if stream.peek() == "{" else ""
    for _ in range(0 if length else _LONGEST_LENGTH):
        if _IN_LENGTH.fullmatch(stream.peek()) and not _LENGTH.fullmatch(length):
            length += spell(stream.argument())
    match = _LENGTH.fullmatch(length)
    points = float(match[1]) * _POINTS.get(match[2], 1) if match else _GAP_POINTS
    if points >= _GAP_POINTS:
        atoms.append(Atom("gap", "", *scanner.reach(token)))
    elif points > 0:
        atoms.append(Atom("space", "thin", *scanner.reach(token)))


def _negative_space(_: Scanner, token: Token, atoms: list[Atom]) -> None:
    """The comma of 1,\\!000 is inside the numeral."""
    if (comma := at(atoms, len(atoms) - 1)).is_a("punct", ","):
        atoms[-1] = Atom("separator", ",", comma.start, token[2])


ROWS: list[tuple[str, Handler]] = [
    ("{", _braces),
    (r"\boxed \underline \bbox", _box),
    (r"\cancel \bcancel \xcancel \sout", _cancel),
    (r"\cancelto", _cancel_to),
    (r"\underbrace \overbrace \underbracket \overbracket", _brace),
    (r"\stackrel \overset \underset", _stacked),
    (
        r"""\mathord \mathbin \mathrel \mathop \mathopen \mathclose \mathpunct \mathinner \smash
        \mathclap \mathllap \mathrlap \llap \rlap \clap \lefteqn \ensuremath \mathnormal""",
        partial(_skipping, 0, _as_it_is),
    ),
    (r"\textcolor \class \cssId \style \href", partial(_skipping, 1, _as_it_is)),
    (r"\fbox \framebox", _text_box),
    (r"\colorbox \raisebox", partial(_skipping, 1, _text_box)),
    (r"\fcolorbox", partial(_skipping, 2, _text_box)),
    (r"\color \tag \label \vphantom \vspace \require \noalign", partial(_skipping, 1, None)),
    (r"\setlength", partial(_skipping, 2, None)),
    (r"\definecolor", partial(_skipping, 3, None)),
    (r"\rule", _rule),
    (r"\phantom \hphantom", _phantom),
    (r"\hspace \hskip \kern \mkern \mskip \mspace", _space),
    (r"\!", _negative_space),
]
