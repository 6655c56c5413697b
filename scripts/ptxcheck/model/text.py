"""Terms as plain Unicode text, for messages. `latex.write` gives the same printer other forms.

In a form, `#0` is the term's name, `#1` its first argument and `#1…` all from the first on.
`#1:atom` is bracketed unless it holds together as an atom does, and `#1:script` as a script must
be. `(#1)` gets brackets of the right size. A key such as "log/2" is for that number of arguments.
"""

from __future__ import annotations

import re
from enum import IntEnum

from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import ONE, Term

# How tightly a term holds together.
Level = IntEnum("Level", "LOGIC RELATION SETS SUM PRODUCT PREFIX POWER ATOM")
_LEVELS = {
    **dict.fromkeys(["and", "or", "not"], Level.LOGIC),
    "rel": Level.RELATION,
    **dict.fromkeys(["union", "intersection", "setminus", "compose"], Level.SETS),
    **dict.fromkeys(["add", "neg", "pm", "lim", "sum", "prod", "int"], Level.SUM),
    **dict.fromkeys(["mul", "div", "diff"], Level.PRODUCT),
    **dict.fromkeys(["differential", "at", "bar"], Level.PREFIX),
    **dict.fromkeys("pow percent degrees complement inverse truncated".split(), Level.POWER),
    **dict.fromkeys(["factorial()", "transpose()"], Level.POWER),
}
_SLOT = re.compile(r"(?P<open>\()?#(?P<place>\d)(?P<rest>…)?(?::(?P<fit>[a-z]+))?(?(open)\))")
_INFIXES = {"compose": "∘", "union": "∪", "intersection": "∩", "setminus": "∖"}
_PRIMES = {"1": "'", "2": "''", "3": "'''"}
_COMBINING = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "vec": "\u20d7", "star": "*"}
_BLACKBOARD = dict(zip("NZQRC", "ℕℤℚℝℂ", strict=True))
FORMS = {
    **dict.fromkeys(["num", "word", "unit"], "#0"),
    **dict.fromkeys(["fn", "pred"], "#0(#1…)"),
    "infinity": "∞",
    "dots": "…",
    "sign": "(#0)",
    "index": "#1_#2…:script",
    "neg": "-#1:product",
    "pm": "#0#1:product",
    "div": "#1:product/#2:prefix",
    "pow": "#1:atom^#2:atom",
    "truncated": "#1:atom…",
    "percent": "#1:atom%",
    "degrees": "#1:atom°",
    "call": "#1:power(#2…)",
    "prime": "#1:atom^(#2)",
    "inverse": "#1:atom⁻¹",
    "diff": "∂^#3:atom/∂#2^#3:atom (#1)",
    "diff of a letter": "∂^#3:atom#1/∂#2^#3:atom",
    "differential": "d#1",
    "int": "∫ #1:product d#2",
    "int/4": "∫ #1:product d#2 from #3 to #4",
    "lim": "lim[#2→#3#0] #1:product",
    "sum": "Σ #1:product",
    "sum/4": "Σ[#2=#3..#4] #1:product",
    "at": "[#1 at #2 = #3]",
    "bar/3": "[#1 from #2 to #3]",
    "bar/4": "[#1 from #3 to #4]",
    "vector": "⟨#1…⟩",
    "matrix": "[#1…]",
    "set": "{#1…}",
    "setbuilder": "{#1 | #2}",
    "complement": "#1:atomᶜ",
    "cases": "{#1…}",
    "not": "not #1:sets",
    "prob": "Pr(#1…)",
    "expect": "E(#1…)",
    "variance": "Var(#1…)",
    "covariance": "Cov(#1…)",
    "abs()": "|#1|",
    "norm()": "‖#1‖",
    "floor()": "⌊#1⌋",
    "ceil()": "⌈#1⌉",
    "sqrt()": "√(#1)",
    "log()/2": "log_#2:script(#1)",
    "factorial()": "#1:atom!",
    "transpose()": "#1:atomᵀ",
    "binom()": "C(#1…)",
    "perm()": "P(#1…)",
    "Phi()": "Φ(#1)",
    "inverse_Phi()": "Φ⁻¹(#1)",
    "Gamma()": "Γ(#1)",
}


def _kind(term: Term) -> str:
    return f"{term.name}()" if term.op == "fn" else term.op


