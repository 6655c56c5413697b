"""Formulas that are put forward as results."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from ptxcheck.meaning.known import firm_values, values_of
from ptxcheck.meaning.names import is_derived_name, is_letter, is_name
from ptxcheck.meaning.numbers import echoes, numbers_before
from ptxcheck.meaning.passage import EQUALITIES, Frame, Sentence, Statement, links_latex
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_asserted, is_supposed
from ptxcheck.meaning.stance.laws import stated_ranges
from ptxcheck.meaning.stance.shapes import is_collected
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.forms.solving import Corroborated, Follows, Strictness
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import CHANCE_OPS, TRIGONOMETRIC, ZERO, Term, mul, rel
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.results.claims import ANSWERS, closes_a_lesson, underived
from ptxcheck.rules.routes import ladder


def in_formulas(sentence: Sentence) -> Iterator[Claim]:
    for statement in sentence.statements:
        yield from _sign_of_a_ratio(sentence, statement)
        is_new = (
            _first_with_ends(sentence.frame.setting).get(_ends(statement), statement) is statement
        )
        is_condition = has_cue("under-a-condition", statement.after)
        is_new = is_new or bool(sentence.frame.within({"answer"}))
        if is_new and not is_condition and is_asserted(sentence, statement):
            yield from _claims(sentence, statement)


def _sign_of_a_ratio(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """`cos(t/2) = 3/5` is wrong if the other sign holds all over the stated range of t."""
    ratio, value = statement.first or ZERO, statement.last or ZERO
    is_reached = sentence.frame.within(ANSWERS) or has_cue("arriving-at", statement.before)
    if ratio.name not in TRIGONOMETRIC or letters(value) or len(letters(ratio)) != 1:
        return
    ranges = [each for each in stated_ranges(sentence) if letters(each.term) == letters(ratio)]
    is_equal = {relation.symbol for relation in statement.chain.relations} <= {*EQUALITIES}
    is_a_case = " or " in sentence.text or sentence.frame.setting.says("solve-this")
    if ranges and is_reached and is_equal and not (is_a_case or is_supposed(sentence, statement)):
        signs = (rel(mul(value, ratio), sign, ZERO) for sign in "≥≤")
        same, other = (Follows(ranges[0].term, each, Strictness.ALL) for each in signs)
        route = Route(Corroborated(same, (other,))).in_part()
        span, message = statement.chain.sides[-1].span, "the sign does not fit the angle's range"
        yield Claim("result", span, message, (route,), latex=statement.latex, may_be_given=True)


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
    is_final = reply and sentence is reply.sentences[-1] and statement is sentence.statements[-1]
    is_quantity = statement is sentence.statements[-1] and has_cue("naming-a-value", before)
    is_closing = is_final or (is_quantity and closes_a_lesson(sentence, statement.span))
    is_shown = bool(is_final and is_named and statement.math.display)
    is_reached = is_shown or has_cue("arriving-at", before)
    is_law = symbols == ["="] and _may_be_a_law(sentence, statement, is_reached=is_reached)
    is_obtained = "~" not in symbols and has_cue("obtaining", before)
    is_integral = statement.first and statement.first.op == "int"
    is_result = is_named and is_reached and (reply or is_obtained or has_cue("concluding", before))
    if is_result and reply and _sets_up_with_new_numbers(sentence, statement):
        yield _first_link(statement)
    elif is_closing and is_reached and (set_up := _set_up(sentence, statement, is_named=is_named)):
        yield replace(set_up, working=statement.span)
    elif is_named and (has_cue("inferring", before) or (is_integral and (is_result or is_answer))):
        yield _from_values(statement)
    elif is_law and not letters(statement.terms_at(0)[1]):
        # The step rule takes it for a condition, and so has not tried it.
        goal = Equal(*statement.terms_at(0), Context(conventions=statement.scope.conventions))
        yield replace(
            underived(statement.span, statement.latex), obstacle="", routes=(guess(goal),)
        )
    elif is_result or is_answer or is_law or _is_general(sentence, statement):
        # Working a bound out does not show that it is one.
        is_bound = symbols[1:] == ["="] and symbols[0] not in EQUALITIES
        yield _first_link(statement) if is_bound else underived(statement.span, statement.latex)
    elif is_reached and _ends_the_working(sentence, statement):
        yield underived(statement.links[-1].right.span, links_latex(statement.links[-1:]))


def _first_link(statement: Statement) -> Claim:
    return underived(statement.links[0].right.span, links_latex(statement.links[:1]))


def _set_up(sentence: Sentence, statement: Statement, *, is_named: bool) -> Claim | None:
    """In "the variance is `26/5 = 5.2`", the arithmetic does not show that 26/5 is the variance."""
    if is_named:
        is_worked = statement.links[1:] and statement.links[0].relation.symbol in EQUALITIES
        return _first_link(statement) if is_worked else None
    first, term = statement.chain.sides[0], statement.first or ZERO
    uses = sum(s.term == term for e in sentence.frame.setting.statements for s in e.chain.sides)
    is_new = statement.links and term.args and not letters(term) and uses == 1
    return underived(first.span, first.latex) if is_new else None


def _is_general(sentence: Sentence, statement: Statement) -> bool:
    """Any relation that is said to hold by a law, or all over a range: `for x > 1, ln x < x`."""
    symbols, before = {each.symbol for each in statement.chain.relations}, statement.before
    if "∝" in symbols and sentence.frame.within(ANSWERS):
        return True
    sides = [side.term for side in statement.chain.sides if side.term and letters(side.term)]
    if not (symbols - {"~"} and sides) or (len(sides) == 1 and is_letter(sides[0])):
        return False
    is_worked = has_op(sides[0], *CHANCE_OPS) or (
        has_cue("on-a-range", statement.after) and is_derived_name(sides[0])
    )
    defines = symbols <= {*EQUALITIES} and is_name(sides[0]) and not is_worked
    is_set = defines or sentence.frame.within({"definition"}) or has_cue("in-range", before)
    is_led_to = has_cue("in-general", before) or has_cue("on-a-range", statement.after)
    is_led_to = is_led_to or _closes_a_paragraph(sentence, statement)
    return is_led_to and not (is_set or is_supposed(sentence, statement))


def _closes_a_paragraph(sentence: Sentence, statement: Statement) -> bool:
    """It is the main clause of a lesson's last sentence, as after "On this ray,"."""
    setting, clause = sentence.frame.setting, statement.before.rpartition(MATH)[2]
    is_last = setting.is_a_lesson and statement is setting.statements[-1]
    is_main = clause.endswith(", ") and not has_cue("letting", statement.before)
    is_own = (
        statement.math is not sentence.statements[0].math or statement is sentence.statements[0]
    )
    return is_last and is_main and is_own and clause != ", " and not setting.says("about-solving")


