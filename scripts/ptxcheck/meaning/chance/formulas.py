"""Reading `f(x) = ...` as a variable's density, mass function or cdf, with its range."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ptxcheck.meaning.chance.known import firm_law, is_about_chance, text_before
from ptxcheck.meaning.chance.ranges import (
    listed_range,
    sole_case,
    stated_range,
    variables_named,
)
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.chance import USUAL_RANDOM_VARIABLES, Kind, is_capital, word
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.term import ZERO, Term, pred, sym
from ptxcheck.model.trees import letters, rewrite, substitute
from ptxcheck.prose.cue import MATH, find_cue, has_cue

_UNNAMED = word("a variable that is named in words")
_CUES = {
    "density": Kind.DENSITY,
    "plain-density": Kind.DENSITY,
    "cumulative": Kind.CUMULATIVE,
    "mass": Kind.MASS,
}
# So many characters hold the "is a pdf" that may follow a formula.
_JUST_AFTER = 40
_USUAL_LETTERS = {"f": Kind.DENSITY, "F": Kind.CUMULATIVE}


@dataclass(frozen=True, slots=True)
class Formula:
    statement: Statement
    kind: Kind
    variable: Term
    argument: Term
    # A `pred` of its kind, unless the text gives no range.
    description: Term | None


def formulas(sentence: Sentence) -> list[Formula]:
    """A sentence that gives one function in several statements is passed over."""
    found = [each for s in sentence.statements if (each := _formula(sentence, s))]
    if not found or sentence.says("not-a-marginal"):
        return []
    in_one_display = len({each.statement.math for each in found}) == 1
    if in_one_display and not any(each.description for each in found):
        return found
    heads = Counter(each.statement.first for each in found)
    return [each for each in found if heads[each.statement.first] == 1]


def _formula(sentence: Sentence, statement: Statement) -> Formula | None:
    symbols = {relation.symbol for relation in statement.chain.relations}
    body = statement.last
    if symbols != {"="} or body is None or body == ZERO:
        return None
    match statement.first:
        case Term("prob", (Term("rel", (variable, Term("sym") as argument), "="),)):
            kind = Kind.MASS if is_capital(variable) and not is_capital(argument) else None
        case Term("call", (function, Term("sym") as argument)):
            base, *subscripts = function.args if function.op == "index" else (function,)
            subscript = next(filter(is_capital, subscripts), None)
            variable = subscript or _variable(sentence, statement, argument)
            kind = _kind(sentence, statement, base, variable) if base.op == "sym" else None
        case _:
            return None
    if kind is None:
        return None
    body = rewrite(body, as_product)
    if ends := listed_range(sentence, statement, argument):
        kind = Kind.MASS if kind is Kind.DENSITY else kind
    elif body.op == "cases":
        body, ends = sole_case(body, kind, argument)
    elif kind is not Kind.MASS:
        ends = stated_range(sentence, variable, argument)
    description = ends and pred(kind.value, substitute(body, {argument: VALUE}), *ends)
    return Formula(statement, kind, variable, argument, description)


def as_product(term: Term) -> Term:
    """The letter before a bracket, as in c(1 - x), is a constant unless it is a known function."""
    return term.args[1] if term.op == "choice" and term.name.startswith("call:") else term


def _variable(sentence: Sentence, statement: Statement, argument: Term) -> Term:
    capital, named = sym(argument.name.upper()), variables_named(sentence)
    named_after = (each.statements("name")[0].first for each in sentence.cued("formula-of"))
    owners = {each for each in named_after if each and any(map(is_capital, letters(each)))}
    if len(owners) == 1:
        (owner,) = owners
        return owner if is_letter(owner) else _UNNAMED
    if not named and has_cue("has-a-subject", statement.before):
        return _UNNAMED if firm_law(statement.scope, capital) else capital
    return named[0] if len(named) == 1 else capital


def _kind(sentence: Sentence, statement: Statement, letter: Term, variable: Term) -> Kind | None:
    usual, named = _USUAL_LETTERS.get(letter.name), variables_named(sentence)
    is_chancy = is_about_chance(statement.scope, sentence.text)
    is_chancy |= letter.name in "fFgh" and variable in USUAL_RANDOM_VARIABLES and variable in named
    # A plain "density" may be of a rod or a population.
    called = _called(statement, plain_counts=is_chancy and bool(usual or named))
    if called is not None:
        fits_letter = (called is Kind.CUMULATIVE) == letter.name.isupper()
        return called if fits_letter or usual is None else usual
    if usual is None or not is_chancy:
        return None
    if _ranged(sentence, variable) or has_cue(usual.value, statement.after[:_JUST_AFTER]):
        return usual
    is_asked = has_cue(usual.value, f"{text_before(sentence.frame)} {sentence.text}")
    return usual if is_asked and firm_law(statement.scope, variable) else None


def _called(statement: Statement, plain_counts: bool) -> Kind | None:
    """What the nearest words before the formula call it, if no other formula comes between."""
    before = statement.before
    found = [
        (each.end(), kind)
        for cue, kind in _CUES.items()
        if plain_counts or cue != "plain-density"
        for each in find_cue(cue, before)
        if MATH not in before[each.end() :].replace(f"of {MATH}", "").replace(f"for {MATH}", "")
    ]
    return max(found)[1] if found else None


def _ranged(sentence: Sentence, variable: Term) -> bool:
    return any(s.first == variable and s.term and s.term.name == "∈" for s in sentence.statements)
