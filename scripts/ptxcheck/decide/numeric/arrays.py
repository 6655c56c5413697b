"""Vectors and matrices."""

from __future__ import annotations

from collections.abc import Sequence

from gmpy2 import mpq

from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric import numbers
from ptxcheck.decide.numeric.evaluate import Environment, evaluate, evaluates
from ptxcheck.decide.numeric.numbers import Number, difference, is_number, product, quotient, total
from ptxcheck.decide.numeric.values import Matrix, Value, Vector
from ptxcheck.model.term import UNIT_VECTORS, Term

MAX_SIDE = 30
MAX_MATRIX_POWER = 10_000


@evaluates("vector")
@evaluates("tuple")
def _vector(term: Term, env: Environment) -> Value:
    entries = tuple(evaluate(part, env) for part in term.args)
    if term.op == "vector" and len(entries) == 2 and not any(map(is_number, entries)):
        # An inner product, which need not be the dot product.
        raise Undecided("unsupported")
    return Vector(entries, term.name or "⟨⟩")


@evaluates("matrix")
def _matrix(term: Term, env: Environment) -> Value:
    if max(len(each.args) for each in (term, *term.args)) > MAX_SIDE:
        raise TooLarge
    rows = [row for each in term.args for row in _side_by_side(each, env)]
    if len(set(map(len, rows))) != 1 or not rows[0]:
        raise Undecided("mixed-kinds")
    return Matrix(tuple(rows))


def _side_by_side(row: Term, env: Environment) -> list[tuple[Number, ...]]:
    """One row of numbers, or the rows of some blocks or columns of one height."""
    entries = [evaluate(entry, env) for entry in row.args]
    if all(map(is_number, entries)):
        return [tuple(entries)]
    blocks = [as_matrix(entry).rows for entry in entries]
    if len(set(map(len, blocks))) != 1:
        raise Undecided("mixed-kinds")
    return [sum(parts, ()) for parts in zip(*blocks, strict=True)]


@evaluates("fn", "det", "trace", "rank", "nullity", "transpose", "rref")
def _of_matrix(term: Term, env: Environment) -> Value:
    operand = term.args[0]
    if term.name == "det" and operand.op == "matrix" and operand.args[0].args == UNIT_VECTORS:
        if len(operand.args) != len(UNIT_VECTORS):
            raise Undecided("mixed-kinds")
        return evaluate(Term("mul", operand.args[1:], "×"), env)
    functions = {
        "det": determinant,
        "trace": lambda matrix: total([row[i] for i, row in enumerate(_square(matrix).rows)]),
        "rank": lambda matrix: mpq(sum(map(any, reduced(matrix).rows))),
        "nullity": lambda matrix: mpq(matrix.shape[1] - sum(map(any, reduced(matrix).rows))),
        "transpose": transpose,
        "rref": reduced,
    }
    return functions[term.name](as_matrix(evaluate(operand, env)))


def components(value: Value) -> tuple[Number, ...]:
    """The entries of a vector, a row or a column."""
    if isinstance(value, Vector) and all(map(is_number, value.entries)):
        return value.entries
    if isinstance(value, Matrix) and 1 in value.shape:
        return tuple(entry for row in value.rows for entry in row)
    raise Undecided("mixed-kinds")


def as_matrix(value: Value) -> Matrix:
    """A vector is taken as a column."""
    if isinstance(value, Matrix):
        return value
    return Matrix(tuple((entry,) for entry in components(value)))


def is_origin(value: Value) -> bool:
    """Whether this is the vector written 0, which has any length."""
    return isinstance(value, Vector) and value.brackets == "ijk" and not any(value.entries)


def aligned(values: Sequence[Value]) -> list[tuple[Number, ...]]:
    """The entries of vectors of one length. A plane vector in i and j has no third entry."""
    rows = [components(value) for value in values]
    if sized := [row for value, row in zip(values, rows, strict=True) if not is_origin(value)]:
        rows = [row if row in sized else (mpq(0),) * len(sized[0]) for row in rows]
    length = min(map(len, rows))
    for value, row in zip(values, rows, strict=True):
        in_plane = getattr(value, "brackets", "") == "ijk" and length == 2 and not any(row[2:])
        if len(row) != length and not in_plane:
            raise Undecided("mixed-kinds")
    return [row[:length] for row in rows]


