"""Reading `f(x) = ...` as a variable's density, mass function or cdf, with its range."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ptxcheck.meaning.chance.known import ABOUT_CHANCE, firm_law, text_before, word
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.chance import Kind, Piece, is_capital, spelt_out
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.term import DOTS, INFINITY, ONE, ZERO, Term, neg, num, sym
from ptxcheck.model.trees import exact_value, letters, rewrite, substitute
from ptxcheck.prose.cue import find_cue, has_cue

Ends = tuple[Term, Term]

_UNNAMED = word("a variable that is named in words")
_WHOLE_LINE = (neg(INFINITY), INFINITY)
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
    if kind is Kind.DENSITY and _listed_range(sentence, statement, argument):
        kind = Kind.MASS
    pieces = _pieces(sentence, statement, kind, variable, argument, rewrite(body, _as_product))
    filled = (each._replace(formula=substitute(each.formula, {argument: VALUE})) for each in pieces)
    return Formula(statement, kind, variable, argument, tuple(filled))


def _as_product(term: Term) -> Term:
    """The letter before a bracket, as in c(1 - x), is a constant unless it is a known function."""
    return term.args[1] if term.op == "choice" and term.name.startswith("call:") else term


def _subjects(sentence: Sentence) -> list[Term]:
    """The variables that the sentence names, or gives a range or a law."""
    firsts = (
        statement.first
        for statement in sentence.statements
        if all(relation.symbol in "∈~" for relation in statement.chain.relations)
    )
    return list(dict.fromkeys(term for term in firsts if term and is_capital(term)))


def _variable(sentence: Sentence, statement: Statement, argument: Term) -> Term:
    capital, named = sym(argument.name.upper()), _subjects(sentence)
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
        usual is not None and variable.name in "XYZ" and variable in _subjects(sentence)
    )
    named = [
        (found.end(), kind)
        for cue, kind in _CUES.items()
        for found in find_cue(cue, statement.before)
        if (cue != "plain-density" or (is_about_chance and (usual or _subjects(sentence))))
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


def _pieces(
    sentence: Sentence, statement: Statement, kind: Kind, variable: Term, argument: Term, body: Term
) -> list[Piece]:
    if body.op == "cases":
        return _by_cases(body, kind, argument)
    if kind is Kind.MASS:
        ends = _listed_range(sentence, statement, argument)
    else:
        ends = _range(sentence, variable, argument) or _earlier_range(sentence, variable, argument)
    return [Piece(body, *ends)] if ends else []


def _earlier_range(sentence: Sentence, variable: Term, argument: Term) -> Ends | None:
    """As in "X takes values in [0, 1]. Its pdf is ...", where the formula stands alone."""
    start = sentence.span
    before = [e for e in sentence.frame.items if isinstance(e, Sentence) and e.span < start][-1:]
    for earlier in before if len(sentence.statements) == 1 else ():
        if _subjects(earlier) == [variable] and len(earlier.statements) <= 2:
            return _range(earlier, variable, argument)
    return None


def _range(sentence: Sentence, variable: Term, argument: Term) -> Ends | None:
    """The sentence's one range. Where it has several, it is not clear which is meant."""
    found = [
        ends
        for statement in sentence.statements
        for letter in (argument, variable)
        if statement.term and (ends := ends_of(statement.term, letter))
    ]
    for phrase in sentence.cued("values-in"):
        if (
            (interval := phrase.term("interval"))
            and interval.op == "tuple"
            and len(interval.args) == 2
        ):
            found.append((interval.args[0], interval.args[1]))
    for phrase in sentence.cued("values-between"):
        if len(terms := phrase.terms("ends")) == 2:
            found.append((terms[0], terms[1]))
    zero_on = _where_zero(sentence, argument)
    distinct = [ends for ends in dict.fromkeys(found) if ends not in zero_on]
    return distinct[0] if len(distinct) == 1 else None


def _where_zero(sentence: Sentence, argument: Term) -> list[Ends | None]:
    pairs = zip(sentence.statements, sentence.statements[1:], strict=False)
    return [
        ends_of(then.term, argument)
        for first, then in pairs
        if first.last == ZERO and then.term and first.first and first.first.op == "call"
    ]


def ends_of(condition: Term, letter: Term) -> Ends | None:
    """The interval that `0 < x ≤ 1`, `x ≥ 0` or `x ∈ [0, 1]` confines the letter to."""
    low, high = _WHOLE_LINE
    for part in condition.args if condition.op == "and" else (condition,):
        if part.op != "rel" or letter not in part.args:
            return None
        left, right = part.args
        if part.name == "∈" and right.op == "tuple" and len(right.args) == 2:
            low, high = right.args
        elif part.name == "∈" and right == sym("bb(R)"):
            continue
        elif part.name not in ("<", "≤", ">", "≥"):
            return None
        elif (left == letter) == (part.name in "<≤"):
            high = right if left == letter else left
        else:
            low = right if left == letter else left
    return None if letter in letters(low) | letters(high) else (low, high)


def _by_cases(body: Term, kind: Kind, argument: Term) -> list[Piece]:
    """The pieces on which there is probability. A cdf that is flat between jumps gives none."""
    pieces = []
    for formula, condition in zip(body.args[::2], body.args[1::2], strict=False):
        if formula == ZERO or (kind is Kind.CUMULATIVE and formula == ONE):
            continue
        ends = ends_of(condition, argument)
        is_step = kind is Kind.CUMULATIVE and argument not in letters(formula)
        if ends is None or is_step or kind is Kind.MASS:
            return []
        pieces.append(Piece(formula, *ends))
    return pieces


def _listed_range(sentence: Sentence, statement: Statement, argument: Term) -> Ends | None:
    """The ends of `k = 1, 2, ..., 6` or `k ∈ {0, 1, 2}`, where they count by ones."""
    later = (
        sentence.statements[sentence.statements.index(statement) + 1 :]
        if statement in sentence.statements
        else ()
    )
    for place, each in enumerate(later):
        if each.first == argument and each.last is not None and len(each.chain.relations) == 1:
            rest = [s.term for s in later[place + 1 :] if s.math is each.math and s.term]
            return _counting(each.last.args if each.last.op == "set" else [each.last, *rest])
    return None


def _counting(listed: Sequence[Term]) -> Ends | None:
    if len(listed) < 3:
        return None
    is_open = listed[-1] == DOTS or (listed[-2] == DOTS and bool(letters(listed[-1])))
    shown = listed[: listed.index(DOTS)] if is_open else spelt_out(listed)
    start = exact_value(listed[0])
    if not shown or start is None or start.denominator != 1:
        return None
    if [exact_value(each) for each in shown] != [start + place for place in range(len(shown))]:
        return None
    return num(start), INFINITY if listed[-1] == DOTS else listed[-1]
