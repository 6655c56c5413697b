"""A recurrence against its closed form, and a sequence against its listed terms."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.facts.relations import defining
from ptxcheck.meaning.passage import REPLIES, Phrase, Role, Sentence, Statement, Voice
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.sequences import Sequence, is_rule, sequence_named
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.goal import Context, Definition, Equal, Every, Goal, Some
from ptxcheck.model.settings import Conventions
from ptxcheck.model.term import INTEGERS, ZERO, num, rel, sub
from ptxcheck.model.trees import has_decimals, has_op, letters, whole_number
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.sequences.listings import FEWEST_TERMS, begins_with, numbers_listed

_PARTS = REPLIES | {"li"}


@sentence_rule("closed-form")
def closed_form(sentence: Sentence) -> Iterator[Claim]:
    r"""A closed form satisfies its recurrence, and has the initial values.

    Wrong:
        <p>Let <m>a_0 = 3</m> and <m>a_n = 2a_{n-1} + 1</m>.
        The closed form is <m>a_n = 3 \cdot 2^n - 1</m>.</p>

    Right:
        <p>Let <m>a_0 = 3</m> and <m>a_n = 2a_{n-1} + 1</m>.
        The closed form is <m>a_n = 4 \cdot 2^n - 1</m>.</p>
    """
    for statement in sentence.statements:
        if (formula := _formula_in(statement)) is None:
            continue
        head = formula.head
        sequence = sequence_named(head.args[0], statement.scope, recursive=True)
        if sequence and sequence.rule.head.op == head.op and _is_conclusion(sentence, statement):
            yield _solution_claim(sentence, statement, formula, sequence)


def _formula_in(statement: Statement) -> Definition | None:
    head, body = statement.first, statement.last
    if head is None or body is None or head.op not in ("index", "call") or head == body:
        return None
    formula = defining(head, body)
    return formula if is_rule(formula) and not Sequence(formula, {}).is_recursive else None


def _is_conclusion(sentence: Sentence, statement: Statement) -> bool:
    if any(relation.symbol != "=" for relation in statement.chain.relations):
        return False
    if sentence.voice != Voice.AUTHOR or sentence.says("partial-solution"):
        return False
    if sentence.says("another-case") or has_decimals(statement.last or ZERO):
        return False
    part = sentence.frame.within(_PARTS) if sentence.frame.within(REPLIES) else None
    is_last = part is not None and part.statements[-1] is statement
    before = statement.before
    is_result = is_last and (before.endswith(" and ") or not before or has_cue("drawing", before))
    offered = is_result or has_cue("closed-form", before)
    return offered and not is_supposed(sentence, statement)


def _solution_claim(
    sentence: Sentence, statement: Statement, formula: Definition, sequence: Sequence
) -> Claim:
    """Beside a formula that is right, another is a part of it or counts from another place."""
    conventions = statement.scope.conventions
    nearby = map(_formula_in, (sentence.frame.within(_PARTS) or sentence.frame).statements)
    others = (each for each in nearby if each and each.head == formula.head)
    excuses = (
        Route(_solves(each, sequence, conventions), origin=Origin.BORROWED) for each in others
    )
    return Claim(
        "closed-form",
        statement.chain.sides[-1].span,
        "this formula does not give the sequence that the recurrence defines",
        distinct([Route(_solves(formula, sequence, conventions)), *excuses]),
        latex=statement.latex,
        slip=f"{statement.span}",
    )


def _solves(formula: Definition, sequence: Sequence, conventions: Conventions) -> Goal:
    (counter,) = sequence.rule.parameters
    # Values given before those that the recurrence needs may be exceptions to it.
    initial = dict(sorted(sequence.initial.items())[-sequence.order :])
    first = min(initial, default=1) + sequence.order
    domain = (rel(counter, "∈", INTEGERS), rel(counter, "≥", num(first)))
    context = Context((formula,), domain, conventions)
    starts = (
        Equal(value, sequence.member(p), context, repair=False) for p, value in initial.items()
    )
    step = Equal(sequence.rule.body, sequence.rule.head, context, identity=True, repair=False)
    return Every((*starts, step))


@sentence_rule("characteristic-equation")
def characteristic_equation(sentence: Sentence) -> Iterator[Claim]:
    r"""The characteristic equation of a linear recurrence has the recurrence's coefficients.

    Wrong:
        <p>Let <m>a_n = a_{n-1} + 6a_{n-2}</m>.
        The characteristic equation is <m>r^2 - r + 6 = 0</m>.</p>

    Right:
        <p>Let <m>a_n = a_{n-1} + 6a_{n-2}</m>.
        The characteristic equation is <m>r^2 - r - 6 = 0</m>.</p>
    """
    for phrase in sentence.cued("characteristic-equation") if sentence.statements else ():
        (statement,) = phrase.statements("equation")
        sequence = _only_sequence(statement.scope, sentence.frame.setting.scope)
        if not sequence or not sequence.is_recursive or has_op(sequence.rule.body, "div"):
            continue
        left = statement.first
        right = (
            statement.last
            if len(statement.links) == 1 and phrase.words("of") == "equation"
            else ZERO
        )
        if left is None or right is None or len(letters(left) | letters(right)) != 1:
            continue
        (root,) = letters(left) | letters(right)
        polynomial = sequence.characteristic(root)
        goals = (
            Equal(polynomial, each, identity=True, repair=False)
            for each in (sub(left, right), sub(right, left))
        )
        yield Claim(
            "characteristic-equation",
            statement.chain.sides[0].span,
            "this is not the characteristic equation of the recurrence",
            (Route(Some(tuple(goals))),),
            latex=statement.latex,
        )


@sentence_rule("recurrence")
def recurrence(sentence: Sentence) -> Iterator[Claim]:
    r"""A term that is worked out from a recurrence follows from the initial values.

    Wrong:
        <p>Let <m>a_0 = 4</m> and <m>a_n = 2a_{n-1} - 3</m>. Then <m>a_3 = 13</m>.</p>

    Right:
        <p>Let <m>a_0 = 4</m> and <m>a_n = 2a_{n-1} - 3</m>. Then <m>a_3 = 11</m>.</p>
    """
    for statement in sentence.statements if sentence.voice == Voice.AUTHOR else ():
        member, value = statement.first, statement.last
        if statement.roles != (Role.CLAIM,) or member is None or value is None or letters(value):
            continue
        is_member = member.op in ("index", "call") and whole_number(member.args[-1]) is not None
        sequence = sequence_named(member.args[0], statement.scope) if is_member else None
        if sequence and sequence.is_recursive and not is_supposed(sentence, statement):
            context = Context(sequence.definitions, (), statement.scope.conventions)
            (link,) = statement.links
            yield Claim(
                "recurrence",
                link.right.span,
                "this is not what the recurrence gives",
                (Route(Equal(member, value, context, link.relation.symbol == "≈")),),
                latex=statement.latex,
                parts=((value, link.right.span),),
            )


@sentence_rule("listed-terms")
def listed_terms(sentence: Sentence) -> Iterator[Claim]:
    r"""The first terms that are listed for a sequence follow from its recurrence or formula.

    Wrong:
        <p>Let <m>a_1 = 2</m> and <m>a_n = 3a_{n-1} - 1</m>.
        The first four terms are <m>2, 5, 14, 42</m>.</p>

    Right:
        <p>Let <m>a_1 = 2</m> and <m>a_n = 3a_{n-1} - 1</m>.
        The first four terms are <m>2, 5, 14, 41</m>.</p>
    """
    if len(sentence.statements) >= FEWEST_TERMS and not sentence.says("another-case"):
        for phrase in sentence.cued("listed-terms"):
            if _follows_another_sequence(sentence):
                continue
            scope = (phrase.statements() or sentence.statements)[-1].scope
            if sequence := _only_sequence(scope, sentence.frame.setting.scope):
                yield from _listing("listed-terms", phrase, sequence, scope)


@question_rule("terms-answer")
def terms_answer(question: Question) -> Iterator[Claim]:
    r"""The answer to "list the first terms" follows from the recurrence.

    Wrong:
        <exercise><statement><p>Let <m>b_1 = 2</m> and <m>b_n = b_{n-1} + 2n</m>.
        List the first four terms.</p></statement>
        <answer><p><m>2, 6, 12, 24</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Let <m>b_1 = 2</m> and <m>b_n = b_{n-1} + 2n</m>.
        List the first four terms.</p></statement>
        <answer><p><m>2, 6, 12, 20</m></p></answer></exercise>
    """
    if not question.says("asked-terms") or question.says("derived-sequence"):
        return
    asking = question.frame.within(ASKING) or question.frame
    sequence = _only_sequence(question.scope, asking.scope)
    if sequence and sequence.is_recursive:
        for reply in (each for each in question.replies if len(each.sentences) == 1):
            for phrase in reply.sentences[0].cued("bare-terms"):
                yield from _listing("terms-answer", phrase, sequence, question.scope)


def _follows_another_sequence(sentence: Sentence) -> bool:
    sentences = sentence.frame.setting.sentences
    return any(s.says("derived-sequence") for s in sentences[: sentences.index(sentence) + 1][-2:])


def _only_sequence(scope: Scope, opening: Scope) -> Sequence | None:
    """The sequence that has been defined since `opening`, if there is just one."""
    defined = (fact.definition for fact in scope.since(opening) if fact.definition)
    names = {each.head.args[0] for each in defined if each.parameters and each.head.op == "index"}
    if len(names) != 1:
        return None
    (name,) = names
    return sequence_named(name, scope, recursive=True) or sequence_named(name, scope)


def _listing(rule: str, phrase: Phrase, sequence: Sequence, scope: Scope) -> Iterator[Claim]:
    if listed := numbers_listed(phrase):
        goal = begins_with(sequence, listed, Context(sequence.definitions, (), scope.conventions))
        message = "these are not the first terms of the sequence"
        yield Claim(
            rule, phrase.span("terms"), message, (Route(goal),), latex=phrase.sentence.latex
        )
