"""Faults that the reader finds without knowing what a formula means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ptxcheck.latex.faults.commands import pdf_clashes
from ptxcheck.meaning.passage import Frame
from ptxcheck.model.claim import Claim
from ptxcheck.model.doubt import Cause
from ptxcheck.model.formula import Fault
from ptxcheck.rules.registry import frame_rule


def _claims(faults: Iterable[Fault], rule: str) -> Iterator[Claim]:
    for fault in faults:
        if fault.rule == rule:
            claim = Claim(rule, fault.span, fault.message)
            yield claim.doubted(Cause.MAY_BE_MEANT, when=not fault.certain)


def _warnings(faults: Iterable[Fault], rule: str) -> Iterator[Claim]:
    """It is their rule's level that keeps these from failing a run."""
    return (Claim(rule, fault.span, fault.message) for fault in faults if fault.rule == rule)


@frame_rule("bracket")
def bracket(frame: Frame) -> Iterator[Claim]:
    r"""Brackets balance.

    A bracket may close on a later row, or in a later formula of the same paragraph or table.
    A half-open interval such as [0, 1) is balanced, and a label such as b) needs no partner.

    Wrong:
        <p>Then <m>g(h(t) = t^2</m>.</p>

    Right:
        <p>Then <m>g(h(t)) = t^2</m>.</p>
    """
    return _claims(frame.faults, "bracket")


@frame_rule("missing-operator")
def missing_operator(frame: Frame) -> Iterator[Claim]:
    r"""No `=` or `+` has been left out, and no operator is doubled.

    The `+` after the dots of a sum is often left out, and is read as if it were there.

    Wrong:
        <p><m>2 + 4 + \cdot 6</m> is even.</p>

    Right:
        <p><m>2 + 4 + 6</m> is even.</p>
    """
    return _claims(frame.faults, "missing-operator")


@frame_rule("unknown-command")
def unknown_command(frame: Frame) -> Iterator[Claim]:
    r"""Every command is LaTeX's or one of the document's macros.

    One that is close to a known name is suspect. Any other only leaves its claim unchecked, since
    a package may define it.

    Wrong:
        <p>Let <m>\alhpa</m> be the angle.</p>

    Right:
        <p>Let <m>\alpha</m> be the angle.</p>
    """
    return _warnings(frame.faults, "unknown-command")


@frame_rule("macro-clash", ["macros"])
def macro_clash(frame: Frame) -> Iterator[Claim]:
    r"""No `\newcommand` takes a name that LaTeX already has.

    Such a macro works in HTML and stops the PDF. It is suspect, as the PDF may not be wanted.

    Wrong:
        <macros>\newcommand{\P}{\mathbb{P}}</macros>

    Right:
        <macros>\renewcommand{\P}{\mathbb{P}}</macros>
    """
    return _warnings(pdf_clashes(frame.source.macros), "macro-clash")
