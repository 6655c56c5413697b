"""Reading `f(x) = ...` as a variable's density, mass function or cdf, with its range."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.meaning.chance.known import ABOUT_CHANCE, firm_law, text_before
from ptxcheck.meaning.chance.ranges import listed_range, pieces_in, variables_named
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.chance import Kind, Piece, is_capital, word
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.term import ZERO, Term, sym
from ptxcheck.model.trees import letters, rewrite, substitute
from ptxcheck.prose.cue import find_cue, has_cue

_UNNAMED = word("a variable that is named in words")
_CUES = {
    "density": Kind.DENSITY,
    "plain-density": Kind.DENSITY,
    "cumulative": Kind.CUMULATIVE,
    "mass": Kind.MASS,
}
_USUAL_LETTERS = {"f": Kind.DENSITY, "F": Kind.CUMULATIVE}


@dataclass(frozen=True, slots=True)
class Formula:
    statement: Statement
    kind: Kind
    variable: Term
    argument: Term
    # Empty where the text gives no range.
    pieces: tuple[Piece, ...]


def formulas(sentence: Sentence) -> list[Formula]:
    """A sentence that gives one function in several statements is passed over."""
    if not sentence.statements or sentence.says("not-a-marginal"):
        return []
    found = [each for s in sentence.statements if (each := _formula(sentence, s))]
    heads = [each.statement.first for each in found]
    is_working = len({each.statement.math for each in found}) == 1 and not any(
        e.pieces for e in found
    )
    return [each for each in found if is_working or heads.count(each.statement.first) == 1]


def _formula(sentence: Sentence, statement: Statement) -> Formula | None:
    symbols = {relation.symbol for relation in statement.chain.relations}
    body = statement.last
    if symbols != {"="} or body is None or body == ZERO:
        return None
    match statement.first:
        case Term("prob", (Term("rel", (variable, Term("sym") as argument), "="),)):
            kind: Kind | None = (
                Kind.MASS if is_capital(variable) and not is_capital(argument) else None
            )
        case Term("call", (function, Term("sym") as argument)):
            base, *subscripts = function.args if function.op == "index" else (function,)
            variable = next(filter(is_capital, subscripts), None) or _variable(
                sentence, statement, argument
            )
            kind = _kind(sentence, statement, base, variable) if base.op == "sym" else None
        case _:
            return None
    if kind is None:
        return None
    if kind is Kind.DENSITY and listed_range(sentence, statement, argument):
        kind = Kind.MASS
    pieces = pieces_in(sentence, statement, kind, variable, argument, rewrite(body, _as_product))
    filled = (each._replace(formula=substitute(each.formula, {argument: VALUE})) for each in pieces)
    return Formula(statement, kind, variable, argument, tuple(filled))


def _as_product(term: Term) -> Term:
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
    usual = _USUAL_LETTERS.get(letter.name)
    is_about_chance = bool(statement.scope.facts(ABOUT_CHANCE)) or sentence.says("about-chance")
    is_about_chance |= (
        usual is not None and variable.name in "XYZ" and variable in variables_named(sentence)
    )
    named = [
        (found.end(), kind)
        for cue, kind in _CUES.items()
        for found in find_cue(cue, statement.before)
        if (cue != "plain-density" or (is_about_chance and (usual or variables_named(sentence))))
        and "¤" not in statement.before[found.end() :].replace("of ¤", "").replace("for ¤", "")
    ]
    if named:
        kind = max(named)[1]
        return kind if (kind is Kind.CUMULATIVE) == letter.name.isupper() or not usual else usual
    if usual is None or not is_about_chance:
        return None
    if _ranged(sentence, variable) or any(
        has_cue(cue, statement.after[:40])
        for cue, kind in _CUES.items()
        if kind is usual and cue != "plain-density"
    ):
        return usual
    around = f"{text_before(sentence.frame)} {sentence.text}"
    is_asked = any(has_cue(cue, around) for cue, kind in _CUES.items() if kind is usual)
    return usual if is_asked and firm_law(statement.scope, variable) else None


def _ranged(sentence: Sentence, variable: Term) -> bool:
    return any(s.first == variable and s.term and s.term.name == "∈" for s in sentence.statements)
