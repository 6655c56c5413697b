"""What brackets make: groups, tuples, sets, absolute values and the arguments of a call."""

from __future__ import annotations

from ptxcheck.latex.atoms import ENDS_OPERAND, STARTS_OPERAND, Atom, Atoms, at, has, split, walk
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.grids import condition, matrix
from ptxcheck.latex.parsing.parser import Parser, operand, settled
from ptxcheck.latex.parsing.points import evaluated
from ptxcheck.latex.parsing.suffixes import count_primes, with_suffixes
from ptxcheck.latex.scanning.brackets import NEAREST_INTEGER
from ptxcheck.model.term import Term, fn, num
from ptxcheck.model.trees import letters

_FUNCTION_BRACKETS = {"||": "abs", "‖‖": "norm", "⌊⌋": "floor", "⌈⌉": "ceil"}


def group(parser: Parser, atom: Atom) -> Term:
    content = atom.args[0]
    if atom.text in _FUNCTION_BRACKETS:
        inside = matrix(parser, content[0]) if _is_grid(content) else parser.value(content)
        is_determinant = atom.text == "||" and inside.op == "matrix"
        term = fn("det" if is_determinant else _FUNCTION_BRACKETS[atom.text], inside)
    elif atom.text == NEAREST_INTEGER:
        raise Unread("unsupported-notation")
    elif atom.text == "{}" and not _braces_only_group(parser, content):
        term = _set(parser, content)
    else:
        term = content_of(parser, atom)
        if _may_be_floor(parser, atom) and not parser.doubt("floor"):
            term = fn("floor", operand(term))
    following = parser.peek()
    if following.kind == "sub" or (following.kind == "sup" and parser.peek(1).kind == "sub"):
        if atom.text not in (".|", "[]", "()") or (atom.text != ".|" and term.op == "matrix"):
            raise Unread("unsupported-notation")
        return evaluated(parser, operand(term), atom)
    if term.op == "matrix" and not letters(term) and parser.accept("suffix", "'"):
        term = fn("transpose", term)
    if order := count_primes(parser):
        term = Term("prime", (operand(term), num(order)))
    if parser.peek().is_a("group", "()") and _is_function(parser, term, content):
        term = arguments_of(parser, term, parser.take())
    return with_suffixes(parser, term)


def content_of(parser: Parser, bracket: Atom) -> Term:
    """What a pair of ordinary brackets holds."""
    content = bracket.args[0]
    if at(content, 0).is_a("either", "row"):
        content = settled(content, parser.reading)
    if len(content) == 1 and content[0].is_a("op", "+", "-"):
        term = Term("sign", (), content[0].text)
    elif _is_grid(content):
        term = matrix(parser, content[0])
        if bracket.text == "()" and _is_permutation(term):
            raise Unread("unsupported-notation")
    else:
        members = [parser.statement(piece) for piece in parser.pieces(content, ",")]
        if bracket.text == "⟨⟩" and len(members) == 1:
            raise Unread("unsupported-notation")  # An average, or what an element generates.
        if bracket.text == "⟨⟩":
            term = Term("vector", tuple(map(operand, members)))
        elif len(members) == 1 and bracket.text not in ("[)", "(]"):
            term = members[0]
        elif bracket.text in ("()", "[]", "[)", "(]") and len(members) > 1:
            term = Term("tuple", tuple(members), bracket.text)
        else:
            raise Unread
    parser.reading.parts.append((term, bracket.start, bracket.end))
    return term


def arguments_of(parser: Parser, function: Term, bracket: Atom) -> Term:
    """The bar of f(x | θ) parts the arguments as a semicolon does."""
    content = [
        atom._replace(kind="punct", text=";") if atom.is_a("rel", "∣") else atom
        for atom in settled(bracket.args[0], parser.reading)
    ]
    arguments = [parser.statement(piece) for piece in split(content, "punct", ",", ";")]
    semicolon = any(atom.is_a("punct", ";") for atom in content)
    return Term("call", (function, *arguments), ";" if semicolon else "")


def _may_be_floor(parser: Parser, bracket: Atom) -> bool:
    """Square brackets round a lone value, with nothing beside them, group nothing."""
    kinds = [atom.kind for atom in bracket.args[0] if not atom.is_a("op", "-")]
    is_lone = kinds in (["num"], ["letter"], ["frac"], ["root"]) and len(bracket.args[0]) <= 2
    return bracket.text == "[]" and is_lone and len(parser.atoms) == 1 and parser.reading.depth == 1


def _is_permutation(matrix: Term) -> bool:
    """Whether it has two rows, each of which holds 1 to n in some order."""
    numbers = {num(each + 1) for each in range(len(matrix.args[0].args))}
    return len(matrix.args) == 2 < len(numbers) and all(set(r.args) == numbers for r in matrix.args)


def _is_grid(content: Atoms) -> bool:
    return len(content) == 1 and content[0].is_a("grid", "array")


def _is_function(parser: Parser, term: Term, content: Atoms) -> bool:
    """Whether a bracket before another is a function, as in (f∘g)(x), (f⁻¹)'(2) or (f + g)(x)."""
    if term.op == "compose" or (term.op == "prime" and term.args[0].op == "compose"):
        return True
    names = {atom.text for atom in walk(content) if atom.kind == "letter"}
    if not names or has(content, "group"):
        return False
    if not names <= set("fghFG"):
        # Capitals may be functions too, where the whole side is like (2U + R)(n).
        is_alone = len(parser.atoms) == 2 and len(parser.peek().args[0]) == 1 < len(content)
        return is_alone and any(map(str.isupper, names)) and parser.doubt("pointwise")
    return term.op == "prime" or (names != {"h"} and parser.doubt("pointwise"))


def _braces_only_group(parser: Parser, content: Atoms) -> bool:
    """Braces round one value are brackets where they are a factor."""
    if not content or any(atom.kind in ("punct", "rel", "either", "bar") for atom in content):
        return False
    before, after = parser.peek(-2), parser.peek()
    is_power = after.kind == "sup" and at(after.args[0], 0).kind == "num"
    return before.kind in ENDS_OPERAND or after.kind in STARTS_OPERAND or is_power


def _set(parser: Parser, content: Atoms) -> Term:
    content = settled(content, parser.reading)
    for index, atom in enumerate(content):
        such_that = atom.kind == "text" and atom.text.strip() in ("such that", "s.t.")
        if atom.is_a("rel", "∣") or atom.is_a("punct", ":") or such_that:
            conditions = condition(parser, content[index + 1 :])
            return Term("setbuilder", (parser.statement(content[:index]), conditions))
    if any(atom.kind == "text" and "," in atom.text for atom in content):
        raise Unread("words")  # Several members in one \text.
    members = split(content, "punct", ",") if content else []
    return Term("set", tuple(map(parser.statement, members)))
