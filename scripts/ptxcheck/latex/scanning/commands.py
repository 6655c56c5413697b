"""Commands that take arguments: the table of them, and the handlers for mathematical structure."""

from __future__ import annotations

import re
import unicodedata
from functools import partial

from ptxcheck.latex.atoms import Atom, Kind, ink
from ptxcheck.latex.scanning import decoration, environments, lettering
from ptxcheck.latex.scanning.scanner import GROUP_ENDS, Handler, Scanner
from ptxcheck.latex.scanning.symbols import IGNORED, OTHER_RELATION, SYMBOLS
from ptxcheck.latex.scanning.vocabulary import LATEX_COMMANDS, PACKAGE_COMMANDS
from ptxcheck.latex.tokens import Token, spell

_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n", strict=True))
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢ", "0123456789+-ni", strict=True))
# Other digits may begin the next factor, as in 2^35^2 or \int_0^35x.
_LONG_POWER = re.compile(r"-\d|\d0|\d\d(?![\w^\\(.])")
_NEGATED = {"=": "≠", "∈": "∉"}


def _argument_of(scanner: Scanner, command: Token) -> list[Atom]:
    """Without braces a command takes one token, which is too little in `\\sqrt(x)` or `10^-3`."""
    first, name = scanner.stream.peek(), command[0]
    if first in ("", *GROUP_ENDS):
        scanner.flag_lack(command, f"this {name} lacks an argument")
    elif first == "(" or (name == "^" and _LONG_POWER.match("".join(scanner.stream.upcoming(3)))):
        message = f"{name} takes only the {first} after it; put the whole of it in braces"
        scanner.flag("bracket", message, command, certain=not first.isdigit())
    return scanner.argument()


