"""What the two ways of writing a term share: where brackets are needed."""

from __future__ import annotations

from collections.abc import Callable

from ptxcheck.model.term import Term

PRIMES = {"1": "'", "2": "''", "3": "'''"}

# How tightly each kind of term holds together.
LOGIC, RELATION, SETS, SUM, PRODUCT, PREFIX, POWER, ATOM = range(8)

_LEVELS = {
    **dict.fromkeys(["and", "or", "not"], LOGIC),
    "rel": RELATION,
    **dict.fromkeys(["union", "intersection", "setminus", "compose"], SETS),
    **dict.fromkeys(["add", "neg", "pm", "lim", "sum", "prod", "int"], SUM),
    **dict.fromkeys(["mul", "div", "diff"], PRODUCT),
    **dict.fromkeys(["differential", "at", "bar"], PREFIX),
    **dict.fromkeys(["pow", "percent", "degrees", "complement", "inverse", "truncated"], POWER),
}


def likeliest(term: Term) -> Term:
    """The reading that is written for a choice. All of its readings look alike on the page."""
    while term.op == "choice":
        term = term.args[0]
    return term


def level_of(term: Term) -> int:
    term = likeliest(term)
    if term.op == "fn" and term.name in ("factorial", "transpose"):
        return POWER
    return _LEVELS.get(term.op, ATOM)


def call_arguments(call: Term, write: Callable[[Term], str]) -> str:
    first, *rest = [write(argument) for argument in call.args[1:]] or [""]
    return f"{first}{';' if call.name == ';' else ','} {', '.join(rest)}" if rest else first


def undress(name: str) -> tuple[str, str]:
    """The accent or font of a symbol and what it is put on: "hat" and "p" for "hat(p)"."""
    accent, _, rest = name.partition("(")
    return (accent, rest[:-1]) if rest.endswith(")") and accent.isascii() else ("", name)
