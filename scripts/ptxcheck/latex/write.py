"""Terms as LaTeX, in the form that an author would type. Reading it back gives the same value."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from ptxcheck.latex.scanning.symbols import COMMAND_FOR, SYMBOLS
from ptxcheck.model.notation import (
    ATOM,
    LOGIC,
    POWER,
    PRIMES,
    PRODUCT,
    RELATION,
    SETS,
    SUM,
    call_arguments,
    level_of,
    likeliest,
    undress,
)
from ptxcheck.model.term import ONE, Op, Term

_ACCENTS = {
    "hat": "\\widehat",
    "bar": "\\bar",
    "tilde": "\\tilde",
    "vec": "\\vec",
    "cal": "\\mathcal",
    "bb": "\\mathbb",
    "frak": "\\mathfrak",
}
# With \lt and \gt the result can be pasted into XML.
_SIGNS = {**COMMAND_FOR, "<": "\\lt", ">": "\\gt", "~": "\\sim"}
_FUNCTIONS = {
    "abs": "\\left|#1\\right|",
    "norm": "\\left\\|#1\\right\\|",
    "floor": "\\lfloor #1 \\rfloor",
    "ceil": "\\lceil #1 \\rceil",
    "sqrt": "\\sqrt{#1}",
    "root": "\\sqrt[#2]{#1}",
    "binom": "\\binom{#1}{#2}",
    "perm": "({}_{#1}P_{#2})",
    "mod": "((#1) \\bmod (#2))",
    "Phi": "\\Phi(#1)",
    "inverse_Phi": "\\Phi^{-1}(#1)",
    "Gamma": "\\Gamma(#1)",
    "grad": "\\nabla(#1)",
    "div": "\\operatorname{div}(#1)",
}
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")


def to_latex(term: Term) -> str:
    return _WRITERS[term.op](term)


def _bracketed(latex: str, brackets: str = "()") -> str:
    if "\\frac" in latex or "\\begin" in latex:
        return f"\\left{brackets[0]}{latex}\\right{brackets[1]}"
    return f"{brackets[0]}{latex}{brackets[1]}"


def _tight(term: Term, level: int) -> str:
    return to_latex(term) if level_of(term) >= level else _bracketed(to_latex(term))


def _list(terms: Iterable[Term]) -> str:
    return ", ".join(map(to_latex, terms))


def _script(latex: str) -> str:
    return latex if len(latex) == 1 else f"{{{latex}}}"


def _symbol(name: str) -> str:
    accent, letter = undress(name)
    if accent == "star":
        return f"{_symbol(letter)}^*"
    if accent in _ACCENTS:
        return f"{_ACCENTS[accent]}{{{_symbol(letter)}}}"
    if len(name) > 1 and name[0] == "Δ":
        return f"\\Delta {_symbol(name[1:])}"
    return COMMAND_FOR.get(name, name)


def _text(words: str) -> str:
    """The words are the document's, so nothing in them may act as LaTeX."""
    return "\\text{" + re.sub(r"[\\{}$%#&^_~]", "", words) + "}"


def _sum(term: Term) -> str:
    """A sum or limit is bracketed where it would take in the terms after it."""
    pieces = []
    for index, part in enumerate(map(likeliest, term.args)):
        is_open = part.op in ("lim", "sum", "prod") and index + 1 < len(term.args)
        if part.op in ("neg", "pm") and index:
            pieces += [_SIGNS.get(part.name, "-"), _tight(part.args[0], PRODUCT)]
        else:
            pieces += ["+"] if index else []
            pieces.append(_tight(part, PRODUCT if part.op == "add" or is_open else SUM))
    return " ".join(pieces)


def _product(term: Term) -> str:
    latex = ""
    previous = ONE
    for factor in map(likeliest, term.args):
        is_operator = factor.op == "diff" and factor.args[0].op != "sym"
        nested = is_operator or (factor.op == "mul" and bool(factor.name))
        piece = _bracketed(to_latex(factor)) if nested else _tight(factor, PRODUCT)
        if latex and term.name:
            latex += f" {_SIGNS.get(term.name, term.name)} "
        elif latex:
            latex += _between_factors(latex, previous, piece)
        latex += piece
        previous = factor
    return latex