def _structure(kind: Kind, count: int, scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    arguments = tuple([_argument_of(scanner, token) for _ in range(count)])
    atoms.append(Atom(kind, "", *scanner.reach(token, *arguments), arguments))


def _root(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    index = ink(scanner.finish(scanner.read(scanner.stream.optional() or [])))
    radicand = _argument_of(scanner, token)
    arguments = (radicand, index) if index else (radicand,)
    atoms.append(Atom("root", "", *scanner.reach(token, radicand), arguments))


def _script(kind: Kind, scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    is_underlined = scanner.stream.upcoming(2) == ["{", "\\underline"]
    content = _argument_of(scanner, token)
    start, end = scanner.reach(token, content)
    if is_underlined:
        # A falling power, or an answer that has been filled in.
        atoms.append(Atom("unread", "unsupported-notation", start, end))
    elif kind == "sup" and len(content) == 1 and content[0].text in ("∘", "°"):
        atoms.append(Atom("suffix", "°", start, end))
    elif all(atom.is_a("suffix", "'") for atom in content):
        atoms += [Atom("suffix", "'", start, end)] * len(content)
    else:
        atoms.append(Atom(kind, "", start, end, (content,)))


def _unicode_script(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """x² and a₁₀."""
    plain = _RAISED if token[0] in _RAISED else _LOWERED
    run = [token]
    while scanner.stream.pending and scanner.stream.pending[-1][0] in plain:
        run.append(scanner.stream.take())
    content = scanner.finish(scanner.read([(plain[text], start, end) for text, start, end in run]))
    atoms.append(Atom("sup" if plain is _RAISED else "sub", "", *scanner.reach(token), (content,)))


def _leibniz(d: str, scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """The physics package's \\dv{x}, \\dv[2]{f}{x} and \\pdv{f}{x}{y}."""
    order = scanner.stream.optional()
    parts = [scanner.argument()]
    while len(parts) < (3 if d == "∂" else 2) and scanner.stream.peek() == "{":
        parts.append(scanner.argument())
    place = scanner.reach(token)
    sign = Atom("letter", d, *place, note=lettering.UPRIGHT)
    subject, *variables = parts if len(parts) > 1 else [[], *parts]
    degree = scanner.finish(scanner.read(order or [(str(len(variables)), *place)]))
    raised = [Atom("sup", "", *place, (degree,))] if order or len(variables) > 1 else []
    below = [atom for variable in variables for atom in (sign, *variable)]
    bottom = [*below, *raised] if order else below
    atoms.append(Atom("frac", "", *place, ([sign, *raised, *subject], bottom)))


def _not(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    struck = scanner.argument()
    start, end = scanner.reach(token)
    if len(struck) == 1 and struck[0].kind in ("rel", "bar"):
        atoms.append(Atom("rel", _NEGATED.get(struck[0].text, OTHER_RELATION), start, end))
    else:
        atoms.append(Atom("unread", "unsupported-notation", start, end))


def _labelled_arrow(
    kind: Kind, text: str, scanner: Scanner, token: Token, atoms: list[Atom]
) -> None:
    below, above = scanner.stream.optional(), scanner.stream.argument()
    label = ", ".join(filter(None, [spell(above), spell(below or [])]))
    atoms.append(Atom(kind, text, *scanner.reach(token), note=label))


def _triangle(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """Before a small letter it is a Δ. Before capitals it names a triangle."""
    following = scanner.stream.peek()
    if following.islower() and SYMBOLS.get(following, ("unread",))[0] == "letter":
        atoms.append(Atom("letter", "Δ", token[1], token[2]))
    else:
        atoms.append(Atom("unread", "unsupported-notation", token[1], token[2]))


def _verbatim(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    scanner.stream.until(spell(scanner.stream.argument()))
    atoms.append(Atom("unread", "unsupported-notation", *scanner.reach(token)))


def _unlisted(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """Anything that no table lists: an unusual character, or a command that we do not read."""
    text, start, end = token
    plain = unicodedata.normalize("NFKC", text)
    if len(text) == 1 and plain in SYMBOLS and SYMBOLS[plain][0] == "letter":
        atoms.append(Atom("letter", SYMBOLS[plain][1], start, end))
    elif text == "$" and scanner.stream.peek().isdigit():
        atoms.append(Atom("constant", text, start, end))
    elif len(text) == 1 and "⁄" in plain[1:-1]:
        parts = [[Atom("num", digits, start, end)] for digits in plain.split("⁄")]
        atoms.append(Atom("frac", "", start, end, tuple(parts)))
    else:
        is_unknown = text[0] == "\\" and text[1:].isalpha() and text not in KNOWN_COMMANDS
        scanner.unknown += [token] * is_unknown
        # The arguments of such a command may not be mathematics at all, as in \ce{Na+ + Cl-}.
        while (is_unknown or token[0] in PACKAGE_COMMANDS) and scanner.stream.peek() == "{":
            text += f"{{{spell(scanner.stream.argument())}}}"
        reason = "unknown-command" if is_unknown else "unsupported-notation"
        atoms.append(Atom("unread", reason, *scanner.reach(token), note=text))


_ROWS: list[tuple[str, Handler]] = [
    (r"\frac \dfrac \tfrac \cfrac \sfrac \nicefrac", partial(_structure, "frac", 2)),
    (r"\binom \dbinom \tbinom", partial(_structure, "binom", 2)),
    (r"\sqrt", _root),
    ("^", partial(_script, "sup")),
    ("_", partial(_script, "sub")),
    (" ".join([*_RAISED, *_LOWERED]), _unicode_script),
    (r"\dv", partial(_leibniz, "d")),
    (r"\pdv", partial(_leibniz, "∂")),
    (r"\pmod", partial(_structure, "modulus", 1)),
    (r"\not", _not),
    (r"\verb", _verbatim),
    (r"\triangle", _triangle),
    (r"\xrightarrow", partial(_labelled_arrow, "rel", "→")),
    (r"\xlongequal", partial(_labelled_arrow, "rel", "=")),
    (r"\xRightarrow", partial(_labelled_arrow, "arrow", "⇒")),
    *decoration.ROWS,
    *environments.ROWS,
    *lettering.ROWS,
]
_HANDLERS = {name: handler for names, handler in _ROWS for name in names.split()}

KNOWN_COMMANDS = frozenset(
    name
    for name in [*_HANDLERS, *SYMBOLS, *IGNORED, *LATEX_COMMANDS, *PACKAGE_COMMANDS]
    if name.startswith("\\")
)

new_scanner = partial(Scanner, _HANDLERS, _unlisted)
