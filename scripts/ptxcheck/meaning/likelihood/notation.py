"""What notation means under a model: estimators, `I(θ)`, `M(t)`, marginals and conditionals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ptxcheck.meaning.likelihood.models import definitions_in, filled
from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.statistics.givens import Joint
from ptxcheck.meaning.statistics.problem import Problem
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.model.chance import expect, is_capital, observed
from ptxcheck.model.forms.likelihood import DENSITY, TOTAL, Likelihood
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import (
    CHANCE_OPS,
    EULER,
    ONE,
    TWO,
    ZERO,
    Term,
    add,
    all_of,
    div,
    fn,
    mul,
    num,
    power,
    rel,
    sym,
    unsquared,
)
from ptxcheck.model.trees import has_op, is_call_or_product, letters, map_args, substitute, subterms
from ptxcheck.prose.cue import has_cue

_SIZE = sym("n")


def is_of_a_sample(term: Term) -> bool:
    """It has `X̄`, `X_(n)` or a sum over `X_i`."""
    return any(
        undress(part.name)[0] == "bar" or (part.op == "index" and part.args[0].name.lower() in "xy")
        for part in subterms(term)
    )


def _is_a_constant(letter: Term) -> bool:
    return not (is_capital(letter) or undress(subject_of(letter).name)[0])


@dataclass(frozen=True)
class Notation:
    model: Likelihood
    problem: Problem
    # The letters that are left as they are, though the problem may give them values.
    kept: frozenset[Term]

    def meant(self, term: Term) -> Term:
        """In probabilities and moments of the model's own variables."""
        return self._read(filled(term, self._definitions))

    @cached_property
    def _definitions(self) -> dict[Term, Term]:
        """An estimator is its newest formula. A parameter has a value only if it is not kept."""
        estimators = {
            head for head, body in definitions_in(self.problem, ()) if is_of_a_sample(body)
        }
        kept = sorted({*self._random, *filter(_is_a_constant, self.kept - estimators)})
        found = {
            head: body
            for head, body in definitions_in(self.problem, kept)
            if (letters(body) or _is_a_constant(head)) and head.op != "word"
            if not (has_op(body, "call") or is_of_a_sample(head))
        }
        constants = filter(None, (each.constant for each in self.problem.all(Joint)))
        return found | dict.fromkeys(constants, div(ONE, TOTAL))

    @cached_property
    def _random(self) -> tuple[Term, ...]:
        """The variables, and the letters for their values."""
        model = self.model
        variables = model.letters if model.prior else (sym(model.columns[0].letter.name.upper()),)
        return (*variables, *map(observed, variables))

    def _read(self, term: Term) -> Term:
        if is_call_or_product(term):
            called = self._read(term.args[0])
            is_a_product = has_op(called, "call") and subject_of(term.args[0]) in self.kept
            return self._read(term.args[1]) if is_a_product else called
        term = map_args(term, self._read)
        is_posterior = self.model.prior and not self.problem.all(Joint)
        has_condition = term.op in CHANCE_OPS and term.op != "covariance"
        if (
            is_posterior
            and has_condition
            and letters(add(*term.args[1:])).isdisjoint(self.model.letters)
        ):
            # The data are in the model already.
            return term._replace(args=term.args[:1])
        if term.name == "CRLB":
            return self.bound
        return (term.op == "call" and self._applied(term)) or term

    def _applied(self, term: Term) -> Term | None:
        function, first, *rest = term.args
        function, order = function.args if function.op == "prime" else (function, ZERO)
        base, *labels = function.args if function.op == "index" else (function,)
        letter, model = undress(base.name)[1], self.model
        if model.prior:
            is_joint = self.problem.all(Joint) and order == ZERO
            return self._density(letter, labels, term) if is_joint else None
        is_generating = self.problem.says("about-mgf") or (letter == "M" and labels)
        if letter in ("M", "m") and not rest and is_generating:
            variable = self.meant(labels[0]) if labels else self._random[0]
            return expect(mul(power(variable, order), power(EULER, mul(first, variable))))
        if order != ZERO:
            return None
        is_information = letter == "I" and not rest and self.problem.says("about-information")
        if is_information and unsquared(first) in model.letters:
            return self.information(first, *labels[:1])
        has_parameters = rest and letters(add(*rest)) <= letters(model.factor)
        is_density = letter in ("f", "p") and not labels and has_parameters
        return substitute(model.factor, {model.columns[0].letter: first}) if is_density else None

    def _density(self, letter: str, labels: list[Term], term: Term) -> Term | None:
        """`f_X(x)`, `f(y | x)`, `f_{Y|X}(y | 0.5)` or `F_X(x)`, of a joint density's variables."""
        variables, places = self.model.letters, term.args[1:]
        named = [part for each in labels for part in subterms(each) if part in variables]
        by_letter = {e: variable for variable in variables for e in (variable, observed(variable))}
        owners = named or [by_letter.get(e.args[0] if e.op == "rel" else e, ZERO) for e in places]
        is_density = letter == "f" or (letter in ("g", "h") and self.problem.says("marginal"))
        is_other = (
            ZERO in owners or len(owners) != len(places) or (not named and letters(add(*labels)))
        )
        if is_other or not (is_density or (letter == "F" and not term.name)):
            return None
        values = (each.args[1] if each.op == "rel" else each for each in places)
        events = [
            rel(name, "=" if is_density else "≤", x) for name, x in zip(owners, values, strict=True)
        ]
        return Term("prob", tuple(events) if term.name else (all_of(*events),), DENSITY)

    @cached_property
    def _size(self) -> Term:
        sizes = [*self.problem.stated(Quantity.SIZE), *(num(len(e)) for e in self.problem.lists)]
        return _SIZE if _SIZE in self.kept or not sizes else sizes[-1]

    def information(self, parameter: Term, label: Term | None = None) -> Term:
        """That of one observation or of them all, unless the subscript or the words say which."""
        density = substitute(self.model.factor, {self.model.columns[0].letter: self._random[0]})
        one = expect(power(Term("diff", (fn("ln", density), parameter, ONE)), TWO))
        whole = mul(self._size, one)
        is_one = label == ONE or (label is None and self.problem.says("one-observation-alone"))
        if is_one or label == _SIZE:
            return one if is_one else whole
        return Term("choice", (one, whole), "information")

    @property
    def estimand(self) -> Term | None:
        """The one function of a lone parameter that is said to be estimated."""
        said = (e for e in self.problem.statements if has_cue("before-an-estimand", e.before))
        target, *others = {likeliest(each.last or ONE) for each in said} or [ONE]
        is_plain = target.args and not (others or has_op(target, "call", *CHANCE_OPS))
        is_its_own = [*letters(target)] == [*self.model.letters] != [sym("σ")]
        return target if is_plain and is_its_own and len(self.model.letters) == 1 else None

    @property
    def bound(self) -> Term:
        """Cramér and Rao's, for an unbiased estimator of any one parameter or of the estimand."""
        names = [power(each, TWO) if each.name == "σ" else each for each in self.model.letters]
        target = self.estimand
        top = power(Term("diff", (target, names[0], ONE)), TWO) if target else ONE
        sizes = (self._size, power(self._size, ZERO))
        bounds = (div(top, mul(n, self.information(each, ONE))) for each in names for n in sizes)
        return Term("choice", tuple(bounds) or (sym("CRLB"),), "bound")
