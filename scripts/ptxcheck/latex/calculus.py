"""Derivatives, differentials, integrals, limits, sums and products."""

from __future__ import annotations

from ptxcheck.latex.atoms import (
    SIGNS,
    STARTS_OPERAND,
    Atom,
    Atoms,
    at,
    has,
    is_binary_sign,
    split,
    walk,
)
from ptxcheck.latex.enclosures import at_point, bound
from ptxcheck.latex.lettering import UPRIGHT
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parser import Parser
from ptxcheck.latex.suffixes import take_scripts, with_suffixes
from ptxcheck.model.term import ONE, Term
from ptxcheck.model.trees import subterms

# After a plain d these letters are factors: the dn of an arithmetic sequence.
_NEVER_DIFFERENTIALS = ("d", "e", "i", "π", "∂")


def is_differential(atoms: Atoms, index: int) -> bool:
    variable = at(atoms, index + 1)
    return (
        at(atoms, index).is_a("letter", "d", "∂")
        and variable.kind == "letter"
        and variable.text not in _NEVER_DIFFERENTIALS
    )


def is_derivative(atom: Atom) -> bool:
    if atom.kind != "frac":
        return False
    return at(atom.args[0], 0).is_a("letter", "d", "∂") and is_differential(atom.args[1], 0)


def _variable_end(atoms: Atoms, differential: int) -> int:
    return differential + (3 if at(atoms, differential + 2).kind == "sub" else 2)


def differential(parser: Parser, d: Atom) -> Term | None:
    """A dx outside an integral, or the dy/dx that begins with this d."""
    atoms, start = parser.atoms, parser.position - 1
    slash = next((i for i in range(start + 1, start + 5) if at(atoms, i).is_a("op", "/")), None)
    if slash is not None and is_differential(atoms, slash + 1):
        end = _variable_end(atoms, slash + 1)
        end += at(atoms, end).kind == "sup"
        top = atoms[start:slash]
        if all(atom.kind in ("letter", "sup", "sub", "group") for atom in top):
            parser.position = end
            if derivative := leibniz(parser, top, atoms[slash + 1 : end]):
                return derivative
            parser.position = start + 1
    if not is_differential(atoms, start):
        return None
    if d.note != UPRIGHT and not parser.doubt("leibniz", parser.peek().text not in "nkabc"):
        return None
    variable = parser.value(parser.take_until(_variable_end(atoms, start)))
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
        end = _variable_end(atoms, index)
        raised = at(atoms, end).kind == "sup"
        order = parser.value(atoms[end].args[0]) if raised else ONE
        variables.append((parser.value(atoms[index + 1 : end]), order))
        index = end + raised
    return variables if index == len(atoms) else None


def _term_end(atoms: Atoms, start: int) -> int:
    """Where the term that begins here ends."""
    for index in range(start + 1, len(atoms)):
        atom = atoms[index]
        if atom.is_a("big", "int"):
            return _term_end(atoms, _find_differential(atoms, index + 1)[1] - 1)
        if is_binary_sign(atoms, index) and not _follows_operator(atoms, index):
            return index
        if atom.kind in ("rel", "punct") or atom.is_a("op", "∪", "∩", "∧", "∨"):
            return index
    return len(atoms)


def _follows_operator(atoms: Atoms, index: int) -> bool:
    while at(atoms, index - 1).kind in ("sub", "sup"):
        index -= 1
    return at(atoms, index - 1).kind in ("big", "fn")


def _first_term_end(atoms: Atoms, start: int) -> int:
    return _term_end(atoms, start - 1 if at(atoms, start).is_a("big", "int") else start)


