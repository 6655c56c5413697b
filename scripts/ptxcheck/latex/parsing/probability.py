"""Probabilities, expectations, variances and covariances."""

from __future__ import annotations

from ptxcheck.latex.atoms import SIGNS, Atom, Atoms, has, split
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.parser import Parser, settled
from ptxcheck.latex.parsing.suffixes import with_suffixes
from ptxcheck.model.term import Op, Term, all_of, any_of

OPERATORS: dict[str, Op] = {
    **dict.fromkeys(["Pr", "P", "Prob", "bb(P)", "vec(P)"], "prob"),
    **dict.fromkeys(["E", "bb(E)", "vec(E)"], "expect"),
    **dict.fromkeys(["Var", "var", "bb(V)"], "variance"),
    **dict.fromkeys(["Cov", "cov"], "covariance"),
}


def operator(parser: Parser, atom: Atom) -> Term | None:
    """Read Pr(...), E[...] and their kin, if that is what this name begins."""
    op = OPERATORS.get(atom.text)
    if op is None:
        return None
    is_plain = atom.kind == "letter" and not atom.text.startswith("bb(")
    below = parser.peek().args[0] if parser.peek().kind == "sub" and op != "prob" else ()
    if len(below) == 1 and below[0].text in ("θ", "λ") and parser.peek(1).kind == "group":
        # The θ of E_θ(X) only says that the mean depends on it.
        parser.take()
        is_plain = False
    bracket = parser.peek()
    if not bracket.is_a("group", "()", "[]", "{}"):
        if op == "expect" and not is_plain and bracket.kind == "letter":
            return Term(op, (parser.factor(),))
        if not is_plain and len(atom.text) > 1 and bracket.kind in ("sub", "sup"):
            raise Unread("unsupported-notation")
        return None
    content = settled(bracket.args[0], parser.reading)
    if is_plain and not _marks_an_operator(op, bracket, content):
        return None
    parser.take()
    subject, *conditions = split(content, "rel", "∣")
    if len(conditions) > 1 or (conditions and op == "covariance"):
        raise Unread("unsupported-notation")
    if op == "prob":
        arguments = [_event(parser, subject)]
    else:
        arguments = [parser.value(piece) for piece in parser.pieces(subject, ",")]
        if len(arguments) != (2 if op == "covariance" else 1):
            raise Unread
    arguments += [_event(parser, condition) for condition in conditions]
    is_raised = op == "expect" and arguments[0].op == "add" and parser.peek().kind == "sup"
    if is_raised and not parser.doubt("power-of-a-mean"):
        # The bracket of `E(X - μ)^2` may be the power's.
        return Term(op, (with_suffixes(parser, arguments[0]), *arguments[1:]))
    return with_suffixes(parser, Term(op, tuple(arguments)))


def _marks_an_operator(op: Op, bracket: Atom, content: Atoms) -> bool:
    """A plain P or E may be any function, unless what follows says otherwise."""
    if has(content, "rel") or _is_a_sign(content):
        return True
    if op == "expect":
        return bracket.text == "[]"
    return has(content, "text") or any(atom.is_a("op", "∩", "∪") for atom in content)


def _is_a_sign(atoms: Atoms) -> bool:
    """The + of `P(D | +)` is the outcome of a test."""
    return len(atoms) == 1 and atoms[0].is_a("op", *SIGNS)


def _event(parser: Parser, atoms: Atoms) -> Term:
    return all_of(*(proposition(parser, piece) for piece in parser.pieces(atoms, ",")))


def proposition(parser: Parser, atoms: Atoms) -> Term:
    """Statements joined by "and" and "or". One that is put in words is a single word."""
    for connective, join in (("or", any_of), ("and", all_of)):
        signs = [a._replace(kind="arrow") if a.text.strip() == connective else a for a in atoms]
        pieces = split(signs, "arrow")
        if len(pieces) > 1 and all(pieces) and not has(atoms, "arrow"):
            return join(*(proposition(parser, piece) for piece in pieces))
    if _is_a_sign(atoms) or (has(atoms, "text") and not _compares_names(atoms)):
        if any(atom.args for atom in atoms):
            raise Unread("words")
        return Term("word", (), " ".join(" ".join(atom.text for atom in atoms).split()))
    return parser.statement(atoms)


def _compares_names(atoms: Atoms) -> bool:
    """As in `\\text{sum} = 7`, where each stretch of text is a whole side."""
    sides = split(atoms, "rel")
    return len(sides) > 1 and all(
        side and (len(side) == 1 or not has(side, "text")) for side in sides
    )