class Printer:
    forms = FORMS

    def write(self, term: Term) -> str:
        term = likeliest(term)
        match term.op:
            case "sym":
                return self.symbol(term.name)
            case "add":
                return self._sum(term)
            case "mul":
                return self.product(term)
            case "tuple":
                return self.bracketed(self._listed(term, 0), term.name or "()")
            case op if op in ("rel", "and", "or", *_INFIXES):
                sign = self.sign(term.name or _INFIXES.get(op, op))
                return f" {sign} ".join(self.tight(part, _LEVELS[op] + 1) for part in term.args)
        return _SLOT.sub(lambda slot: self._filled(slot, term), self.form(term))

    def form(self, term: Term) -> str:
        if term.op == "prime" and term.args[1].name in _PRIMES:
            return "#1:atom" + _PRIMES[term.args[1].name]
        if term.op == "prod":
            return self.form(term._replace(op="sum")).replace("Σ", "Π").replace("sum", "prod")
        keys = f"{_kind(term)}/{len(term.args)}", _kind(term), term.op
        form = next(self.forms[key] for key in keys if key in self.forms)
        if term.op == "diff":
            form = self.forms["diff of a letter"] if term.args[0].op == "sym" else form
            form = re.sub(r"\^#3:[a-z]+", "", form) if term.args[2] == ONE else form
            return form.replace("∂", self.sign("∂") if term.name else "d")
        return form.replace("#0", "") if (term.op, term.name) == ("lim", "joint") else form

    def tight(self, term: Term, level: int) -> str:
        """The term, in brackets unless it holds together at this level."""
        holds = _LEVELS.get(_kind(likeliest(term)), Level.ATOM) >= level
        return self.write(term) if holds else self.bracketed(self.write(term))

    def bracketed(self, text: str, brackets: str = "()") -> str:
        return brackets[0] + text + brackets[1]

    def script(self, text: str) -> str:
        return text if text.isalnum() else f"({text.replace(', ', ',')})"

    def sign(self, name: str) -> str:
        return name

    def symbol(self, name: str) -> str:
        accent, letter = undress(name)
        if accent == "bb":
            return _BLACKBOARD.get(letter, letter)
        return self.symbol(letter) + _COMBINING.get(accent, "") if accent else name

    def product(self, term: Term) -> str:
        text, previous = "", ONE
        for factor in map(likeliest, term.args):
            piece = self.tight(factor, Level.PREFIX if factor.op == "div" else Level.PRODUCT)
            if text and (term.name or piece[0].isdigit()):
                text += "·" if term.name in ("", "·") else f" {term.name} "
            elif text and not (
                previous.op in ("num", "sym") and factor.op in ("sym", "pow", "add")
            ):
                text += "" if text[-1] == ")" and piece[0] == "(" else " "
            text, previous = text + piece, factor
        return text

    def table(self, rows: list[list[str]]) -> str:
        return "; ".join(map(", ".join, rows))

    def _sum(self, term: Term) -> str:
        """A sum or limit is bracketed where it would take in the terms after it."""
        pieces: list[str] = []
        for place, part in enumerate(map(likeliest, term.args), 1):
            is_open = part.op in ("lim", "sum", "prod") and place < len(term.args)
            if part.op in ("neg", "pm") and pieces:
                pieces += [self.sign(part.name or "-"), self.tight(part.args[0], Level.PRODUCT)]
            else:
                pieces += ["+", self.tight(part, Level.SUM + (part.op == "add" or is_open))]
        return " ".join(pieces[1:])

    def _filled(self, slot: re.Match[str], term: Term) -> str:
        place, fit = int(slot["place"]) - 1, slot["fit"]
        if place < 0:
            text = self.sign(term.name)
        elif fit and fit != "script":
            text = self.tight(term.args[place], Level[fit.upper()])
        else:
            text = self._listed(term, place) if slot["rest"] else self.write(term.args[place])
        text = self.script(text) if fit == "script" else text
        return self.bracketed(text) if slot["open"] else text

    def _listed(self, term: Term, first: int) -> str:
        if term.op == "matrix":
            return self.table([[*map(self.write, row.args)] for row in term.args])
        parts = [*map(self.write, term.args[first:])]
        if term.op == "cases":
            return self.table([parts[row : row + 2] for row in range(0, len(parts), 2)])
        if term.op in ("prob", "expect", "variance"):
            return f" {self.sign('|')} ".join(parts)
        return f"{parts[0]}; {', '.join(parts[1:])}" if term.name == ";" else ", ".join(parts)


show = Printer().write
