"""Commands that make letters and words: accents, fonts, operator names and \\text."""

from __future__ import annotations

import re
import unicodedata
from functools import partial

from ptxcheck.latex.atoms import Atom, Atoms, Kind, at, has, ink, walk
from ptxcheck.latex.scanning.scanner import GROUP_ENDS, Handler, Scanner
from ptxcheck.latex.scanning.symbols import FUNCTION_NAMES, SYMBOLS
from ptxcheck.latex.tokens import ROW_BREAK, Stream, Token, spell, tokenize
from ptxcheck.latex.words import is_known_unit, may_be_unit
from ptxcheck.model.document import BLANK

# The note on a d that can only be a differential's.
UPRIGHT = "upright"

_NOT_WORDS = re.compile(r"[-−+=$]?[\d.,]*\d%?|[-−+=,.;%$]|[eE][-+]?\d+|°[CF]?|\.{3}|…")
_DIFFERENTIALS = ("dx", "dy", "dz", "dt", "du", "dv")
_MODULUS = re.compile(r"\(mod(?:ulo)? +(\d{1,9}|[a-z])\)[.,]?")
_OPERATORS: dict[str, Kind] = {"lim": "big", "mod": "op"}
_MATH_SHIFTS = {"$": "$", "\\(": "\\)"}


