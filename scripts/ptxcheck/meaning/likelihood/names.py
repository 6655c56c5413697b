"""How likelihoods and estimates are named: `L(θ)`, `ℓ(θ)`, `ln L(θ; x)`, `θ̂`, `θ_MLE`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from ptxcheck.meaning.passage import Statement
from ptxcheck.meaning.statistics.problem import belief_in
from ptxcheck.meaning.statistics.quantities import Whose, spelling
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import PI, TWO, Term, call, sym, unsquared
from ptxcheck.model.trees import letters, rewrite, whole_number
from ptxcheck.prose.cue import has_cue

_PLAIN = frozenset(["cal(L)", "scr(L)", "L", "lik", "Lik"])
_LOGARITHMIC = frozenset(["ℓ", "l", "LL", "loglik", "logLik"])
# A π that is a parameter, and no constant.
PROPORTION = sym("𝜋")
CHANCES = frozenset([*map(sym, "pqθπ"), PROPORTION])
PARAMETERS = frozenset([*map(sym, "pθλμΘ"), PROPORTION])
# The parameter of a family that words name alone: "the counts are Poisson".
UNNAMED = sym("parameter")
_USUAL_PARAMETERS = frozenset(map(sym, "pθλμ"))
# It stands for the n of an nth derivative, which is higher than any that is checked.
_GENERAL_ORDER = 99
MOMENT_LABELS = frozenset(["mm", "mom", "mme"])
_LABELS = frozenset(["mle", "ml", *MOMENT_LABELS])
# What may stand beside the parameters, as in L(θ; x).
_DATA = frozenset([*"xytXYTD", "data"])


class Head(NamedTuple):
    """What stands before the `=`: the likelihood, or its logarithm or a derivative."""

    arguments: tuple[Term, ...]
    logarithmic: bool
    # How often it is differentiated, and by which parameter if that is said.
    order: int = 0
    along: Term | None = None

    @property
    def parameters(self) -> tuple[Term, ...]:
        """Empty unless each argument is a letter, or its square."""
        bases = tuple(map(unsquared, self.arguments))
        are_free = all(each.op in ("sym", "index") and not estimated_by(each) for each in bases)
        return bases if are_free else ()


def head_of(statement: Statement) -> Head | None:
    """A bare `L` or `ln L` is a function of the one usual parameter on its other side."""
    head = statement.first and head_named(statement.first)
    if head is None or head.arguments:
        return head
    if head.along:
        return head._replace(arguments=(head.along,))
    others = (letters(side.term) for side in statement.chain.sides[1:] if side.term)
    found = _USUAL_PARAMETERS.intersection(chain(*others))
    return head._replace(arguments=tuple(found)) if len(found) == 1 else None


def head_named(term: Term) -> Head | None:
    match likeliest(term):
        case Term("sym" | "word", _, name) if name in _PLAIN | _LOGARITHMIC:
            return Head((), name not in _PLAIN)
        case Term("index", (function, size)) if size == sym("n"):
            return head_named(function)
        case Term("fn", (inner,), "ln" | "log") if head := head_named(inner):
            return None if head.logarithmic or head.order else head._replace(logarithmic=True)
        case Term("prime", (inner, order)) if head := head_named(inner):
            return head._replace(order=whole_number(order) or _GENERAL_ORDER)
        case Term("diff", (inner, along, order)) if (head := head_named(inner)) and not head.order:
            return head._replace(order=whole_number(order) or _GENERAL_ORDER, along=along)
        case Term("call", (function, *arguments), separator) if head := head_named(function):
            kept = (each for each in arguments if not (separator == ";" and _is_data(each)))
            return head._replace(arguments=tuple(kept))
        case Term("mul", (function, argument)) if argument in _USUAL_PARAMETERS:
            return head_named(call(function, argument))
    return None


def _is_data(term: Term) -> bool:
    letter = term.args[0] if term.op == "index" else term
    return term.op in ("dots", "num", "rel") or undress(letter.name)[1] in _DATA


def _parameter_under(term: Term) -> Term | None:
    accent, letter = undress(term.name)
    if term.op == "sym" and accent in ("hat", "tilde"):
        return sym(letter) if len(letter) == 1 and letter not in "xyXY" else None
    if term.op != "index":
        return None
    base, *subscripts = term.args
    if len(subscripts) == 1 and spelling(subscripts[0]).lower() in _LABELS:
        return _parameter_under(base) or (base if base.op == "sym" else None)
    inner = _parameter_under(base)
    if inner and subscripts == [sym("n")]:
        return inner
    return (
        Term("index", (inner, *subscripts)) if inner and not any(map(letters, subscripts)) else None
    )


def estimated_by(term: Term | None) -> Term | None:
    """The θ of `θ̂`, or the σ² of `σ̂²`."""
    if term is not None and term.op == "pow" and term.args[1] == TWO:
        base = _parameter_under(term.args[0])
        return base and term._replace(args=(base, TWO))
    return term and _parameter_under(term)


def without_hats(term: Term) -> Term:
    return rewrite(term, lambda part: _parameter_under(part) or _unlabelled(part))


def _unlabelled(term: Term) -> Term:
    return term.args[0] if term.op == "index" and term.args[1] == sym("n") else term


def unknowns_in(statements: Iterable[Statement]) -> list[Term]:
    """The letters that are estimated, or that a likelihood is written of."""
    found: list[Term] = []
    for statement in statements:
        if head := head_of(statement):
            found += head.parameters
        for term in filter(None, (side.term for side in statement.chain.sides)):
            found += filter(None, map(_parameter_under, sorted(letters(term))))
    return list(dict.fromkeys(found))


def believed_of(statement: Statement) -> tuple[Term, Whose] | None:
    """The θ whose prior or posterior a formula is, after `π(θ) ∝`, `π(θ | x) =` or such words."""
    symbols = {each.symbol for each in statement.chain.relations}
    if has_cue("before-a-kernel", statement.before) and has_cue("after-a-whole", statement.after):
        found = PARAMETERS & letters(statement.last or TWO)
        return (min(found), belief_in(statement.before) or Whose.PRIOR) if len(found) == 1 else None
    match statement.first and likeliest(statement.first):
        case Term("call", (function, letter, *_), ";") if not head_named(function):
            whose = Whose.POSTERIOR
        case Term("prob", (letter, _)):
            whose = Whose.POSTERIOR
        case Term("call" | "mul", (function, letter)) if function == PI and "∝" in symbols:
            whose = Whose.PRIOR
        case _:
            return None
    return (letter, whose) if letter in PARAMETERS and set() < symbols <= {*"=∝"} else None
