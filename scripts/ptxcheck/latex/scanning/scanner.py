"""Tokens to atoms. This is TeX's own level: arguments, braces, \\left and \\right."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import TypeAlias

from ptxcheck.latex.atoms import Atom, Atoms, Flaw, ink
from ptxcheck.latex.limits import MAX_NESTING, Unread
from ptxcheck.latex.scanning.brackets import pair_brackets
from ptxcheck.latex.scanning.strays import MEANT, stray_flaw
from ptxcheck.latex.scanning.symbols import BAR_SIDES, IGNORED, SYMBOLS
from ptxcheck.latex.scanning.tidy import tidy
from ptxcheck.latex.tokens import ROW_BREAK, Stream, Token

# Takes a command's arguments from the scanner, and appends its atoms to the list.
Handler: TypeAlias = Callable[["Scanner", Token, list[Atom]], None]

_INFIXES = ("\\over", "\\choose")
# A switch such as \bf, or the bottom of an \over, reaches as far as one of these.
GROUP_ENDS = ("}", "&", "\\amp", "\\\\", ROW_BREAK, "\\right", "\\end")


class Scanner:
    """Reads the tokens of one element, and collects what it notices on the way."""

    def __init__(self, handlers: Mapping[str, Handler], fallback: Handler) -> None:
        self.stream = Stream([])
        self.flaws: list[Flaw] = []
        # Where macro calls and invisible wrappers stand. A side's LaTeX never cuts one in two.
        self.wrappers: list[tuple[int, int]] = []
        # The counts written under braces.
        self.counts: list[Atoms] = []
        self.unknown: list[Token] = []
        self._handlers = handlers
        self._fallback = fallback
        self._depth = 0

    def read(self, tokens: list[Token]) -> list[Atom]:
        """The atoms of tokens that stand apart from the stream, not yet finished."""
        outer, self.stream = self.stream, Stream(tokens)
        atoms = self.until(())
        self.stream = outer
        return atoms

    def until(self, enders: Collection[str]) -> list[Atom]:
        """Read up to one of these tokens, which is left in the stream."""
        self._descend()
        atoms: list[Atom] = []
        pending = self.stream.pending
        while pending and (text := pending[-1][0]) not in enders:
            if text in _INFIXES:
                marks = (i + 1 for i, atom in enumerate(atoms) if atom.kind in ("tab", "newline"))
                cell = max(marks, default=0)
                atoms[cell:] = [self._infix(atoms[cell:])]
            else:
                self._step(atoms)
        self._depth -= 1
        return atoms

    def braced(self, opener: Token) -> list[Atom]:
        atoms = self.until(("}",))
        if not self.stream.accept("}"):
            self.flag("bracket", "this { is never closed", opener)
            atoms.append(Atom("unread", "unbalanced", opener[1], opener[2]))
        return atoms

    def loose_argument(self) -> list[Atom]:
        """A command's argument, to be spliced among the atoms around it."""
        stream = self.stream
        stream.skip_space()
        if stream.peek() == "{":
            return self.braced(stream.take())
        if stream.peek() in ("", *GROUP_ENDS):
            return [Atom("unread", "unparsed", stream.end, stream.end)]
        atoms: list[Atom] = []
        self._descend()
        self._step(atoms)
        self._depth -= 1
        return atoms

    def argument(self) -> list[Atom]:
        """A command's argument that stands by itself, as a numerator does."""
        return ink(self.finish(self.loose_argument()))

    def finish(self, atoms: Atoms) -> list[Atom]:
        """Tidy a list that is complete, and pair its brackets."""
        strays: list[Atom] = []
        finished = pair_brackets(tidy(atoms), strays)
        self.flaws += [stray_flaw(stray) for stray in strays if stray.note != MEANT]
        return finished

    def reach(self, command: Token, *arguments: Atoms) -> tuple[int, int]:
        """From a command to the end of what it has taken."""
        ends = [argument[-1].end for argument in arguments if argument]
        return command[1], max(command[2], self.stream.end, *ends)

    def flag(self, rule: str, message: str, token: Token, certain: bool = True) -> None:
        self.flaws.append(Flaw(rule, message, token[1], token[2], certain))

    def flag_lack(self, command: Token, message: str) -> None:
        """A command without what must follow it."""
        self.flaws.append(Flaw("bracket", message, *command[1:], stands_alone=True))

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > 2 * MAX_NESTING:
            raise Unread("too-large")

    def _step(self, atoms: list[Atom]) -> None:
        token = text, start, end = self.stream.take()
        if symbol := SYMBOLS.get(text):
            atoms.append(Atom(symbol[0], symbol[1], start, end, (), BAR_SIDES.get(text, "")))
        elif text == " ":
            if atoms and atoms[-1].kind == "digit" and self.stream.peek().isdigit():
                atoms.append(Atom("space", "thin", start, end))
        elif text not in IGNORED:
            self._handlers.get(text, self._fallback)(self, token, atoms)

    def _infix(self, before: Atoms) -> Atom:
        token = self.stream.take()
        top, bottom = ink(self.finish(before)), ink(self.finish(self.until(GROUP_ENDS)))
        start, end = self.reach(token, bottom)
        start = min([start, *(atom.start for atom in top)])
        return Atom("frac" if token[0] == "\\over" else "binom", "", start, end, (top, bottom))
