"""Terms as LaTeX, in the form that an author would type. Reading it back gives the same value."""

from __future__ import annotations

import re

from ptxcheck.latex.scanning.symbols import COMMAND_FOR, SYMBOLS
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import ONE, Term
from ptxcheck.model.text import FORMS, Level, Printer

_ACCENTS = {"hat": "widehat", "cal": "mathcal", "bb": "mathbb", "frak": "mathfrak"}
# With \lt and \gt the result can be pasted into XML.
_SIGNS = COMMAND_FOR | {"<": r"\lt", ">": r"\gt", "~": r"\sim", "|": r"\mid"}
_SIGNS |= {"and": r"\land", "or": r"\lor", "∂": r"\partial "}
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")
_FORMS = FORMS | {
    "fn": r"\operatorname{#0}(#1…)",
    "infinity": r"\infty",
    "dots": r"\dots",
    "pm": "#0 #1:product",
    "div": r"\frac{#1}{#2}",
    "pow": "#1:atom^#2:script",
    "truncated": r"#1:atom\ldots",
    "percent": r"#1:atom\%",
    "degrees": r"#1:atom^\circ",
    "prime": "#1:atom^{(#2)}",
    "inverse": "#1:atom^{-1}",
    "diff": r"\frac{∂^#3:script}{∂#2^#3:script}\left[#1\right]",
    "diff of a letter": r"\frac{∂^#3:script#1}{∂#2^#3:script}",
    "differential": r"\mathrm{d}#1",
    "int": r"\int #1:product\,d#2",
    "int/4": r"\int_#3:script^#4:script #1:product\,d#2",
    "lim": r"\lim_{#2 \to #3} #1:product",
    "sum": r"\sum #1:product",
    "sum/2": r"\sum_#2:script #1:product",
    "sum/4": r"\sum_{#2=#3}^#4:script #1:product",
    "at": r"\left. #1 \right|_{#2=#3}",
    "bar/3": r"\left. #1 \right|_#2:script^#3:script",
    "bar/4": r"\left. #1 \right|_{#2=#3}^#4:script",
    "vector": r"\langle #1… \rangle",
    "matrix": r"\begin{bmatrix} #1… \end{bmatrix}",
    "set": r"\{#1…\}",
    "set/0": r"\emptyset",
    "setbuilder": r"\{#1 \mid #2\}",
    "complement": "#1:atom^c",
    "cases": r"\begin{cases} #1… \end{cases}",
    "not": r"\neg #1:sets",
    "prob": r"\Pr(#1…)",
    "expect": r"\operatorname{E}(#1…)",
    "variance": r"\operatorname{Var}(#1…)",
    "covariance": r"\operatorname{Cov}(#1…)",
    "abs()": r"\left|#1\right|",
    "norm()": r"\left\|#1\right\|",
    "floor()": r"\lfloor #1 \rfloor",
    "ceil()": r"\lceil #1 \rceil",
    "sqrt()": r"\sqrt{#1}",
    "root()": r"\sqrt[#2:script]{#1}",
    "log()/2": r"\log_#2:script(#1)",
    "transpose()": r"#1:atom^\top",
    "binom()": r"\binom{#1}{#2}",
    "perm()": "({}_{#1}P_{#2})",
    "mod()": r"((#1) \bmod (#2))",
    "Phi()": r"\Phi(#1)",
    "inverse_Phi()": r"\Phi^{-1}(#1)",
    "Gamma()": r"\Gamma(#1)",
    "grad()": r"\nabla(#1)",
}


class _LatexPrinter(Printer):
    forms = _FORMS

    def form(self, term: Term) -> str:
        form = super().form(term)
        match term:
            case Term("unit", _, "$"):
                return r"\$"
            case Term("word" | "unit" | "pred", _, words):
                # The words are the document's, so nothing in them may act as LaTeX.
                return form.replace("#0", r"\text{" + re.sub(r"[\\{}$%#&^_~]", "", words) + "}")
            case Term("fn", (_, Term("num")), "root"):
                return form.replace(":script", "")
            case Term("fn", _, name) if f"\\{name}" in SYMBOLS and name != "div":
                return form.replace(r"\operatorname{#0}", "\\#0")
            case Term("lim", _, "+" | "-"):
                return form.replace("#3", "#3^#0")
            case Term("pow", (base, _)) if likeliest(base).op in ("fn", "prime"):
                return form if base.name in ("abs", "norm") else form.replace("#1:atom", "(#1)")
        return form

    def bracketed(self, text: str, brackets: str = "()") -> str:
        if "\\frac" in text or "\\begin" in text:
            return f"\\left{brackets[0]}{text}\\right{brackets[1]}"
        return super().bracketed(text, brackets)

    def script(self, text: str) -> str:
        return text if len(text) == 1 else f"{{{text}}}"

    def sign(self, name: str) -> str:
        return _SIGNS.get(name, name)

    def symbol(self, name: str) -> str:
        accent, letter = undress(name)
        if accent == "star":
            return f"{self.symbol(letter)}^*"
        if accent:
            return f"\\{_ACCENTS.get(accent, accent)}{{{self.symbol(letter)}}}"
        if len(name) > 1 and name[0] == "Δ":
            return f"\\Delta {self.symbol(name[1:])}"
        return COMMAND_FOR.get(name, name)

    def product(self, term: Term) -> str:
        text, previous = "", ONE
        for factor in map(likeliest, term.args):
            is_nested = factor.op == "diff" or (factor.op == "mul" and factor.name)
            piece = self.tight(factor, Level.PREFIX if is_nested else Level.PRODUCT)
            if text:
                text += f" {self.sign(term.name)} " if term.name else _gap(text, previous, piece)
            text, previous = text + piece, factor
        return text

    def table(self, rows: list[list[str]]) -> str:
        return r" \\ ".join(map(r" \amp ".join, rows))


def _gap(before: str, previous: Term, piece: str) -> str:
    """A dot where two factors would otherwise read as one numeral, or as a mixed number."""
    if piece[0].isdigit() or (before[-1].isdigit() and piece.startswith("\\frac")):
        return " \\cdot "
    if piece.startswith(("\\text", "\\mathrm{d}")):
        return "\\,"
    spaced = previous.op not in ("num", "sym", "add") or _ENDS_IN_COMMAND.search(before)
    return " " if spaced or (before[-2:].isalpha() and len(before) > 1) else ""


to_latex = _LatexPrinter().write