def _between_factors(before: str, previous: Term, piece: str) -> str:
    """A dot where the two would otherwise read as one numeral, or as a mixed number."""
    if piece[0].isdigit() or (before[-1].isdigit() and piece.startswith("\\frac")):
        return " \\cdot "
    if piece.startswith(("\\text", "\\mathrm{d}")):
        return "\\,"
    spaced = previous.op not in ("num", "sym", "add") or _ENDS_IN_COMMAND.search(before)
    return " " if spaced or (before[-2:].isalpha() and len(before) > 1) else ""


def _power(term: Term) -> str:
    base, exponent = term.args
    tall = likeliest(base).op in ("fn", "prime") and likeliest(base).name not in ("abs", "norm")
    written = _bracketed(to_latex(base)) if tall else _tight(base, ATOM)
    return f"{written}^{_script(to_latex(exponent))}"


def _function(term: Term) -> str:
    name, first = term.name, term.args[0]
    if name == "root" and "]" in (index := to_latex(term.args[1])):
        return f"\\sqrt[{{{index}}}]{{{to_latex(first)}}}"
    if name in _FUNCTIONS:
        return re.sub(
            r"#(\d)", lambda slot: to_latex(term.args[int(slot[1]) - 1]), _FUNCTIONS[name]
        )
    if name in ("factorial", "transpose"):
        return _tight(first, ATOM) + ("!" if name == "factorial" else "^\\top")
    if name == "log" and len(term.args) == 2:
        return f"\\log_{_script(to_latex(term.args[1]))}{_bracketed(to_latex(first))}"
    command = f"\\{name}" if f"\\{name}" in SYMBOLS else f"\\operatorname{{{name}}}"
    return command + _bracketed(_list(term.args))


def _call(term: Term) -> str:
    return _tight(term.args[0], POWER) + _bracketed(call_arguments(term, to_latex))


def _prime(term: Term) -> str:
    function, order = term.args
    marks = PRIMES.get(order.name, f"^{{({to_latex(order)})}}")
    return _tight(function, ATOM) + marks


def _derivative(term: Term) -> str:
    body, variable, order = term.args
    d = "\\partial " if term.name else "d"
    raised = "" if order == ONE else f"^{_script(to_latex(order))}"
    below = f"{d}{to_latex(variable)}{raised}"
    if body.op == "sym":
        return f"\\frac{{{d}{raised}{to_latex(body)}}}{{{below}}}"
    return f"\\frac{{{d}{raised}}}{{{below}}}{_bracketed(to_latex(body), '[]')}"


def _limits(lower: Term, upper: Term, variable: Term | None = None) -> str:
    named = f"{to_latex(variable)}=" if variable else ""
    return f"_{_script(named + to_latex(lower))}^{_script(to_latex(upper))}"


def _integral(term: Term) -> str:
    body, variable, *limits = term.args
    over = _limits(*limits) if limits else ""
    return f"\\int{over} {_tight(body, PRODUCT)}\\,d{to_latex(variable)}"


def _series(term: Term) -> str:
    body, *rest = term.args
    over = f"_{_script(to_latex(rest[0]))}" if len(rest) == 1 else ""
    over = _limits(rest[1], rest[2], rest[0]) if len(rest) == 3 else over
    return f"\\{term.op}{over} {_tight(body, PRODUCT)}"


def _limit(term: Term) -> str:
    body, variable, point = term.args
    side = f"^{term.name}" if term.name in ("+", "-") else ""
    approach = f"{to_latex(variable)} \\to {to_latex(point)}{side}"
    return f"\\lim_{{{approach}}} {_tight(body, PRODUCT)}"


