"""Leibniz's notation: derivatives and differentials."""

from __future__ import annotations

from ptxcheck.latex.atoms import SIGNS, Atom, Atoms, at, has, is_binary_sign, walk
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.extents import (
    first_term_end,
    is_derivative,
    is_differential,
    variable_end,
)
from ptxcheck.latex.parsing.parser import Parser
from ptxcheck.latex.parsing.points import at_point
from ptxcheck.latex.parsing.suffixes import with_suffixes
from ptxcheck.latex.scanning.lettering import UPRIGHT
from ptxcheck.model.term import ONE, TWO, Term, power, sym


def differential(parser: Parser, d: Atom) -> Term | None:
    """A dx outside an integral, or the dy/dx that begins with this d."""
    atoms, start = parser.atoms, parser.position - 1
    slash = next((i for i in range(start + 1, start + 5) if at(atoms, i).is_a("op", "/")), None)
    if slash is not None and is_differential(atoms, slash + 1):
        end = variable_end(atoms, slash + 1)
        end += at(atoms, end).kind == "sup"
        top = atoms[start:slash]
        if all(atom.kind in ("letter", "sup", "sub", "group") for atom in top):
            parser.position = end
            if derivative := leibniz(parser, top, atoms[slash + 1 : end]):
                return derivative
            parser.position = start + 1
    if not is_differential(atoms, start):
        return None
    # In adx² and in a + dn the d is a coefficient.
    before = at(atoms, start - 1)
    after_coefficient = before.is_a("letter", "a", "b", "c") and before.end == d.start
    is_factor = after_coefficient or parser.peek().text in ("n", "k")
    if d.note != UPRIGHT and (is_factor or not parser.doubt("leibniz")):
        return None
    variable = parser.value(parser.take_until(variable_end(atoms, start)))
    return with_suffixes(parser, Term("differential", (variable,)))


def leibniz(parser: Parser, top: Atoms, bottom: Atoms) -> Term | None:
    """The derivative that this fraction is, applied to what follows if it is an operator."""
    d = at(top, 0)
    if not d.is_a("letter", "d", "∂") or not is_differential(bottom, 0):
        return None
    variables = _variables_below(parser, bottom)
    raised = at(top, 1).kind == "sup"
    subject = top[1 + raised :]
    if variables is None or any(is_binary_sign(subject, i) for i in range(len(subject))):
        return None
    if variables == [(sym("σ"), TWO)] and not raised:
        # A variance is a parameter in its own right.
        variables = [(power(*variables[0]), ONE)]
    if len(variables) == 1 and variables[0][1] != (parser.value(top[1].args[0]) if raised else ONE):
        raise Unread
    plain = d.text == "d" and d.note != UPRIGHT and not raised
    if plain and len(subject) == 1 and subject[0].kind == "letter" and not parser.doubt("leibniz"):
        return None
    term = parser.value(subject or _operand_of_derivative(parser))
    for variable, order in reversed(variables):
        term = Term("diff", (term, variable, order), "partial" if d.text == "∂" else "")
    if not subject:
        return term
    if _is_point(parser.peek()) and parser.doubt("derivative-at"):
        term = at_point(term, parser.statement([parser.take()]))
    return with_suffixes(parser, term)


def _is_point(atom: Atom) -> bool:
    """Whether the bracket after dy/dx may say where it is taken."""
    if not atom.is_a("group", "()"):
        return False
    content = atom.args[0]
    return len(content) == 1 + at(content, 0).is_a("op", "-") or has(content, "punct")


def _variables_below(parser: Parser, atoms: Atoms) -> list[tuple[Term, Term]] | None:
    variables = []
    index = 0
    while is_differential(atoms, index):
        end = variable_end(atoms, index)
        raised = at(atoms, end).kind == "sup"
        order = parser.value(atoms[end].args[0]) if raised else ONE
        variables.append((parser.value(atoms[index + 1 : end]), order))
        index = end + raised
    return variables if index == len(atoms) else None


def _operand_of_derivative(parser: Parser) -> Atoms:
    """What d/dx acts on: a bracket, or else the term, and perhaps more than that."""
    atoms, start = parser.atoms, parser.position
    end = first_term_end(atoms, start)
    first = at(atoms, start)
    if first.kind == "big" or is_derivative(first):
        return parser.take_until(end)
    if first.is_a("op", *SIGNS) and parser.reading.depth > 1:
        raise Unread("unsupported-notation")  # A sum of operators, as in (d/dx + 1) y.
    bracketed = first.is_a("group", "()", "[]", "{}")
    near = start + 1
    while near < end and not is_derivative(atoms[near]) and atoms[near].text not in ("·", "×"):
        if bracketed and atoms[near].kind not in ("sup", "sub", "suffix"):
            break
        near += 1
    if any(map(is_derivative, atoms[near:end])):
        end = near
    if near < end and parser.doubt("derivative-scope", bracketed):
        end = near
    rest = atoms[end:]
    leads = start == 1 and not bracketed and at(rest, 0).is_a("op", *SIGNS)
    if leads and not any(map(is_derivative, walk(rest))) and not parser.doubt("operator-scope"):
        end = len(atoms)
    taken = parser.take_until(end)
    return [first._replace(text="()"), *taken[1:]] if bracketed else taken