def _ends_the_working(sentence: Sentence, statement: Statement) -> bool:
    """The last row of a calculation, or a value with which a lesson's paragraph closes."""
    if not statement.links or statement.links[-1].relation.symbol not in EQUALITIES:
        return False
    left, _, right = statement.links[-1]
    if len(statement.links) > 1:
        return left.row != right.row and not sentence.frame.setting.says("about-solving")
    return bool(right.term and not letters(right.term)) and closes_a_lesson(sentence, sentence.span)


def _names_a_quantity(term: Term) -> bool:
    """A name, or the square of a subscripted one, as a variance `s_p^2` is."""
    return is_name(term) or (term.op == "pow" and term.args[0].op == "index")


def _may_be_a_law(sentence: Sentence, statement: Statement, *, is_reached: bool) -> bool:
    """An equation between expressions or between probabilities, where nothing is being solved."""
    left, right = statement.terms_at(0)
    is_plain = is_name(left) or (is_collected(left) and (is_collected(right) or is_name(right)))
    if is_plain and not all(has_op(side, *CHANCE_OPS) for side in (left, right)):
        return False
    if statement.term is None or left.op == right.op == "diff" or not letters(left):
        return False
    is_rewritten = letters(left) == letters(right) and not has_cue("requiring", statement.before)
    is_rewritten = is_rewritten and not statement.before.endswith(f"{MATH} ")
    is_open = is_supposed(sentence, statement) or sentence.frame.setting.says("about-solving")
    return (is_reached or is_rewritten) and not is_open


def _sets_up_with_new_numbers(sentence: Sentence, statement: Statement) -> bool:
    """`t = (78 - 72)/2.3 = 2.6` is good arithmetic, but its problem has had no 78."""
    side = statement.chain.sides[1]
    if len(statement.links) < 2 or side.term is None or letters(side.term):
        return False
    earlier = numbers_before(sentence.frame.setting, side.span)
    numerals = (part for part in subterms(side.term) if part.op == "num")
    return any(len(each.name) > 1 and not echoes(each, earlier) for each in numerals)


def _from_values(statement: Statement) -> Claim:
    """`so c = 7`, where c has one formula and each letter of it one value; or an integral of f."""
    claim, scope = underived(statement.span, statement.latex), statement.scope
    (name, value), (_, relation, said) = statement.terms_at(0), statement.links[0]
    if len(statement.links) > 1 or relation.symbol not in EQUALITIES or said.term is None:
        return claim
    formula = _only_value(name, scope) if is_letter(name) and not letters(value) else None
    given = [_only_value(letter, scope) for letter in letters(formula)] if formula else []
    is_fixed = given and all(each and not letters(each) for each in given)
    if not (is_fixed or (name.op == "int" and not letters(value))):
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
