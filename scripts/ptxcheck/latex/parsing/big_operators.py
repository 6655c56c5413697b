"""Integrals, limits, sums and products."""

from __future__ import annotations

from ptxcheck.latex.atoms import SIGNS, STARTS_OPERAND, Atom, Atoms, at, split, walk
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.extents import (
    differential_in,
    find_differential,
    first_term_end,
    follows_operator,
    is_differential,
    term_end,
)
from ptxcheck.latex.parsing.parser import Parser
from ptxcheck.latex.parsing.points import bound
from ptxcheck.latex.parsing.suffixes import take_scripts
from ptxcheck.model.term import ONE, Term
from ptxcheck.model.trees import subterms


def big_operator(parser: Parser, atom: Atom) -> Term:
    leads = parser.position == 1
    below, above = take_scripts(parser)
    if atom.text == "int":
        return _integral(parser, below, above)
    if atom.text == "lim":
        if below is None or above is not None:
            raise Unread("unsupported-notation")
        return _limit(parser, atom, below, leads)
    limits = _range(parser, below, above)
    body = _body(parser, atom, limits[0] if limits else None, leads)
    return Term("sum" if atom.text == "sum" else "prod", (body, *limits))


def _limit(parser: Parser, operator: Atom, approach: Atoms, leads: bool) -> Term:
    """A limit in several variables is one limit inside another, each named "joint"."""
    sides = split(approach, "rel", "→")
    if len(sides) != 2:
        raise Unread("unsupported-notation")
    variable = parser.value(sides[0])
    point, direction = _approached(parser, sides[1])
    pairs = [(variable, point)]
    if variable.op == point.op == "tuple" and len(variable.args) == len(point.args):
        pairs, direction = list(zip(variable.args, point.args, strict=True)), "joint"
    if any(name.op not in ("sym", "index") for name, _ in pairs):
        raise Unread("unsupported-notation")
    term = _body(parser, operator, variable, leads)
    for name, value in reversed(pairs):
        term = Term("lim", (term, name, value), direction)
    return term


def _approached(parser: Parser, atoms: Atoms) -> tuple[Term, str]:
    """The point of a limit, and the side from which it is approached."""
    last = at(atoms, len(atoms) - 1)
    mark = last.args[0] if last.kind == "sup" else [last]
    if len(mark) == 1 and mark[0].is_a("op", "+", "-"):
        return parser.value(atoms[:-1]), mark[0].text
    return parser.value(atoms), ""


def _range(parser: Parser, below: Atoms | None, above: Atoms | None) -> tuple[Term, ...]:
    if below is None and above is None:
        return ()
    start = parser.statement(below or [])
    if above is None and start.op == "sym":
        return (start,)
    if start.op == "rel" and start.args[0].op == "sym":
        if above is not None and start.name == "=":
            return (*start.args, bound(parser, above)[1])
        if above is None and start.name == "≥":
            return (*start.args, Term("infinity"))
    raise Unread("unsupported-notation")


def _body(parser: Parser, operator: Atom, variable: Term | None, leads: bool) -> Term:
    """The first term belongs to the operator, and later ones may."""
    atoms, start = parser.atoms, parser.position
    names = {part.name for part in subterms(variable) if part.op == "sym"} if variable else set()

    def mentions(stretch: Atoms) -> bool:
        texts = [atom.text for atom in walk(stretch)]
        return any(name in texts or (name[0] == "Δ" and "Δ" in texts) for name in names)

    end = first_term_end(atoms, start)
    for index in range(start + 1, end):
        # Two operators side by side, unless the second depends on the first one's variable.
        if atoms[index].is_a("big", operator.text) and not follows_operator(atoms, index):
            rebinds = at(atoms, index + 1).kind == "sub" and mentions(atoms[index + 1].args[0][:1])
            if (rebinds or not mentions(atoms[index:end])) and atoms[index - 1].text not in SIGNS:
                return parser.value(parser.take_until(index - (atoms[index - 1].kind == "op")))
    signs = [i for i in range(start, end) if atoms[i].is_a("op", "/", "·", "×")]
    constant = next((i for i in signs if not mentions(atoms[i:end])), None)
    if operator.text == "prod" and constant and not parser.doubt("product-scope"):
        return parser.value(parser.take_until(constant))
    furthest = end
    while at(atoms, furthest).is_a("op", *SIGNS):
        following = term_end(atoms, furthest)
        if any(atom.is_a("big", operator.text) for atom in walk(atoms[furthest:following])):
            break
        furthest = following
    if furthest > end:
        needed = mentions(atoms[end:furthest])
        # Nobody writes `(Σ x_i - 1)` to take 1 from each.
        is_short = end - start <= 2 and all(a.kind in ("op", "num") for a in atoms[end:furthest])
        is_enclosed = is_short and parser.reading.depth > 1 and atoms[0].kind == "big"
        bracketed = is_enclosed or (end == start + 1 and atoms[start].kind == "group")
        if operator.text == "lim" and (needed or leads):
            end = furthest if needed else end
        elif (needed or not bracketed) and parser.doubt("operator-scope", needed):
            end = furthest
    return parser.value(parser.take_until(end))


def _integral(parser: Parser, below: Atoms | None, above: Atoms | None) -> Term:
    """The integrand stands before the differential, or after one that follows the limits."""
    if (below is None) != (above is None):
        raise Unread("unsupported-notation")
    atoms, start = parser.atoms, parser.position
    first, end = find_differential(atoms, start)
    one = Atom("num", "1", atoms[first].start, atoms[first].start)
    body = list(atoms[start:first])
    if atoms[first].kind == "frac":
        top, bottom = atoms[first].args
        cut = differential_in(top)
        body.append(atoms[first]._replace(args=(_without_last_dot(top[:cut]) or [one], bottom)))
        variable = parser.value(top[cut + 1 :])
    else:
        variable = parser.value(atoms[first + 1 : end])
    parser.position = end
    if parser.peek().is_a("op", "/"):
        raise Unread("unsupported-notation")
    if parser.peek().kind in STARTS_OPERAND and not is_differential(atoms, end):
        body = body or list(parser.take_until(first_term_end(atoms, end)))
        if parser.position == end and _is_bare_integral(body):
            raise Unread("unsupported-notation")
    integrand = parser.value(_without_last_dot(body)) if body else ONE
    if below is None or above is None:
        return Term("int", (integrand, variable))
    (first_name, lower), (second_name, upper) = bound(parser, below), bound(parser, above)
    if {first_name, second_name} - {None, variable}:
        raise Unread("unsupported-notation")
    return Term("int", (integrand, variable, lower, upper))


def _is_bare_integral(atoms: Atoms) -> bool:
    """Whether it is the ∫ dx of ∫∫ dx dy f, where the integrand comes after both."""
    shown = [atom for atom in atoms if atom.kind not in ("sub", "sup", "big")]
    return atoms[0].kind == "big" and is_differential(shown, 0)


def _without_last_dot(atoms: Atoms) -> Atoms:
    return atoms[:-1] if atoms and atoms[-1].is_a("op", "·") else atoms
