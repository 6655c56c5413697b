"""What brackets make: groups, tuples, sets, matrices, absolute values and piecewise values."""

from __future__ import annotations

from ptxcheck.latex.atoms import ENDS_OPERAND, STARTS_OPERAND, Atom, Atoms, at, has, split, walk
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.parser import PROPOSITIONS, Parser, operand, settled
from ptxcheck.latex.parsing.probability import proposition
from ptxcheck.latex.parsing.suffixes import count_primes, take_scripts, with_suffixes
from ptxcheck.latex.scanning.brackets import NEAREST_INTEGER
from ptxcheck.latex.scanning.environments import cells_of
from ptxcheck.model.term import Term, all_of, fn, num, rel, sym
from ptxcheck.model.trees import letters

_FUNCTION_BRACKETS = {"||": "abs", "‖‖": "norm", "⌊⌋": "floor", "⌈⌉": "ceil"}
_COORDINATES = (sym("x"), sym("y"), sym("z"))
_LEADS_CONDITION = ("if", "for", "when", "where", "whenever")
_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w", "o/w", "everywhere else")


def group(parser: Parser, atom: Atom) -> Term:
    content = atom.args[0]
    if atom.text in _FUNCTION_BRACKETS:
        inside = _matrix(parser, content[0]) if _is_grid(content) else parser.value(content)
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
        return _evaluated(parser, operand(term), atom)
    if term.op == "matrix" and parser.peek().is_a("suffix", "'") and not letters(term):
        parser.take()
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
        term = _matrix(parser, content[0])
    else:
        members = [parser.statement(piece) for piece in parser.pieces(content, ",")]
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


def _is_grid(content: Atoms) -> bool:
    return len(content) == 1 and content[0].is_a("grid", "array")


def _is_function(parser: Parser, term: Term, content: Atoms) -> bool:
    """Whether a bracket before another is a function, as in (f∘g)(x), (f⁻¹)'(2) or (f + g)(x)."""
    if term.op == "compose" or (term.op == "prime" and term.args[0].op == "compose"):
        return True
    names = {atom.text for atom in walk(content) if atom.kind == "letter"}
    if not names or not names <= set("fghFG") or has(content, "group"):
        return False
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
            conditions = _condition(parser, content[index + 1 :])
            return Term("setbuilder", (parser.statement(content[:index]), conditions))
    members = split(content, "punct", ",") if content else []
    return Term("set", tuple(map(parser.statement, members)))


def _matrix(parser: Parser, grid: Atom) -> Term:
    rows = [[cell for cell in row if not _is_divider(cell)] for row in cells_of(grid)]
    if len({len(row) for row in rows}) != 1:
        raise Unread
    return Term("matrix", tuple(Term("vector", tuple(map(parser.value, row))) for row in rows))


def _is_divider(cell: Atoms) -> bool:
    """The bar of an augmented matrix, typed as a column of its own."""
    return len(cell) == 1 and cell[0].text in ("|", "∣")


def _evaluated(parser: Parser, body: Term, bracket: Atom) -> Term:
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


def cases(parser: Parser, grid: Atom) -> Term:
    if grid.text != "cases":
        raise Unread("unsupported-notation")
    parts: list[Term] = []
    for row in cells_of(grid):
        value, *rest = [cell for cell in row if cell]
        if not rest:
            cut = next((i for i, a in enumerate(value) if a.kind in ("text", "punct")), len(value))
            value, rest = value[:cut], [value[cut:]]
        parts.append(parser.value(_trimmed(value)))
        parts.append(_condition(parser, _trimmed([atom for cell in rest for atom in cell])))
        if parts[-1].op not in (*PROPOSITIONS, "word"):
            raise Unread
    if not parts:
        raise Unread("blank")
    return Term("cases", tuple(parts))


def _trimmed(atoms: list[Atom]) -> list[Atom]:
    """Without the punctuation and the "if" at its ends."""
    while atoms and (atoms[0].kind == "punct" or _phrase(atoms[0]) in _LEADS_CONDITION):
        atoms = atoms[1:]
    while atoms and (atoms[-1].kind == "punct" or _phrase(atoms[-1]) in _LEADS_CONDITION):
        atoms = atoms[:-1]
    return atoms


def _phrase(atom: Atom) -> str:
    return atom.text.strip(" ,.;").lower() if atom.kind in ("text", "word") else ""


def _condition(parser: Parser, atoms: Atoms) -> Term:
    if len(atoms) == 1 and _phrase(atoms[0]) in _OTHERWISE:
        return Term("word", (), "otherwise")
    first, *rest = (proposition(parser, piece) for piece in parser.pieces(atoms, ","))
    if rest and first.op == "rel" and not any(part.op in PROPOSITIONS for part in rest):
        # k = 0, 1, 2 or x ≠ 1, -1
        if first.name not in ("=", "≠"):
            raise Unread
        values = Term("set", (first.args[1], *rest))
        return rel(first.args[0], "∈" if first.name == "=" else "∉", values)
    if rest and not all(part.op in (*PROPOSITIONS, "word") for part in (first, *rest)):
        raise Unread
    return all_of(first, *rest)
