"""Commands that nobody has defined, and macros with names that LaTeX has taken."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from ptxcheck.latex.atoms import Atoms, Flaw, walk
from ptxcheck.latex.macros import Macros, definitions_in
from ptxcheck.latex.scanning.commands import KNOWN_COMMANDS
from ptxcheck.latex.scanning.vocabulary import LATEX_COMMANDS
from ptxcheck.latex.tokens import Token
from ptxcheck.model.formula import Fault
from ptxcheck.model.source import SourceText

_LONGEST_NAME = 40
_LIKENESS = 0.75
_CURES = {
    "\\newcommand": "write \\renewcommand{NAME}, or choose another name",
    "\\DeclareMathOperator": "write \\renewcommand{NAME}{\\operatorname{...}}, "
    "or choose another name",
}


def misspelt_commands(unknown: list[Token], macros: Macros) -> Iterator[Flaw]:
    """Those that are close to a known name. A package may define any other."""
    for name, start, end in unknown:
        if nearest := _nearest_command(name, macros):
            message = f"{name} is not defined; did you mean {nearest}?"
            yield Flaw("unknown-command", message, start, end, False)


@lru_cache(maxsize=256)
def _nearest_command(name: str, macros: Macros) -> str:
    known = sorted(KNOWN_COMMANDS.union(macros.table))
    return next(iter(get_close_matches(name[:_LONGEST_NAME], known, n=1, cutoff=_LIKENESS)), "")


def lost_backslashes(atoms: Atoms) -> Iterator[Flaw]:
    for atom in walk(atoms):
        if atom.is_a("unread", "unknown-command") and atom.note.isalpha():
            message = f"{atom.note} has no backslash; did you mean \\{atom.note}?"
            yield Flaw("unknown-command", message, atom.start, atom.end, False)


def pdf_clashes(sources: tuple[SourceText, ...]) -> list[Fault]:
    """New commands with names that LaTeX has taken. MathJax allows them and LaTeX stops."""
    faults = []
    for source in sources:
        freed = set()
        for definer, (name, start, end), _ in definitions_in(source.text, {}):
            if definer == "\\let":
                freed.add(name)
            elif definer in _CURES and name in LATEX_COMMANDS and name not in freed:
                cure = _CURES[definer].replace("NAME", name)
                message = f"LaTeX already has {name}, so this works in HTML but stops the PDF: "
                faults.append(Fault("macro-clash", message + cure, source.span(start, end), False))
    return faults
