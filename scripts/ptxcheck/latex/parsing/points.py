"""What stands at the ends of an evaluation bar: a point, or two limits."""

from __future__ import annotations

from ptxcheck.latex.atoms import Atom, Atoms
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.parser import Parser, operand
from ptxcheck.latex.parsing.suffixes import take_scripts
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import letters

_COORDINATES = (sym("x"), sym("y"), sym("z"))


def evaluated(parser: Parser, body: Term, bracket: Atom) -> Term:
    below, above = take_scripts(parser)
    assert below is not None
    if above is None:
        points = [parser.statement(piece) for piece in parser.pieces(below, ",")]
        for point in points:
            body = at_point(body, point)
        return body
    if bracket.text == "()" and len(bracket.args[0]) == 1 and body.op == "sym":
        raise Unread("unsupported-notation")
    (first, lower), (second, upper) = bound(parser, below), bound(parser, above)
    if first and second and first != second:
        raise Unread
    variable = first or second
    return Term("bar", (body, variable, lower, upper) if variable else (body, lower, upper))


def at_point(body: Term, point: Term) -> Term:
    """The body at `x = 2`, or at a bare point where dy/dx says what its coordinates are."""
    if point.op == "rel" and point.name == "=":
        names, values = point.args
    elif body.op == "diff" and not body.name and point.op != "rel":
        dependent, variable, _ = body.args
        names = Term("tuple", (variable, dependent)) if point.op == "tuple" else variable
        values = point
    elif point.op == "tuple" and _is_in_the_plane(body):
        names, values = Term("tuple", _COORDINATES[: len(point.args)]), point
    else:
        raise Unread("unsupported-notation")
    several = names.op == values.op == "tuple" and len(names.args) == len(values.args)
    for name, value in zip(names.args, values.args, strict=True) if several else [(names, values)]:
        if name.op not in ("sym", "index"):
            raise Unread("unsupported-notation")
        body = body if name == value else Term("at", (body, name, value))
    return body


def _is_in_the_plane(body: Term) -> bool:
    """Whether the body is in x or y. With a letter d it is a derivative misread as a quotient."""
    names = letters(body)
    return not names.isdisjoint(_COORDINATES[:2]) and sym("d") not in names


def bound(parser: Parser, atoms: Atoms) -> tuple[Term | None, Term]:
    """The variable, if it is named, and the value of a limit such as `x = 0`."""
    term = parser.statement(atoms)
    if term.op == "rel" and term.name == "=" and term.args[0].op in ("sym", "index"):
        return term.args[0], term.args[1]
    return None, operand(term)
