"""What is drawn from a recurrence: a term, or a closed form."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.facts.relations import defining
from ptxcheck.meaning.passage import REPLIES, Role, Sentence, Statement, Voice
from ptxcheck.meaning.sequences import Recurrence, is_recursive, is_rule, recurrence_for
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.goal import Context, Definition, Equal, Every, Goal
from ptxcheck.model.term import INTEGERS, ZERO, num, rel
from ptxcheck.model.trees import has_decimals, letters, whole_number
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import distinct

_PARTS = REPLIES | {"li"}


@sentence_rule("recurrence")
def recurrence(sentence: Sentence) -> Iterator[Claim]:
    r"""A term or a closed form follows from the recurrence and its initial values.

    Wrong:
        <p>Let <m>a_0 = 3</m> and <m>a_n = 2a_{n-1} + 1</m>.
        The closed form is <m>a_n = 3 \cdot 2^n - 1</m>.</p>

    Right:
        <p>Let <m>a_0 = 3</m> and <m>a_n = 2a_{n-1} + 1</m>.
        The closed form is <m>a_n = 4 \cdot 2^n - 1</m>.</p>
    """
    for statement in sentence.statements if sentence.voice is Voice.AUTHOR else ():
        given = statement.first and recurrence_for(statement.first, statement.scope)
        if given and not is_supposed(sentence, statement):
            routes = [*_as_a_term(statement, given), *_as_a_formula(sentence, statement, given)]
            span, message = statement.chain.sides[-1].span, "this is not what the recurrence gives"
            if routes:
                yield Claim("recurrence", span, message, distinct(routes), latex=statement.latex)


def _as_a_term(statement: Statement, given: Recurrence) -> Iterator[Route]:
    member, value = statement.first or ZERO, statement.last
    is_member = given.is_in_force and whole_number(member.args[-1]) is not None
    if is_member and statement.roles == (Role.CLAIM,) and value and not letters(value):
        context = Context(given.definitions, (), statement.scope.conventions)
        yield Route(Equal(member, value, context, statement.chain.relations[0].symbol == "≈"))


def _as_a_formula(sentence: Sentence, statement: Statement, given: Recurrence) -> Iterator[Route]:
    """Beside a formula that is right, another is a part of it or counts from another place."""
    formula, part = _formula_in(statement), sentence.frame.within(_PARTS) or sentence.frame
    if formula is None or sentence.says("partial-solution") or sentence.says("another-case"):
        return
    before = statement.before
    is_last = part.within(REPLIES) and part.statements[-1] is statement
    is_drawn = before.endswith(" and ") or not before or has_cue("drawing", before)
    if (is_last and is_drawn) or has_cue("closed-form", before):
        yield Route(_solves(formula, given, statement))
        for other in map(_formula_in, part.statements):
            if other and other.head == formula.head:
                yield Route(_solves(other, given, statement), origin=Origin.BORROWED)


def _formula_in(statement: Statement) -> Definition | None:
    head, body = statement.first, statement.last
    if not (head and body) or {each.symbol for each in statement.chain.relations} != {"="}:
        return None
    formula = defining(head, body)
    return (
        formula if is_rule(formula) and not (is_recursive(formula) or has_decimals(body)) else None
    )


def _solves(formula: Definition, given: Recurrence, statement: Statement) -> Goal:
    (counter,) = given.rule.parameters
    # Values given before those that the recurrence needs may be exceptions to it.
    initial = dict(sorted(given.initial.items())[-given.order :])
    first = min(initial, default=1) + given.order
    domain = (rel(counter, "∈", INTEGERS), rel(counter, "≥", num(first)))
    context = Context((formula,), domain, statement.scope.conventions)
    starts = (Equal(value, given.member(p), context, repair=False) for p, value in initial.items())
    step = Equal(given.rule.body, given.rule.head, context, identity=True, repair=False)
    return Every((*starts, step))
