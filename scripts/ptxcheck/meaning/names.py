"""Which terms name something, and what they are names of."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ptxcheck.model.goal import Definition
from ptxcheck.model.term import ARRAY_OPS, CHANCE_OPS, EULER, PI, ZERO, Term
from ptxcheck.model.trees import has_op, letters, subterms

# The subject that all probabilities and moments share, since any of them may bear on another.
CHANCE = Term("prob")
# The subject of an operation that the author defines, as in `a * b = a + b + ab`.
STAR = Term("mul", (), "*")
# These make a new name from the one that is their first argument.
DERIVING = ("call", "prime", "inverse", "diff", "lim", "int", "differential")
# Subscripts that count. Others are labels, as in `f_x`.
_COUNTERS = frozenset("ijkmn")


def is_letter(term: Term) -> bool:
    """A symbol, a word or a subscripted symbol, other than π."""
    if term.op == "index":
        return term.args[0].op in ("sym", "word")
    return term.op in ("sym", "word") and term != PI


def is_function_name(term: Term) -> bool:
    if term.op in ("prime", "inverse"):
        return is_function_name(term.args[0])
    return is_letter(term)


def is_application(term: Term) -> bool:
    return term.op == "call" and is_function_name(term.args[0])


def is_derived_name(term: Term) -> bool:
    """The derivative or inverse of something named: `f'(x)`, `y'`, `dy/dx`, `f^{-1}(x)`."""
    if term.op == "call":
        return term.args[0].op in ("prime", "inverse") and is_application(term)
    if term.op in ("diff", "prime"):
        return is_name(term.args[0])
    return False


def is_name(term: Term) -> bool:
    """Something that an `=` could give a value to, as opposed to an expression to work out."""
    if term.op == "lim" or (term.op == "int" and len(term.args) == 4):
        return is_application(term.args[0])
    if term.op == "differential" or term.op in CHANCE_OPS:
        return True
    return is_letter(term) or is_application(term) or is_derived_name(term)


def is_statistic(term: Term) -> bool:
    """A standard deviation or correlation, which is read as a formula in moments alone."""
    return has_op(term, *CHANCE_OPS) and not has_op(term, "num", "add")


def subject_of(name: Term) -> Term:
    """The letter that a name is about: the `f` of `f'(2)`, the `a` of `a_n`."""
    if name.op in CHANCE_OPS:
        return CHANCE
    if name.op == "mul":
        return STAR
    if name.op in (*DERIVING, "index", "at"):
        return subject_of(name.args[0])
    return name


@lru_cache(maxsize=1 << 13)
def subjects_in(term: Term) -> tuple[Term, ...]:
    """Each subject that the term mentions, once, in reading order."""
    found: dict[Term, None] = {}
    for part in subterms(term):
        if part.op in ("sym", "word"):
            found[part] = None
        elif part.op in CHANCE_OPS:
            found[CHANCE] = None
        elif part.op == "mul" and part.name == "*":
            found[STAR] = None
    return tuple(found)


def _entries(term: Term) -> Iterator[Term]:
    if term.op in ARRAY_OPS:
        for part in term.args:
            yield from _entries(part)
    else:
        yield term


def parameters_of(head: Term, body: Term) -> tuple[Term, ...]:
    """The letters of a head that stand for anything: the `x` of `f(x)`, the `n` of `a_n = 2n`."""
    if head.op == "call":
        arguments = head.args[1:]
        if len(arguments) == 1 and arguments[0].op in ARRAY_OPS:
            arguments = tuple(_entries(arguments[0]))
        # `f(x_0)` is the value at one point, but `f(x_1, x_2)` is a formula.
        kinds = ("sym", "index") if len(arguments) > 1 else ("sym",)
        plain = all(part.op in kinds and part not in (PI, EULER) for part in arguments)
        plain = plain and not any(ZERO in part.args for part in arguments)
        # `f(c) = 0` gives one value, and is no formula.
        general = plain and any(part in arguments for part in subterms(body))
        return arguments if general and len(set(arguments)) == len(arguments) else ()
    if head.op == "index":
        used = {part for part in subterms(body) if part.op == "sym"}
        subscripts = frozenset[Term]().union(*map(letters, head.args[1:]))
        return tuple(sorted(part for part in subscripts & used if part.name in _COUNTERS))
    return head.args if head.op == "mul" else ()


def is_value(definition: Definition) -> bool:
    """It gives a bare letter a value, which in most texts lasts only a moment."""
    return is_letter(definition.head) and not definition.parameters