def _accent(name: str, scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    content = scanner.argument()
    start, end = scanner.reach(token, content)
    first = at(content, 0)
    spelling = "".join(atom.text for atom in walk(content))
    is_named = all(atom.kind in ("letter", "word") for atom in content)
    if name == "vec" and (spelling == "0" or has(content, "sub")):
        # The zero vector, or an arrow over two subscripted points.
        is_named = all(atom.kind in ("letter", "sub", "num") for atom in walk(content))
    # The estimate of σ² is the square of σ's, but the mean of x² is not the square of x's.
    outside = ("sub", "suffix", "sup") if name == "hat" else ("sub", "suffix")
    if first.kind == "letter" and all(atom.kind in outside for atom in content[1:]):
        atoms += [Atom("letter", _dressed(name, first.text), start, end), *content[1:]]
    elif content and is_named:
        atoms.append(Atom("letter", f"{name}({spelling})", start, end))
    elif name == "bar":
        atoms.append(Atom("overline", "", start, end, (content,)))
    else:
        atoms.append(Atom("unread", "unsupported-notation", start, end))


def _dressed(accent: str, letter: str) -> str:
    return letter if accent == "vec" and letter.startswith("vec(") else f"{accent}({letter})"


def _dots_above(order: int, scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """Newton's dots are primes. A dot also makes a digit recur."""
    content = scanner.argument()
    start, end = scanner.reach(token, content)
    kinds = [atom.kind for atom in content]
    if kinds in (["letter"], ["letter", "sub"]):
        atoms += [Atom("letter", content[0].text, start, end), *content[1:]]
        atoms += [Atom("suffix", "'", start, end)] * order
    elif kinds == ["num"] and order == 1:
        atoms.append(Atom("overline", "", start, end, (content,)))
    else:
        atoms.append(Atom("unread", "unsupported-notation", start, end))


def _font(name: str, scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    is_switch = token[0] in ("\\bf", "\\cal")
    is_highlight = name == "vec" and scanner.stream.upcoming(2) == ["{", "\\color"]
    content = scanner.until(GROUP_ENDS) if is_switch else scanner.loose_argument()
    start, end = scanner.reach(token, content)
    scanner.wrappers.append((start, end))
    if is_highlight:
        atoms += content
    elif len(content) == 1 and (content[0].kind == "letter" or content[0].is_a("digit", "0")):
        atoms.append(Atom("letter", _dressed(name, content[0].text), start, end))
    elif name != "vec" and any(atom.kind == "digit" for atom in content):
        atoms.append(Atom("unread", "unsupported-notation", start, end))
    else:
        atoms += [
            a._replace(text=_dressed(name, a.text)) if a.kind == "letter" else a for a in content
        ]


def _upright(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """Each run of letters is a name."""
    scanner.stream.accept("*")
    content = scanner.until(GROUP_ENDS) if token[0] == "\\rm" else scanner.loose_argument()
    start, end = scanner.reach(token, content)
    spelling = ""
    for atom in [*content, None]:
        if atom is not None and atom.kind == "letter":
            spelling += atom.text
            continue
        if spelling in _DIFFERENTIALS:
            atoms += [Atom("letter", letter, start, end, note=UPRIGHT) for letter in spelling]
        elif spelling:
            atoms.append(_name(spelling, token[0], start, end))
        if atom is not None:
            atoms.append(atom._replace(start=start, end=end))
        spelling = ""


def _name(spelling: str, command: str, start: int, end: int) -> Atom:
    if spelling in ("d", "e", "i", "π") or (command == "\\mathit" and len(spelling) == 1):
        return Atom("letter", spelling, start, end, note=UPRIGHT)
    if spelling in _OPERATORS:
        return Atom(_OPERATORS[spelling], spelling, start, end)
    if command == "\\operatorname" and spelling in FUNCTION_NAMES:
        return Atom("fn", FUNCTION_NAMES[spelling], start, end)
    return Atom("word", spelling, start, end)


def _text(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    made = text_atoms(scanner, token)
    shown = ink(made)
    if token[0] == "\\textbf" and len(shown) == 1 and re.fullmatch("[a-zA-Z]", shown[0].text):
        made = [shown[0]._replace(kind="letter", text=f"vec({shown[0].text})")]
    atoms += made


def text_atoms(scanner: Scanner, token: Token) -> Atoms:
    """Read an argument as text, and the `$...$` inside it as mathematics."""
    stream = Stream(_text_argument(scanner, token))
    start, end = scanner.reach(token)
    atoms: list[Atom] = []
    words = ""
    while stream.pending:
        text, first, last = stream.take()
        if text not in _MATH_SHIFTS and text != BLANK:
            words += _printed(text, stream)
            continue
        atoms += _words(scanner, words, start, first)
        words = ""
        if text == BLANK:
            atoms.append(Atom("unread", "blank", first, last))
        else:
            atoms += scanner.read(stream.until(_MATH_SHIFTS[text]))
        start = stream.end
    scanner.wrappers.append(scanner.reach(token))
    return atoms + _words(scanner, words, start, max(start, end))


def _text_argument(scanner: Scanner, token: Token) -> list[Token]:
    """Text cannot run on into the next row, so there its closing brace is missing."""
    tokens = scanner.stream.argument()
    end = next((place for place, each in enumerate(tokens) if each[0] == ROW_BREAK), None)
    if end is not None:
        scanner.flag("bracket", f"the {{ of this {token[0]} is never closed", token)
        scanner.stream.push(tokens[end:])
        scanner.stream.end = tokens[end][1]
    return tokens[:end]


def _printed(text: str, stream: Stream) -> str:
    """What one token of text puts on the page."""
    if text in ("\\color", "\\textcolor", "\\hspace", "\\phantom"):
        stream.argument()
        return " "
    kind, symbol = SYMBOLS.get(text, ("", ""))
    if kind in ("space", "gap"):
        return " "
    if text in ("{", "}") or text.startswith(("\\text", "\\emph")) or text in ("\\bf", "\\it"):
        return ""
    return (symbol or text) if text.startswith("\\") else text


def _words(scanner: Scanner, words: str, start: int, end: int) -> list[Atom]:
    bare = words.strip()
    if not bare:
        return [Atom("space", "wide", start, end)] if words else []
    if words in ("d", "e") or bare in _DIFFERENTIALS:
        return [Atom("letter", letter, start, end, note=UPRIGHT) for letter in bare]
    if match := _MODULUS.fullmatch(bare):
        modulus = Atom("num" if match[1].isdigit() else "letter", match[1], start, end)
        return [Atom("modulus", "", start, end, ([modulus],))]
    if bare in _OPERATORS:
        return [Atom(_OPERATORS[bare], bare, start, end)]
    if len(bare) == 1 and unicodedata.category(bare) == "So" and bare not in SYMBOLS:
        # A picture, such as an apple, that stands for a quantity.
        return [Atom("letter", bare, start, end)]
    numeral, _, unit = bare.partition(" ")
    is_numeral = numeral[-1].isdigit() and _NOT_WORDS.fullmatch(numeral)
    if is_numeral and is_known_unit(unit, True) and may_be_unit(unit):
        return [*_words(scanner, numeral, start, end), Atom("text", f" {unit}", start, end)]
    if _NOT_WORDS.fullmatch(bare):
        texts = ["\\$" if text == "$" else text for text, _, _ in tokenize(bare)]
        return scanner.read([(text, start, end) for text in texts])
    return [Atom("text", words, start, end)]


def _quantity(arguments: int, scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """siunitx's \\qty{3}{\\metre} and \\si{...}. In physics, \\qty only sizes a bracket."""
    if token[0] == "\\qty" and scanner.stream.peek() != "{":
        return
    scanner.stream.optional()
    if arguments == 2:
        atoms += scanner.loose_argument()
    unit = " ".join(spell(scanner.stream.argument()).replace("\\", " ").split())
    atoms += _words(scanner, f" {unit}", *scanner.reach(token))


ROWS: list[tuple[str, Handler]] = [
    (r"\hat \widehat", partial(_accent, "hat")),
    (r"\bar \overline", partial(_accent, "bar")),
    (r"\tilde \widetilde", partial(_accent, "tilde")),
    (r"\vec \overrightarrow", partial(_accent, "vec")),
    (r"\dot", partial(_dots_above, 1)),
    (r"\ddot", partial(_dots_above, 2)),
    (r"\dddot", partial(_dots_above, 3)),
    (r"\mathbf \boldsymbol \bm \pmb \bf", partial(_font, "vec")),
    (r"\mathbb \Bbb \mathbbm \mathds", partial(_font, "bb")),
    (r"\mathcal \mathscr \cal", partial(_font, "cal")),
    (r"\mathfrak", partial(_font, "frak")),
    (r"\mathrm \operatorname \mathsf \mathtt \mathit \rm", _upright),
    (r"\text \textrm \textit \textbf \textsf \texttt \textnormal \textup \mbox \hbox \emph", _text),
    (r"\SI \qty", partial(_quantity, 2)),
    (r"\si \unit", partial(_quantity, 1)),
]
