"""Commands and characters that take no argument. Supporting another is one entry."""

from __future__ import annotations

import unicodedata
from string import ascii_letters, digits

from ptxcheck.latex.atoms import Kind
from ptxcheck.latex.macros import UNSUPPORTED
from ptxcheck.latex.tokens import ROW_BREAK
from ptxcheck.model.document import BLANK
from ptxcheck.model.term import FUNCTIONS

# The text of a relation that we do not read. It still ends a side, so the links around it stand.
OTHER_RELATION = "?"


def _greek(letter: str) -> str:
    """Its command and, if it has one, its variant: \\theta and \\vartheta."""
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    name = name.title() if letter.isupper() else name.lower()
    return f"\\{name} \\var{name}" if letter in "εθκρφΓΘΛΦΩ" else f"\\{name}"


# For each kind of atom, its text and the other ways to write it.
_SPELLINGS: dict[Kind, dict[str, str]] = {
    "letter": {
        **{letter: _greek(letter) for letter in "αβγδεζηθικλμνξρστυφχψωΓΘΛΞΠΣΥΦΨΩ"},
        "π": r"\pi \uppi",
        "Δ": r"\Delta \varDelta ∆",
        "ℓ": r"\ell",
        "ℏ": r"\hbar",
        "∂": r"\partial",
        "∇": r"\nabla",
        "⊤": r"\top \intercal",
        "∁": r"\complement",
        "i": r"\imath",
        "j": r"\jmath",
        **{f"bb({unicodedata.normalize('NFKC', letter)})": letter for letter in "ℕℤℚℝℂ"},
    },
    "constant": {
        "∞": r"\infty",
        "∅": r"\emptyset \varnothing",
        "$": r"\$ \textdollar",
        "£": r"\pounds \textsterling",
        "€": r"\euro \texteuro",
        "¢": r"\textcent",
    },
    "dots": {"…": r"\dots \ldots \cdots \dotsb \dotsc \dotsm \dotsi \dotso ⋯"},
    "word": {"Pr": r"\Pr"},
    "fn": {"lg": r"\lg", "Re": r"\Re", "Im": r"\Im", "sqrt": "√"},
    "big": {"int": r"\int \intop ∫", "sum": r"\sum ∑", "prod": r"\prod ∏", "lim": r"\lim"},
    "suffix": {"'": r"\prime ′ ’", "!": "", "%": r"\%", "°": r"\degree \textdegree"},
    "op": {
        "+": "",
        "-": "− –",
        "±": r"\pm",
        "∓": r"\mp",
        "·": r"\cdot \cdotp \centerdot \bullet ⋅ ∙ •",
        "×": r"\times",
        "*": r"\ast ∗",
        "/": r"\slash ∕ ⁄",
        "÷": r"\div",
        "∘": r"\circ",
        "∪": r"\cup",
        "∩": r"\cap",
        "∖": r"\setminus \smallsetminus \backslash",
        "∧": r"\wedge \land",
        "∨": r"\vee \lor",
        "¬": r"\neg \lnot",
        "mod": r"\bmod \mod",
    },
    "rel": {
        "=": r"\coloneqq \coloneq \eqqcolon \triangleq ≔",
        "≈": r"\approx \doteq \simeq \approxeq \thickapprox \fallingdotseq ≐ ≃",
        "≠": r"\neq \ne",
        "<": r"\lt",
        "≤": r"\leq \le \leqslant \leqq ⩽",
        ">": r"\gt",
        "≥": r"\geq \ge \geqslant \geqq ⩾",
        "≡": r"\equiv",
        "∝": r"\propto",
        "∈": r"\in",
        "∉": r"\notin",
        "⊂": r"\subset \subsetneq",
        "⊆": r"\subseteq",
        "⊃": r"\supset \supsetneq",
        "⊇": r"\supseteq",
        "→": r"\to \rightarrow \longrightarrow \leadsto \rightsquigarrow ⟶",
        "∣": r"\mid",
        "∥": r"\parallel",
        "⊥": r"\perp",
        "~": r"\sim \thicksim ∼",
        OTHER_RELATION: r"""\cong \ncong \ll \gg \nless \ngtr \nleq \ngeq \nmid \nsim \nsubseteq
            \nsupseteq \ni \prec \succ \preceq \succeq \lesssim \gtrsim \asymp \mapsto \longmapsto
            \leftarrow \longleftarrow \gets \gtrapprox \lessapprox \triangleleft \trianglelefteq
            \lhd \unlhd \sqsubseteq \leftrightarrow \longleftrightarrow \models \vdash""",
    },
    "arrow": {
        "⇒": r"\implies \Rightarrow \Longrightarrow \therefore ⟹ ∴",
        "⇔": r"\iff \Leftrightarrow \Longleftrightarrow ⟺",
        "⇐": r"\impliedby \Leftarrow \Longleftarrow \because",
        "✓": r"\checkmark ✔",
    },
    "punct": {",": "", ";": "", ".": "", ":": r"\colon"},
    "open": {
        "(": r"\lparen",
        "[": r"\lbrack",
        "{": r"\{ \lbrace",
        "⟨": r"\langle 〈",
        "⌊": r"\lfloor",
        "⌈": r"\lceil",
    },
    "close": {
        ")": r"\rparen",
        "]": r"\rbrack",
        "}": r"\} \rbrace",
        "⟩": r"\rangle 〉",
        "⌋": r"\rfloor",
        "⌉": r"\rceil",
    },
    "bar": {"|": r"\vert \lvert \rvert", "‖": r"\| \Vert \lVert \rVert"},
    "space": {"thin": r"\, \: \> \thinspace \medspace", "wide": r"\; ~ \space \thickspace"},
    "gap": {"quad": r"\quad \qquad \enspace \enskip \hfill \hfil"},
    "tab": {"": r"& \amp"},
    "newline": {"": ROW_BREAK},
    "unread": {
        "blank": rf"{BLANK} ? \square \Box \_ \bigcirc \blacksquare □",
        "unsupported-notation": UNSUPPORTED,
    },
}

