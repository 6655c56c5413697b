"""Slips of the pen that change which quantity a formula is about."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.chance.known import ABOUT_CHANCE, firm_law
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.chance import USUAL_RANDOM_VARIABLES, family_of, is_capital
from ptxcheck.model.claim import Claim
from ptxcheck.model.formula import Side
from ptxcheck.model.term import DOTS, ZERO, Op, Term, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, rewrite, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule

_MOMENTS: tuple[Op, ...] = ("expect", "variance", "covariance")
# A formula with none of these has none of the slips.
_WATCHED: tuple[Op, ...] = (*_MOMENTS, "dots", "sum", "bar")

Slip = tuple[Side, str]


@sentence_rule("wrong-symbol")
def wrong_symbol(sentence: Sentence) -> Iterator[Claim]:
    r"""A formula about random variables uses the letter or sign that it means.

    It finds a small letter for the capital, as in Var(x); a variable left where its expectation
    belongs; an average defined from itself; a stray minus among dots; and an evaluation bar that
    runs to the variable of integration.

    Wrong:
        <p><m>\operatorname{E}(X + Y) = \operatorname{E}(X) + Y</m></p>

    Right:
        <p><m>\operatorname{E}(X + Y) = \operatorname{E}(X) + \operatorname{E}(Y)</m></p>
    """
    for statement in sentence.statements:
        if not any(side.term and has_op(side.term, *_WATCHED) for side in statement.chain.sides):
            continue
        slips = [*_own_average(statement), *_small_letter(statement), *_stray_minus(statement)]
        for link in statement.links:
            if link.relation.symbol == "=" and link.left.term and link.right.term:
                slips += [
                    (link.right, message)
                    for message in _link_slips(link.left.term, link.right.term)
                ]
        for side, message in slips[:1]:
            yield Claim(
                "wrong-symbol", side.span, message, latex=statement.latex, slip=f"{statement.span}"
            )


def _own_average(statement: Statement) -> Iterator[Slip]:
    name = statement.first
    if name is None or family_of(name) is None or not is_capital(name):
        return
    is_an_average = statement.scope.facts(ABOUT_CHANCE) or has_cue("aggregate", statement.before)
    for link in statement.links if is_an_average else ():
        sums = subterms(link.right.term) if link.right.term and link.relation.symbol == "=" else ()
        if any(_runs_up_to(part, name) for part in sums):
            yield link.right, f"{show(name)} is defined from a sum that ends in {show(name)} itself"


def _runs_up_to(total: Term, member: Term) -> bool:
    is_dotted = total.op == "add" and DOTS in total.args
    return is_dotted and total.args[-1] == member and family_of(total.args[0]) == family_of(member)


def _in_moments(term: Term) -> frozenset[Term]:
    moments = (part for part in subterms(term) if part.op in _MOMENTS)
    return frozenset[Term]().union(*map(letters, moments))


def _small_letter(statement: Statement) -> Iterator[Slip]:
    sides = [side for side in statement.chain.sides if side.term]
    for side in sides if {each.symbol for each in statement.chain.relations} == {"="} else ():
        term = side.term or ZERO
        rest = Term("tuple", tuple(other.term or ZERO for other in sides if other is not side))
        # The x of E((X - x)^2) is a constant.
        moments = (letters(part) for part in subterms(term) if part.op in _MOMENTS)
        alone = (min(found) for found in moments if len(found) == 1)
        for letter in (each for each in alone if each.op == "sym" and each.name in "xyz"):
            capital = sym(letter.name.upper())
            is_own = firm_law(statement.scope, letter) or statement.scope.firm_definitions(letter)
            if capital in _in_moments(rest) and letter not in letters(rest) and not is_own:
                yield side, f"this has {letter.name} where the other side has {capital.name}"


def _stray_minus(statement: Statement) -> Iterator[Slip]:
    """A sum that adds two members and the dots adds the last. So do the moments of a total."""
    is_total = False
    is_a_moment = statement.first is not None and has_op(statement.first, *_MOMENTS)
    for side in statement.chain.sides:
        if side.term is None or not has_op(side.term, "dots"):
            continue
        runs = [_signs(part) for part in subterms(side.term) if part.op == "add"]
        if "+++-" in runs or (is_total and any(set(run) == {"+", "-"} for run in runs)):
            yield side, "the terms of this sum do not all have the same sign"
        is_total = is_total or (is_a_moment and any(set(run) == {"+"} for run in runs))


def _signs(total: Term) -> str:
    """The sign of each term, if the terms are dots and members of one pattern."""
    terms = [term.args[0] if term.op == "neg" else term for term in total.args]
    patterns = {rewrite(term, lambda part: family_of(part) or part) for term in terms}
    is_run = DOTS in patterns and len(patterns) == 2 and terms[-1] != DOTS
    return "".join("-" if term.op == "neg" else "+" for term in total.args) if is_run else ""


def _link_slips(left: Term, right: Term) -> Iterator[str]:
    if variable := _left_bare(left, right):
        yield f"{show(variable)} is a random variable, and stands where its moment belongs"
    integrals = [part for part in subterms(left) if part.op == "int" and len(part.args) == 4]
    bars = [part for part in subterms(right) if part.op == "bar"]
    if len(integrals) == len(bars) == 1:
        _, dummy, *limits = integrals[0].args
        for limit, written in zip(limits, bars[0].args[-2:], strict=True):
            if (
                written == dummy
                and dummy not in letters(limit)
                and dummy in letters(bars[0].args[0])
            ):
                yield f"the integral runs to {show(limit)}, but the bar to {show(dummy)}"


def _left_bare(left: Term, right: Term) -> Term | None:
    """A term of a sum of moments that is itself a variable, from inside the moment before it."""
    moment = left.args[-1] if left.op == "mul" else left
    if moment.op not in _MOMENTS or any(p.op == "expect" and p.args[1:] for p in subterms(left)):
        return None
    for total in _outside_moments(right):
        families = {family_of(each) for each in _in_moments(total)} - {None}
        for term in total.args if total.op == "add" and has_op(total, *_MOMENTS) else ():
            bare = term.args[0] if term.op == "neg" else term
            is_variable = bare in USUAL_RANDOM_VARIABLES or family_of(bare) in families
            if is_variable and is_capital(bare) and bare in _in_moments(left):
                return bare
    return None


def _outside_moments(term: Term) -> Iterator[Term]:
    if term.op not in _MOMENTS:
        yield term
        for part in term.args:
            yield from _outside_moments(part)
