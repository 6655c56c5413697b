"""Terms as plain Unicode text, for messages."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ptxcheck.model.notation import (
    ATOM,
    LOGIC,
    POWER,
    PREFIX,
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

_COMBINING = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "vec": "\u20d7", "star": "*"}
_BLACKBOARD = dict(zip("NZQRC", "ℕℤℚℝℂ", strict=True))
_FENCES = {"abs": "||", "norm": "‖‖", "floor": "⌊⌋", "ceil": "⌈⌉"}
_FUNCTION_NAMES = {"Phi": "Φ", "inverse_Phi": "Φ⁻¹", "Gamma": "Γ", "binom": "C", "perm": "P"}


def show(term: Term) -> str:
    return _WRITERS[term.op](term)


def _tight(term: Term, level: int) -> str:
    return show(term) if level_of(term) >= level else f"({show(term)})"


def _list(terms: Iterable[Term]) -> str:
    return ", ".join(map(show, terms))


def _symbol(name: str) -> str:
    accent, letter = undress(name)
    if not accent:
        return name
    if accent == "bb":
        return _BLACKBOARD.get(letter, letter)
    return _symbol(letter) + _COMBINING.get(accent, "")


def _index(term: Term) -> str:
    base, *subscripts = term.args
    below = ",".join(map(show, subscripts))
    return f"{show(base)}_{below}" if below.isalnum() else f"{show(base)}_({below})"


def _sum(term: Term) -> str:
    text = _tight(term.args[0], SUM + (term.args[0].op == "add"))
    for part in map(likeliest, term.args[1:]):
        if part.op in ("neg", "pm"):
            text += f" {part.name or '-'} {_tight(part.args[0], PRODUCT)}"
        else:
            text += f" + {_tight(part, SUM + (part.op == 'add'))}"
    return text


def _product(term: Term) -> str:
    text = ""
    previous = ONE
    for factor in map(likeliest, term.args):
        piece = _tight(factor, PREFIX if factor.op == "div" else PRODUCT)
        if text and (term.name or piece[0].isdigit()):
            text += "·" if term.name in ("", "·") else f" {term.name} "
        elif text and not (previous.op in ("num", "sym") and factor.op in ("sym", "pow", "add")):
            text += "" if text[-1] == ")" and piece[0] == "(" else " "
        text += piece
        previous = factor
    return text


def _function(term: Term) -> str:
    name, first = term.name, term.args[0]
    if name in _FENCES:
        return _FENCES[name][0] + show(first) + _FENCES[name][1]
    if name in ("factorial", "transpose"):
        return _tight(first, ATOM) + ("!" if name == "factorial" else "ᵀ")
    if name == "sqrt":
        return f"√({show(first)})"
    if name == "log" and len(term.args) == 2:
        return f"log_{_tight(term.args[1], ATOM)}({show(first)})"
    return f"{_FUNCTION_NAMES.get(name, name)}({_list(term.args)})"


def _call(term: Term) -> str:
    return _tight(term.args[0], POWER) + f"({call_arguments(term, show)})"


def _prime(term: Term) -> str:
    function, order = term.args
    marks = PRIMES.get(order.name, f"^({show(order)})")
    return _tight(function, ATOM) + marks


def _derivative(term: Term) -> str:
    body, variable, order = term.args
    d = "∂" if term.name else "d"
    raised = "" if order == ONE else f"^{_tight(order, ATOM)}"
    below = f"{d}{show(variable)}{raised}"
    if body.op == "sym":
        return f"{d}{raised}{show(body)}/{below}"
    return f"{d}{raised}/{below} ({show(body)})"


def _limits(terms: tuple[Term, ...]) -> str:
    return f" from {show(terms[0])} to {show(terms[1])}" if terms else ""


def _integral(term: Term) -> str:
    body, variable = term.args[:2]
    return f"∫ {_tight(body, PRODUCT)} d{show(variable)}{_limits(term.args[2:])}"


def _series(term: Term) -> str:
    body, *rest = term.args
    over = f"[{show(rest[0])}={show(rest[1])}..{show(rest[2])}]" if len(rest) == 3 else ""
    return f"{'Σ' if term.op == 'sum' else 'Π'}{over} {_tight(body, PRODUCT)}"


def _limit(term: Term) -> str:
    body, variable, point = term.args
    side = term.name if term.name in ("+", "-") else ""
    return f"lim[{show(variable)}→{show(point)}{side}] {_tight(body, PRODUCT)}"


def _cases(term: Term) -> str:
    pairs = zip(term.args[::2], term.args[1::2], strict=True)
    rows = (f"{show(v)} {'' if c.name == 'otherwise' else 'if '}{show(c)}" for v, c in pairs)
    return "{" + "; ".join(rows) + "}"


def _infix(sign: str, level: int) -> Callable[[Term], str]:
    return lambda term: f" {sign or term.name} ".join(_tight(part, level + 1) for part in term.args)


def _suffix(mark: str) -> Callable[[Term], str]:
    return lambda term: _tight(term.args[0], ATOM) + mark


def _operator(name: str, separator: str) -> Callable[[Term], str]:
    return lambda term: f"{name}({separator.join(map(show, term.args))})"


_WRITERS: dict[Op, Callable[[Term], str]] = {
    "num": lambda term: term.name,
    "sym": lambda term: _symbol(term.name),
    "word": lambda term: term.name,
    "unit": lambda term: term.name,
    "infinity": lambda _: "∞",
    "dots": lambda _: "…",
    "sign": lambda term: f"({term.name})",
    "index": _index,
    "add": _sum,
    "neg": lambda term: "-" + _tight(term.args[0], PRODUCT),
    "pm": lambda term: term.name + _tight(term.args[0], PRODUCT),
    "mul": _product,
    "div": lambda term: f"{_tight(term.args[0], PRODUCT)}/{_tight(term.args[1], PREFIX)}",
    "pow": lambda term: f"{_tight(term.args[0], ATOM)}^{_tight(term.args[1], ATOM)}",
    "fn": _function,
    "truncated": _suffix("…"),
    "percent": _suffix("%"),
    "degrees": _suffix("°"),
    "call": _call,
    "prime": _prime,
    "inverse": _suffix("⁻¹"),
    "compose": _infix("∘", SETS),
    "diff": _derivative,
    "differential": lambda term: "d" + show(term.args[0]),
    "int": _integral,
    "lim": _limit,
    "sum": _series,
    "prod": _series,
    "at": lambda term: f"[{show(term.args[0])} at {show(term.args[1])} = {show(term.args[2])}]",
    "bar": lambda term: f"[{show(term.args[0])}{_limits(term.args[-2:])}]",
    "tuple": lambda term: (term.name or "()")[0] + _list(term.args) + (term.name or "()")[1],
    "vector": lambda term: f"⟨{_list(term.args)}⟩",
    "matrix": lambda term: "[" + "; ".join(_list(row.args) for row in term.args) + "]",
    "set": lambda term: "{" + _list(term.args) + "}",
    "setbuilder": lambda term: "{" + " | ".join(map(show, term.args)) + "}",
    "union": _infix("∪", SETS),
    "intersection": _infix("∩", SETS),
    "setminus": _infix("∖", SETS),
    "complement": _suffix("ᶜ"),
    "cases": _cases,
    "rel": _infix("", RELATION),
    "and": _infix("and", LOGIC),
    "or": _infix("or", LOGIC),
    "not": lambda term: "not " + _tight(term.args[0], SETS),
    "pred": lambda term: f"{term.name}({_list(term.args)})",
    "prob": _operator("Pr", " | "),
    "expect": _operator("E", " | "),
    "variance": _operator("Var", ", "),
    "covariance": _operator("Cov", ", "),
    "choice": lambda term: show(term.args[0]),
}
