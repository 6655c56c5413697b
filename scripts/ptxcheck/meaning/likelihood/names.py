"""How likelihoods and estimates are named: `L(θ)`, `ℓ(θ)`, `ln L(θ; x)`, `θ̂`, `θ_MLE`."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import TWO, Term, sym
from ptxcheck.model.trees import letters, rewrite

_PLAIN = frozenset(["cal(L)", "scr(L)", "L", "lik", "Lik"])
_LOGARITHMIC = frozenset(["ℓ", "l", "LL", "loglik", "logLik"])
_LABELS = frozenset(["mle", "ml"])
# What may stand beside the parameters, as in L(θ; x).
_DATA = frozenset([*"xytXYTD", "data"])


class Head(NamedTuple):
    arguments: tuple[Term, ...]
    logarithmic: bool
    # How often it is differentiated.
    primes: Term | None = None

    @property
    def parameters(self) -> tuple[Term, ...]:
        """Empty unless each argument is a letter, or its square."""
        bases = [
            each.args[0] if each.args[1:] == (TWO,) and each.op == "pow" else each
            for each in self.arguments
        ]
        are_free = all(each.op in ("sym", "index") and not estimated_by(each) for each in bases)
        return tuple(bases) if are_free else ()


def head_of(term: Term | None) -> Head | None:
    match term and likeliest(term):
        case Term("fn", (inner,), "ln" | "log") if head := head_of(inner):
            return None if head.logarithmic or head.primes else head._replace(logarithmic=True)
        case Term("call", (function, *arguments), separator):
            name, primes = function.args if function.op == "prime" else (function, None)
            if name.op in ("sym", "word") and name.name in _PLAIN | _LOGARITHMIC:
                kept = (each for each in arguments if not (separator == ";" and _is_data(each)))
                return Head(tuple(kept), name.name in _LOGARITHMIC, primes)
    return None


def may_be_a_likelihood(sentence: Sentence, statement: Statement) -> bool:
    """A plain L is more often a length or a linearization."""
    head = head_of(statement.first)
    if head is None or statement.first is None:
        return False
    is_script = not letters(statement.first).isdisjoint([sym("cal(L)"), sym("ℓ")])
    return is_script or is_about(sentence.frame, "about-likelihood")


def _is_data(term: Term) -> bool:
    letter = term.args[0] if term.op == "index" else term
    return term.op in ("dots", "num") or undress(letter.name)[1] in _DATA


def _parameter_under(term: Term) -> Term | None:
    accent, letter = undress(term.name)
    if term.op == "sym" and accent == "hat":
        return sym(letter) if len(letter) == 1 and letter not in "xyXY" else None
    if term.op != "index":
        return None
    base, *subscripts = term.args
    if len(subscripts) == 1 and subscripts[0].name.lower() in _LABELS:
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


def unknowns_in(story: Story) -> list[Term]:
    """The letters that the story estimates, or writes a likelihood of."""
    found: list[Term] = []
    for statement in story.statements:
        head = head_of(statement.first)
        found.extend(head.parameters if head else ())
        for side in statement.chain.sides:
            found.extend(
                filter(None, map(_parameter_under, sorted(letters(side.term)))) if side.term else ()
            )
    return list(dict.fromkeys(found))