def add(values: Sequence[Value]) -> Value:
    if all(isinstance(value, Matrix) and value.shape == values[0].shape for value in values):
        rows = zip(*(value.rows for value in values), strict=True)
        return Matrix(tuple(tuple(map(total, zip(*row, strict=True))) for row in rows))
    entries = tuple(map(total, zip(*aligned(values), strict=True)))
    written = (each.brackets for each in values if isinstance(each, Vector))
    return Vector(entries, min(written, key=lambda brackets: brackets == "ijk", default="⟨⟩"))


def multiply(left: Value, right: Value, operator: str = "") -> Value:
    """A multiple, or a matrix, dot or cross product, as the operands and the operator say."""
    if is_number(left) or is_number(right):
        scalar, array = (left, right) if is_number(left) else (right, left)
        if isinstance(array, Matrix):
            return Matrix(tuple(_scaled(scalar, row) for row in array.rows))
        return Vector(_scaled(scalar, components(array)), array.brackets)
    if isinstance(left, Matrix) and left.shape[1] == (factor := as_matrix(right)).shape[0]:
        columns = transpose(factor).rows
        rows = tuple(tuple(dot(row, column) for column in columns) for row in left.rows)
        return rows[0][0] if len(rows) == len(columns) == 1 < left.shape[1] else Matrix(rows)
    first, second = aligned((left, right))
    if operator == "·":
        return dot(first, second)
    if operator == "×" and len(first) == 3:
        minors = ((1, 2), (2, 0), (0, 1))
        return Vector(tuple(dot((first[i], -first[j]), (second[j], second[i])) for i, j in minors))
    raise Undecided("mixed-kinds")


def dot(left: Sequence[Number], right: Sequence[Number]) -> Number:
    return total([product(a, b) for a, b in zip(left, right, strict=True)])


def length(value: Value) -> Number:
    sizes = [abs(entry) for entry in components(value)]
    return numbers.raised(dot(sizes, sizes), mpq(1, 2))


def transpose(matrix: Matrix) -> Matrix:
    return Matrix(tuple(zip(*matrix.rows, strict=True)))


def identity(side: int) -> Matrix:
    return Matrix(tuple(tuple(mpq(i == j) for j in range(side)) for i in range(side)))


def power(matrix: Matrix, exponent: int) -> Matrix:
    if abs(exponent) > MAX_MATRIX_POWER:
        raise TooLarge
    base = inverse(matrix) if exponent < 0 else _square(matrix)
    result = identity(len(base.rows))
    for bit in f"{abs(exponent):b}":
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, base)
    return result


def inverse(matrix: Matrix) -> Matrix:
    if not determinant(matrix):
        raise Undefined
    side = len(matrix.rows)
    beside = tuple(a + b for a, b in zip(matrix.rows, identity(side).rows, strict=True))
    return Matrix(tuple(row[side:] for row in reduced(Matrix(beside)).rows))


def determinant(matrix: Matrix) -> Number:
    echelon, scale = _eliminate(_square(matrix))
    return product(scale, echelon.rows[-1][-1])


def reduced(matrix: Matrix) -> Matrix:
    """The reduced row echelon form."""
    return _eliminate(matrix)[0]


def _eliminate(matrix: Matrix) -> tuple[Matrix, Number]:
    """The reduced form, and the factor that reducing took out of the determinant."""
    rows, scale, top = list(matrix.rows), mpq(1), 0
    for column in range(matrix.shape[1]):
        found = next((i for i in range(top, len(rows)) if rows[i][column]), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        pivot = rows[top][column]
        scale = product(scale, pivot if found == top else -pivot)
        rows[top] = tuple(quotient(entry, pivot) for entry in rows[top])
        for i, row in enumerate(rows):
            if i != top and row[column]:
                rows[i] = tuple(map(difference, row, _scaled(row[column], rows[top])))
        top += 1
    return Matrix(tuple(rows)), scale


def _scaled(scalar: Number, entries: Sequence[Number]) -> tuple[Number, ...]:
    return tuple(product(scalar, entry) for entry in entries)


def _square(matrix: Matrix) -> Matrix:
    if matrix.shape[0] != matrix.shape[1]:
        raise Undecided("mixed-kinds")
    return matrix