# These characters mean something else to TeX than the atom that they name.
_RESERVED = "{}~$?"


def _symbols() -> dict[str, tuple[Kind, str]]:
    table: dict[str, tuple[Kind, str]] = {"\\ ": ("space", "wide")}
    table |= {letter: ("letter", letter) for letter in ascii_letters}
    table |= {digit: ("digit", digit) for digit in digits}
    table |= {f"\\{name}": ("fn", name) for name in _FUNCTION_COMMANDS}
    for kind, rows in _SPELLINGS.items():
        for text, spellings in rows.items():
            own = [text] if len(text) == 1 and text not in _RESERVED else []
            table |= dict.fromkeys([*own, *spellings.split()], (kind, text))
    return table


_FUNCTION_COMMANDS = """sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan
    exp ln log min max gcd det""".split()

SYMBOLS = _symbols()

# The usual command for each atom that has one, for writing LaTeX.
COMMAND_FOR = {
    text: spellings.split()[0]
    for rows in _SPELLINGS.values()
    for text, spellings in rows.items()
    if spellings.startswith("\\") and not text.isascii()
}

BAR_SIDES = {"\\lvert": "open", "\\lVert": "open", "\\rvert": "close", "\\rVert": "close"}

# Upright names that are built-in functions, as in \operatorname{sech}.
FUNCTION_NAMES = {
    **{name: name for name in FUNCTIONS - {"root", "binom", "perm", "mod", "Phi", "Gamma"}},
    **{f"ar{name}": f"arc{name}" for name in ("sinh", "cosh", "tanh", "coth", "sech", "csch")},
    **{f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan")},
    **{name.upper(): name for name in ("rref", "gcd", "lcm")},
    "cosec": "csc",
    "sign": "sgn",
    "tr": "trace",
    "Tr": "trace",
    "lg": "lg",
}

# Commands that change only the look of what follows.
IGNORED = frozenset(
    r"""\displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \mathstrut \strut
    \nonumber \notag \relax \allowbreak \nobreak \negthinspace \negmedspace \negthickspace \/ \-
    \tiny \Tiny \scriptsize \footnotesize \small \normalsize \large \Large \LARGE \huge \Huge
    \it \mit \xspace \qed \qedhere \displaybreak \protect \boldmath \unboldmath \middle
    \big \Big \bigg \Bigg \bigl \Bigl \biggl \Biggl \bigr \Bigr \biggr \Biggr
    \bigm \Bigm \biggm \Biggm""".split()
) | {"\u200b", "\u2061", "\u2062", "\ufeff"}
