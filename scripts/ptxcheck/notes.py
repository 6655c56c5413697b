"""The public API: a worked example by its id or title, with its claims as SymPy objects.

    example = Notes("my-course").example("The MLE for a coin")
    likelihood, p = example.definition(r"L(p)"), example.expression("p")

`docs/python.md` is its manual. Every other module of the package may change without notice.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from ptxcheck import api
from ptxcheck.decide.symbolic.as_written import as_written
from ptxcheck.decide.symbolic.convert import Expr
from ptxcheck.latex.macros import macros_from
from ptxcheck.latex.read import read_term
from ptxcheck.meaning.passage import Frame, Link
from ptxcheck.meaning.reading.calls import resolve_calls
from ptxcheck.meaning.reading.walk import read_section
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.sections import sections_of
from ptxcheck.model.claim import Verdict
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.model.formula import Chain, Side
from ptxcheck.model.term import Term
from ptxcheck.report.outline import PROBLEMS, Outline, Place

__all__ = ["CannotCheck", "Claim", "Example", "NameNotFound", "Notes", "Verdict"]


class NameNotFound(LookupError):
    """A name fits nothing, or more than one thing. The message lists the likely ones."""


def _unknown(kind: str, name: str, known: Iterable[str]) -> NameNotFound:
    names = [each for each in dict.fromkeys(known) if each]
    near = get_close_matches(name, names, n=5, cutoff=0.5) or names[:5]
    advice = f"; try {', '.join(map(repr, near))}" if near else ""
    return NameNotFound(f"there is no {kind} {name!r}{advice}")


class Notes:
    """A project or a file, checked as `ptxcheck PATH` checks it. Bad input raises `CannotCheck`."""

    def __init__(self, path: str | Path = ".", *, target: str | None = None) -> None:
        checked = api.check([path])
        self._versions = [each for each in checked if target in (None, *each.targets)]
        if target is not None and not self._versions:
            raise _unknown("target", target, (name for each in checked for name in each.targets))

    @cached_property
    def examples(self) -> list[Example]:
        """With the exercises and activities. Each is taken from the first version that has it."""
        found: dict[object, Example] = {}
        for checked in self._versions:
            for place in Outline(checked.document).places:
                if place.block.tag in PROBLEMS:
                    found.setdefault(place.block.span, Example(place, checked))
        return list(found.values())

    def example(self, name: str) -> Example:
        """By its `xml:id`, or else by its title, whatever the case and spacing."""
        title = name.casefold().split()
        found = [each for each in self.examples if each.id == name]
        found = found or [each for each in self.examples if each.title.casefold().split() == title]
        if not (found and title):
            raise _unknown("example", name, (n for e in self.examples for n in (e.id, e.title)))
        if len(found) > 1:
            raise NameNotFound(f"{name!r} is ambiguous; give the xml:id of one of {found}")
        return found[0]


class Example:
    def __init__(self, place: Place, checked: CheckedDocument) -> None:
        self._block, self._checked = place.block, checked
        self.id, self.title = place.identifier, place.title
        self.file, self.line = Path(place.block.span.file), place.block.span.line

    def __repr__(self) -> str:
        return f"<{self._block.tag} {self.id or self.title!r} at {self.file}:{self.line}>"

    @cached_property
    def _frame(self) -> Frame:
        """Its whole section is read, for what the text around it has put in scope."""
        span, sections = self._block.span, sections_of(self._checked.document)
        section = next(s for s in sections if any(each.span == span for each in s.block.walk()))
        return next(each for each in read_section(section).frames() if each.block.span == span)

    @cached_property
    def claims(self) -> list[Claim]:
        """One for each finding in the example, in reading order."""
        parts = [each.block.span for each in self._frame.frames()]
        links = [(link, each.scope) for each in self._frame.statements for link in each.links]
        claims = []
        for finding in self._checked.findings:
            if any(part.contains(finding.span) for part in parts):
                at = (each for each in links if each[0].right.span.contains(finding.span))
                claims.append(Claim(finding, *next(at, (None, self._frame.scope))))
        return claims

    @cached_property
    def definitions(self) -> dict[Expr, Expr]:
        """The last meaning of each name, even if the wording has since moved on from it."""
        return _definitions(replace(self._frame.closing, horizon=self._frame.scope.horizon))

    def definition(self, latex: str) -> Expr:
        r"""What a name such as `\L(p)` or `t_1` stands for at the end of the example."""
        name = self.expression(latex)
        if name not in self.definitions:
            raise _unknown(f"definition in {self} of", str(name), map(str, self.definitions))
        return self.definitions[name]

    def expression(self, latex: str) -> Expr:
        """LaTeX in the macros of the notes. Raises `ValueError` if it has no SymPy form."""
        term = read_term(latex, macros_from(self._checked.document.macros))
        scope = self._frame.closing
        chain, _ = resolve_calls(Chain((Side(term, self._block.span, latex),)), scope)
        if (expression := _converted(chain.sides[0].term, scope)) is None:
            raise ValueError(f"{latex} has no SymPy form")
        return expression


class Claim:
    """One link of a chain, with its verdict. A claim in words has no relation and no sides."""

    def __init__(self, finding: Finding, link: Link | None, scope: Scope) -> None:
        self._link, self._scope = link, scope
        self.verdict, self.rule, self.reason = finding.verdict, finding.rule, finding.reason
        self.file, self.line = Path(finding.span.file), finding.span.line
        self.column, self.latex = finding.span.column, finding.latex
        self.relation = link.relation.symbol if link else None

    def __repr__(self) -> str:
        return f"<{self.verdict} at {self.file}:{self.line}: {self.latex}>"

    @cached_property
    def left(self) -> Expr | None:
        return _converted(self._link.left.term, self._scope) if self._link else None

    @cached_property
    def right(self) -> Expr | None:
        term = self._link.right.term if self._link else None
        return _converted(term, self._scope, is_a_set=self.relation in ("∈", "∉"))

    @cached_property
    def definitions(self) -> dict[Expr, Expr]:
        """Those in force where its formula begins."""
        return _definitions(self._scope)


def _converted(term: Term | None, scope: Scope, *, is_a_set: bool = False) -> Expr | None:
    return None if term is None else as_written(term, scope.conventions, is_a_set=is_a_set)


def _definitions(scope: Scope) -> dict[Expr, Expr]:
    found = (fact.definition for fact in scope.in_force() if fact.definition)
    pairs = ((_converted(each.head, scope), _converted(each.body, scope)) for each in found)
    return {name: body for name, body in pairs if name is not None and body is not None}