def _evaluation(term: Term) -> str:
    body, *rest = term.args
    if term.op == "at":
        limits = f"_{{{to_latex(rest[0])}={to_latex(rest[1])}}}"
    else:
        limits = _limits(rest[-2], rest[-1], rest[0] if len(rest) == 3 else None)
    return f"\\left. {to_latex(body)} \\right|{limits}"


def _environment(name: str, rows: Iterable[Iterable[Term]]) -> str:
    body = " \\\\ ".join(" \\amp ".join(map(to_latex, row)) for row in rows)
    return f"\\begin{{{name}}} {body} \\end{{{name}}}"


def _infix(sign: str, level: int) -> Callable[[Term], str]:
    def write(term: Term) -> str:
        between = sign or _SIGNS.get(term.name, term.name)
        return f" {between} ".join(_tight(part, level + 1) for part in term.args)

    return write


def _suffix(mark: str) -> Callable[[Term], str]:
    return lambda term: _tight(term.args[0], ATOM) + mark


def _operator(name: str, separator: str) -> Callable[[Term], str]:
    return lambda term: name + _bracketed(separator.join(map(to_latex, term.args)))


_WRITERS: dict[Op, Callable[[Term], str]] = {
    "num": lambda term: term.name,
    "sym": lambda term: _symbol(term.name),
    "word": lambda term: _text(term.name),
    "unit": lambda term: "\\$" if term.name == "$" else _text(term.name),
    "infinity": lambda _: "\\infty",
    "dots": lambda _: "\\dots",
    "sign": lambda term: f"({term.name})",
    "index": lambda term: f"{to_latex(term.args[0])}_{_script(_list(term.args[1:]))}",
    "add": _sum,
    "neg": lambda term: "-" + _tight(term.args[0], PRODUCT),
    "pm": lambda term: f"{_SIGNS[term.name]} {_tight(term.args[0], PRODUCT)}",
    "mul": _product,
    "div": lambda term: f"\\frac{{{to_latex(term.args[0])}}}{{{to_latex(term.args[1])}}}",
    "pow": _power,
    "fn": _function,
    "truncated": _suffix("\\ldots"),
    "percent": _suffix("\\%"),
    "degrees": _suffix("^\\circ"),
    "call": _call,
    "prime": _prime,
    "inverse": _suffix("^{-1}"),
    "compose": _infix("\\circ", SETS),
    "diff": _derivative,
    "differential": lambda term: "\\mathrm{d}" + to_latex(term.args[0]),
    "int": _integral,
    "lim": _limit,
    "sum": _series,
    "prod": _series,
    "at": _evaluation,
    "bar": _evaluation,
    "tuple": lambda term: _bracketed(_list(term.args), term.name or "()"),
    "vector": lambda term: f"\\langle {_list(term.args)} \\rangle",
    "matrix": lambda term: _environment("bmatrix", (row.args for row in term.args)),
    "set": lambda term: f"\\{{{_list(term.args)}\\}}" if term.args else "\\emptyset",
    "setbuilder": lambda term: "\\{" + " \\mid ".join(map(to_latex, term.args)) + "\\}",
    "union": _infix("\\cup", SETS),
    "intersection": _infix("\\cap", SETS),
    "setminus": _infix("\\setminus", SETS),
    "complement": _suffix("^c"),
    "cases": lambda term: _environment("cases", zip(term.args[::2], term.args[1::2], strict=True)),
    "rel": _infix("", RELATION),
    "and": _infix("\\land", LOGIC),
    "or": _infix("\\lor", LOGIC),
    "not": lambda term: "\\neg " + _tight(term.args[0], SETS),
    "pred": lambda term: _text(term.name) + _bracketed(_list(term.args)),
    "prob": _operator("\\Pr", " \\mid "),
    "expect": _operator("\\operatorname{E}", " \\mid "),
    "variance": _operator("\\operatorname{Var}", ", "),
    "covariance": _operator("\\operatorname{Cov}", ", "),
    "choice": lambda term: to_latex(term.args[0]),
}
