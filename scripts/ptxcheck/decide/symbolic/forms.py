"""The SymPy forms of arithmetic, functions, matrices and propositions."""

from __future__ import annotations

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.numeric.arithmetic import numeral
from ptxcheck.decide.numeric.evaluate import Environment, evaluate
from ptxcheck.decide.numeric.numbers import MAX_EXACT_BITS
from ptxcheck.decide.symbolic.convert import Expr, Translator, converts
from ptxcheck.decide.terms import IMAGINARY, NUMBER_SETS, OTHERWISE, is_closed, is_variable
from ptxcheck.model.term import CIRCULAR_FUNCTIONS, EULER, PI, UNIT_VECTORS, Term

# Our name and SymPy's, for functions that take the same arguments in both.
FUNCTION_NAMES = {
    **{name: name for name in (*CIRCULAR_FUNCTIONS, "exp", "floor", "factorial", "erf")},
    **{f"arc{name}": f"a{name}" for name in CIRCULAR_FUNCTIONS},
    "log": "log",
    "ln": "log",
    "ceil": "ceiling",
    "sgn": "sign",
    "abs": "Abs",
    "binom": "binomial",
    "perm": "ff",
    "Gamma": "gamma",
    "min": "Min",
    "max": "Max",
    "mod": "Mod",
    "Re": "re",
    "Im": "im",
}
CONSTANT_NAMES = {PI: "pi", EULER: "E", IMAGINARY: "I"}
RELATION_NAMES = {"=": "Eq", "≠": "Ne", "<": "Lt", "≤": "Le", ">": "Gt", "≥": "Ge"}


@converts("num")
def _numeral(term: Term, translator: Translator) -> Expr:
    return sympy.Rational(*numeral(term.name).as_integer_ratio())


@converts("sym")
@converts("word")
@converts("prob")
@converts("expect")
@converts("variance")
@converts("covariance")
def _symbol(term: Term, translator: Translator) -> Expr:
    if term in CONSTANT_NAMES:
        return getattr(sympy, CONSTANT_NAMES[term])
    if term in UNIT_VECTORS:
        return sympy.ImmutableMatrix([int(term == axis) for axis in UNIT_VECTORS])
    if term in NUMBER_SETS:
        raise Undecided("unsupported")
    return translator.symbol(term)


@converts("index")
def _member(term: Term, translator: Translator) -> Expr:
    if is_variable(term):
        return translator.symbol(term)
    family = translator.function(Term("index", term.args[:1]))
    return family(*map(translator.convert, term.args[1:]))


@converts("call")
def _application(term: Term, translator: Translator) -> Expr:
    function, *arguments = term.args
    values = [translator.convert(argument) for argument in arguments]
    if function.op != "prime" or len(values) != 1:
        return translator.function(function)(*values)
    dummy = sympy.Dummy(real=True)
    inner = translator.function(function.args[0])(dummy)
    return inner.diff((dummy, translator.convert(function.args[1]))).subs(dummy, values[0])


@converts("infinity")
def _infinity(term: Term, translator: Translator) -> Expr:
    return sympy.oo


@converts("percent")
def _percent(term: Term, translator: Translator) -> Expr:
    return translator.convert(term.args[0]) / 100


@converts("degrees")
def _degrees(term: Term, translator: Translator) -> Expr:
    return translator.convert(term.args[0]) * sympy.pi / 180


@converts("neg")
def _negative(term: Term, translator: Translator) -> Expr:
    return -translator.convert(term.args[0])


@converts("add")
def _sum(term: Term, translator: Translator) -> Expr:
    first, *rest = translator.arguments(term)
    return sum(rest, first) if first.is_Matrix else sympy.Add(first, *rest)


@converts("mul")
def _product(term: Term, translator: Translator) -> Expr:
    result, *rest = translator.arguments(term)
    for factor in rest:
        if result.is_Matrix and factor.is_Matrix and result.cols != factor.rows:
            result = result.cross(factor) if term.name == "×" else result.dot(factor)
        else:
            result = result * factor
    return result


@converts("div")
def _quotient(term: Term, translator: Translator) -> Expr:
    top, bottom = translator.arguments(term)
    return top / bottom


@converts("pow")
def _power(term: Term, translator: Translator) -> Expr:
    _check_size(term)
    base, exponent = translator.arguments(term)
    return _raised(base, exponent, translator)


@converts("fn", "sqrt", "root")
def _root(term: Term, translator: Translator) -> Expr:
    radicand, *index = translator.arguments(term)
    return _raised(radicand, 1 / index[0] if index else sympy.S.Half, translator)


def _raised(base: Expr, exponent: Expr, translator: Translator) -> Expr:
    if exponent.is_Rational and abs(exponent) > MAX_EXACT_BITS:
        raise Undecided("too-large")
    odd_root = exponent.is_Rational and exponent.q > 1 and exponent.q % 2
    if not odd_root or base.is_nonnegative or (translator.principal and not base.is_negative):
        return base**exponent
    return sympy.sign(base) ** (exponent.p % 2) * sympy.Abs(base) ** exponent


def _check_size(term: Term) -> None:
    """Raise TooLarge before SymPy starts on a number that it would never finish."""
    if is_closed(term):
        evaluate(term, Environment(allow_complex=True))


@converts("fn", *FUNCTION_NAMES, "norm")
def _function(term: Term, translator: Translator) -> Expr:
    if term.name in ("factorial", "binom", "perm", "Gamma"):
        _check_size(term)
    values = translator.arguments(term)
    if term.name in ("abs", "norm"):
        (value,) = values
        if not value.is_Matrix:
            return sympy.Abs(value)
        return sympy.sqrt(value.dot(value)) if 1 in value.shape else value.det()
    if term.name == "arccot":
        return sympy.pi / 2 - sympy.atan(*values)
    return getattr(sympy, FUNCTION_NAMES[term.name])(*values)


@converts("fn", "Phi")
def _normal_cdf(term: Term, translator: Translator) -> Expr:
    return (1 + sympy.erf(translator.convert(term.args[0]) / sympy.sqrt(2))) / 2


@converts("vector")
@converts("tuple")
def _vector(term: Term, translator: Translator) -> Expr:
    return sympy.ImmutableMatrix(translator.arguments(term))


@converts("matrix")
def _matrix(term: Term, translator: Translator) -> Expr:
    return sympy.ImmutableMatrix([translator.arguments(row) for row in term.args])


@converts("fn", "det", "trace", "transpose")
def _of_matrix(term: Term, translator: Translator) -> Expr:
    matrix = translator.convert(term.args[0])
    if not matrix.is_Matrix:
        raise Undecided("mixed-kinds")
    return getattr(matrix, term.name)()


@converts("rel", *RELATION_NAMES)
def _relation(term: Term, translator: Translator) -> Expr:
    return getattr(sympy, RELATION_NAMES[term.name])(*translator.arguments(term))


@converts("and")
@converts("or")
@converts("not")
def _connective(term: Term, translator: Translator) -> Expr:
    return getattr(sympy, term.op.capitalize())(*translator.arguments(term))


@converts("cases")
def _by_cases(term: Term, translator: Translator) -> Expr:
    parts = [True if part == OTHERWISE else translator.convert(part) for part in term.args]
    return sympy.Piecewise(*zip(parts[::2], parts[1::2], strict=True))
