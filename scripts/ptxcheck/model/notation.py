"""How a term looks on the page, whatever it means."""

from __future__ import annotations

from ptxcheck.model.term import Term


def likeliest(term: Term) -> Term:
    """The reading that is written for a choice. All of its readings look alike on the page."""
    while term.op == "choice":
        term = term.args[0]
    return term


def undress(name: str) -> tuple[str, str]:
    """The accent or font of a symbol and what it is put on: "hat" and "p" for "hat(p)"."""
    accent, _, rest = name.partition("(")
    return (accent, rest[:-1]) if rest.endswith(")") and accent.isascii() else ("", name)