def _operand_of_derivative(parser: Parser) -> Atoms:
    """What d/dx acts on: a bracket, or else the term, and perhaps more than that."""
    atoms, start = parser.atoms, parser.position
    end = _first_term_end(atoms, start)
    if at(atoms, start).kind == "big" or is_derivative(at(atoms, start)):
        return parser.take_until(end)
    first = at(atoms, start)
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
    if above is None and start.op == "and" and [link.name for link in start.args] == ["≤", "≤"]:
        (lower, variable), (_, upper) = (link.args for link in start.args)
        if variable.op == "sym":
            return variable, lower, upper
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

    end = _first_term_end(atoms, start)
    for index in range(start + 1, end):
        # Two operators side by side, unless the second depends on the first one's variable.
        if atoms[index].is_a("big", operator.text) and not _follows_operator(atoms, index):
            rebinds = at(atoms, index + 1).kind == "sub" and mentions(atoms[index + 1].args[0][:1])
            if (rebinds or not mentions(atoms[index:end])) and atoms[index - 1].text not in SIGNS:
                return parser.value(parser.take_until(index - (atoms[index - 1].kind == "op")))
    signs = [i for i in range(start, end) if atoms[i].is_a("op", "/", "·", "×")]
    constant = next((i for i in signs if not mentions(atoms[i:end])), None)
    if operator.text == "prod" and constant and not parser.doubt("product-scope"):
        return parser.value(parser.take_until(constant))
    furthest = end
    while at(atoms, furthest).is_a("op", *SIGNS):
        following = _term_end(atoms, furthest)
        if any(atom.is_a("big", operator.text) for atom in walk(atoms[furthest:following])):
            break
        furthest = following
    if furthest > end:
        needed = mentions(atoms[end:furthest])
        bracketed = end == start + 1 and atoms[start].kind == "group"
        if operator.text == "lim" and (needed or leads):
            end = furthest if needed else end
        elif (needed or not bracketed) and parser.doubt("operator-scope", needed):
            end = furthest
    return parser.value(parser.take_until(end))


def _integral(parser: Parser, below: Atoms | None, above: Atoms | None) -> Term:
    if (below is None) != (above is None):
        raise Unread("unsupported-notation")
    atoms, start = parser.atoms, parser.position
    first, end = _find_differential(atoms, start)
    one = Atom("num", "1", atoms[first].start, atoms[first].start)
    body = list(atoms[start:first])
    if atoms[first].kind == "frac":
        top, bottom = atoms[first].args
        cut = _differential_in(top)
        body.append(atoms[first]._replace(args=(_without_last_dot(top[:cut]) or [one], bottom)))
        variable = parser.value(top[cut + 1 :])
    else:
        variable = parser.value(atoms[first + 1 : end])
    parser.position = end
    following = parser.peek()
    integrand_follows = not body and following.kind in STARTS_OPERAND
    if following.is_a("op", "/") or (integrand_follows and not is_differential(atoms, end)):
        raise Unread("unsupported-notation")
    integrand = parser.value(_without_last_dot(body)) if body else ONE
    if below is None or above is None:
        return Term("int", (integrand, variable))
    (first_name, lower), (second_name, upper) = bound(parser, below), bound(parser, above)
    if {first_name, second_name} - {None, variable}:
        raise Unread("unsupported-notation")
    return Term("int", (integrand, variable, lower, upper))


def _without_last_dot(atoms: Atoms) -> Atoms:
    return atoms[:-1] if atoms and atoms[-1].is_a("op", "·") else atoms


def _differential_in(numerator: Atoms) -> int:
    """Where the differential that ends a numerator begins, or -1."""
    index = len(numerator) - 2
    return index if is_differential(numerator, index) else -1


def _find_differential(atoms: Atoms, start: int) -> tuple[int, int]:
    """The first atom and the end of the differential that closes an integral begun here."""
    inner = 0
    for index in range(start, len(atoms)):
        atom = atoms[index]
        in_fraction = (
            atom.kind == "frac" and _differential_in(atom.args[0]) >= 0 and not is_derivative(atom)
        )
        if atom.is_a("big", "int"):
            inner += 1
        elif in_fraction or _closes_integrand(atoms, index):
            if not inner:
                return index, index + 1 if in_fraction else _variable_end(atoms, index)
            inner -= 1
    raise Unread("no-differential")


def _closes_integrand(atoms: Atoms, index: int) -> bool:
    """Not the dx of dx², nor the dy of dy/dx."""
    if atoms[index].text != "d" or not is_differential(atoms, index):
        return False
    end = _variable_end(atoms, index)
    if at(atoms, end).is_a("op", "/") and is_differential(atoms, end + 1):
        return False
    below = at(atoms, index - 1).is_a("op", "/")
    return at(atoms, end).kind != "sup" and not below
