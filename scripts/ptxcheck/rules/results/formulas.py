"""Formulas that are put forward as results."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from ptxcheck.meaning.known import firm_values, values_of
from ptxcheck.meaning.names import is_letter, is_name
from ptxcheck.meaning.numbers import echoes, numbers_before
from ptxcheck.meaning.passage import EQUALITIES, Frame, Sentence, Statement, links_latex
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_asserted, is_supposed
from ptxcheck.meaning.stance.shapes import is_collected
from ptxcheck.model.claim import Claim, guess
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import CHANCE_OPS, Term
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.results.claims import ANSWERS, underived
from ptxcheck.rules.routes import ladder


def in_formulas(sentence: Sentence) -> Iterator[Claim]:
    for statement in sentence.statements:
        is_new = (
            _first_with_ends(sentence.frame.setting).get(_ends(statement), statement) is statement
        )
        is_condition = has_cue("under-a-condition", statement.after)
        is_new = is_new or bool(sentence.frame.within({"answer"}))
        if is_new and not is_condition and is_asserted(sentence, statement):
            yield from _claims(sentence, statement)


def _ends(statement: Statement) -> tuple[Term | None, Term | None]:
    return statement.first, statement.last


@lru_cache(maxsize=2)
def _first_with_ends(setting: Frame) -> dict[tuple[Term | None, Term | None], Statement]:
    """A later formula with the same two ends only repeats it."""
    return {_ends(each): each for each in reversed(setting.statements) if each.roles}


def _claims(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    reply, before = sentence.frame.within(ANSWERS), statement.before
    symbols = [relation.symbol for relation in statement.chain.relations]
    is_named = bool(symbols and statement.first and _names_a_quantity(statement.first))
    is_answer = (
        reply and reply.tag == "answer" and (is_named or not sentence.text.strip(f"{MATH},. "))
    )
    is_reached = has_cue("arriving-at", before)
    is_result = is_named and is_reached and (reply or has_cue("concluding", before))
    if is_result and reply and _sets_up_with_new_numbers(sentence, statement):
        yield underived(statement.links[0].right.span, links_latex(statement.links[:1]))
    elif is_named and has_cue("inferring", before):
        yield _from_values(statement)
    elif is_reached and symbols == ["="] and _may_be_a_law(sentence, statement):
        goal = Equal(*statement.terms_at(0), Context(conventions=statement.scope.conventions))
        yield replace(
            underived(statement.span, statement.latex), obstacle="", routes=(guess(goal),)
        )
    elif is_result or is_answer or _is_a_law_of_chance(statement) or (reply and "∝" in symbols):
        yield underived(statement.span, statement.latex)


def _names_a_quantity(term: Term) -> bool:
    """A name, or the square of a subscripted one, as a variance `s_p^2` is."""
    return is_name(term) or (term.op == "pow" and term.args[0].op == "index")


def _may_be_a_law(sentence: Sentence, statement: Statement) -> bool:
    """An equation between expressions, where nothing is being solved."""
    left, right = statement.terms_at(0)
    is_plain = is_name(left) or (is_collected(left) and (is_collected(right) or is_name(right)))
    is_done_to_both = left.op == right.op == "diff"
    if statement.term is None or is_plain or is_done_to_both or not letters(left):
        return False
    return not is_supposed(sentence, statement) and not sentence.frame.setting.says("about-solving")


def _is_a_law_of_chance(statement: Statement) -> bool:
    """`P(A ∪ B) = P(A) + P(B)` after "for any events" is no datum."""
    sides = statement.terms_at(0) if statement.roles else ()
    cues = ("for-all", "recalling", "following")
    is_put_forward = sides and any(has_cue(cue, statement.before) for cue in cues)
    return bool(is_put_forward) and all(has_op(side, *CHANCE_OPS) for side in sides)


def _sets_up_with_new_numbers(sentence: Sentence, statement: Statement) -> bool:
    """`t = (78 - 72)/2.3 = 2.6` is good arithmetic, but its problem has had no 78."""
    side = statement.chain.sides[1]
    if len(statement.links) < 2 or side.term is None or letters(side.term):
        return False
    earlier = numbers_before(sentence.frame.setting, side.span)
    numerals = (part for part in subterms(side.term) if part.op == "num")
    return any(len(each.name) > 1 and not echoes(each, earlier) for each in numerals)


def _from_values(statement: Statement) -> Claim:
    """`so c = 7`, where c has one formula, and each letter of that formula one value."""
    claim, scope = underived(statement.span, statement.latex), statement.scope
    (name, value), (_, relation, said) = statement.terms_at(0), statement.links[0]
    if len(statement.links) > 1 or relation.symbol not in EQUALITIES or said.term is None:
        return claim
    formula = _only_value(name, scope) if is_letter(name) and not letters(value) else None
    given = [_only_value(letter, scope) for letter in letters(formula)] if formula else []
    if not given or any(each is None or letters(each) for each in given):
        return claim
    goal = partial(Equal, name, value, approximate=relation.symbol == "≈")
    routes, premises = ladder(scope, (name, value), goal, values_convict=True)
    return replace(
        claim,
        span=said.span,
        message="this does not follow from the values given",
        obstacle="",
        routes=routes,
        premises=premises,
        parts=((value, said.span),),
    )


def _only_value(letter: Term, scope: Scope) -> Term | None:
    had = values_of(scope, letter)
    return min(had) if len(had) == 1 and firm_values(letter, scope) else None
