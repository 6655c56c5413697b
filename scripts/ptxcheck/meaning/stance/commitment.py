"""The doubts that the words and the shape of one link raise."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.keys import is_in_a_key
from ptxcheck.meaning.known import is_outside_its_range
from ptxcheck.meaning.names import is_name, subjects_in
from ptxcheck.meaning.passage import EXERCISES, PROBLEMS, REPLIES, Role, Sentence, Statement, Voice
from ptxcheck.meaning.stance.equations import (
    equates_two_formulas,
    may_be_an_equation,
    may_be_identity,
    may_rest_on_a_hypothesis,
    reason_for,
)
from ptxcheck.meaning.stance.laws import is_for_all, is_law
from ptxcheck.meaning.stance.lookalikes import is_lookalike
from ptxcheck.meaning.stance.shapes import (
    ends_in_a_modulus,
    gains_limits,
    has_error_bars,
    has_needless_brackets,
    has_opaque_part,
    is_an_image,
    is_collected,
    is_integer,
    is_run_on,
    is_starred,
    is_word,
    starts_over,
)
from ptxcheck.meaning.stance.standing import display_mates, stands_behind
from ptxcheck.model.doubt import Cause, Doubt, doubt
from ptxcheck.model.term import CHANCE_OPS, PI, Term
from ptxcheck.model.trees import differ_in_one_place, exact_value, has_op, letters, ops_in, subterms
from ptxcheck.prose.cue import has_cue

# A near miss closes these, so they leave room for a slip of another kind.
_OF_AN_IDENTITY = (
    Cause.EQUATION,
    Cause.UNSTATED_PROPERTY,
    Cause.UNRELATED,
    Cause.TWO_FORMULAS,
    Cause.HYPOTHESIS,
)
# No more than these can be read off a graph.
_DIGITS_BY_EYE = 3


def is_firm(doubts: tuple[Doubt, ...]) -> bool:
    return all(each.cause in _OF_AN_IDENTITY for each in doubts)


def link_doubts(sentence: Sentence, statement: Statement, place: int) -> tuple[Doubt, ...]:
    role = statement.roles[place]
    if is_law(sentence, statement):
        return _as_a_law(sentence, statement)
    is_identity = role == Role.UNCLEAR and may_be_identity(sentence, statement, place)
    if role != Role.CLAIM and not is_identity:
        return doubt(Cause.NOT_ASSERTED)
    frame = sentence.frame
    if sentence.voice == Voice.SHOWN and (not frame.within(EXERCISES) or is_in_a_key(frame)):
        # Only the words around it say that it is false on purpose, so a strict run should ask.
        return doubt(Cause.ON_SHOW, sentence.span)
    if not stands_behind(sentence, statement, place):
        return doubt(Cause.NOT_ASSERTED, sentence.span)
    if cause := _other_meaning(sentence, statement, place):
        return doubt(cause)
    if _is_an_estimate(sentence, statement, place):
        return doubt(Cause.ESTIMATE)
    return (
        *_as_an_identity(sentence, statement, place),
        *_from_structure(sentence, statement, place),
    )


def _as_a_law(sentence: Sentence, statement: Statement) -> tuple[Doubt, ...]:
    """Only "for all" or "identity" says that no condition on its letters is meant."""
    if cause := _other_meaning(sentence, statement, 0):
        return doubt(cause)
    left, right = statement.terms_at(0)
    has_condition = may_rest_on_a_hypothesis(sentence.frame, statement.scope, left, right)
    is_general = (
        is_for_all(sentence, statement) and letters(right) <= letters(left) and not has_condition
    )
    return (*doubt(Cause.RECALLED, when=not is_general), *_from_structure(sentence, statement, 0))


def _from_structure(sentence: Sentence, statement: Statement, place: int) -> Iterator[Doubt]:
    link, (left, right) = statement.links[place], statement.terms_at(place)
    is_bracketed = has_needless_brackets(link.left) or has_needless_brackets(link.right)
    # Between two resistances, ∥ is an operation and cuts no side short.
    is_cut = any(each.symbol == "∥" for each in statement.chain.relations)
    if is_bracketed or is_cut or is_starred(left) or is_an_image(left):
        yield Doubt(Cause.NOT_A_NUMBER)
    if ends_in_a_modulus(link.right):
        yield Doubt(Cause.OTHER_ARITHMETIC)
    if has_error_bars(left):
        yield Doubt(Cause.OTHER_CONVENTION)
    if link.relation.mark == "label" and letters(left) | letters(right):
        # The label may say what a letter stands for, or which hypothesis is used.
        yield Doubt(Cause.UNSTATED_PROPERTY, link.relation.span)
    if any(part.op == "lim" and has_opaque_part(part) for part in (left, right)):
        yield Doubt(Cause.UNSTATED_PROPERTY)
    if is_run_on(left, right):
        yield Doubt(Cause.RUN_ON)
    if has_cue("counterfactual", statement.before):
        yield Doubt(Cause.ON_SHOW, sentence.span)
    if len(statement.links) == 1 and (question := _question_about(sentence)):
        yield Doubt(Cause.QUESTIONED, question.span)
    if gains_limits(left, right) or (link.left.row != link.right.row and starts_over(left, right)):
        yield Doubt(Cause.UNRELATED)
    if skipped := _row_between(sentence, statement, place):
        yield Doubt(Cause.OTHER_ROW, skipped.span)
    reason = reason_for(sentence, statement, place)
    # `gcd(a, 3) = gcd(a, 7)` is no attempt at a step.
    compares_values = left.op in ("fn", *CHANCE_OPS) and link.left.row == link.right.row
    if letters(left) and (reason or compares_values) and differ_in_one_place(left, right):
        yield Doubt(Cause.STATED_PROPERTY, reason)
    elif reason:
        yield Doubt(Cause.HYPOTHESIS, reason)


def _row_between(sentence: Sentence, statement: Statement, place: int) -> Statement | None:
    """Another equation, between a finished value and the row that seems to carry it on."""
    left, _, right = statement.links[place]
    value = (
        left.term.args[0]
        if left.term and has_op(left.term, "unit") and left.term.args
        else left.term
    )
    if right.row - left.row < 2 or value is None or exact_value(value) is None:
        return None
    mates = (each for each in display_mates(sentence, statement) if each.links)
    return next((each for each in mates if left.row < each.chain.sides[0].row < right.row), None)


def _question_about(sentence: Sentence) -> Sentence | None:
    """A question in words alone that comes next, as "Is she right?" does."""
    items = sentence.frame.items
    for later in items[items.index(sentence) + 1 :][:1]:
        if isinstance(later, Sentence) and later.text.endswith("?") and not later.statements:
            return None if sentence.frame.within(REPLIES) else later
    return None


def _as_an_identity(sentence: Sentence, statement: Statement, place: int) -> tuple[Doubt, ...]:
    """The link may hold for only some values."""
    link, (left, right) = statement.links[place], statement.terms_at(place)
    # Sides that are alike but for one numeral or sign are a near miss whatever they mean.
    alike = differ_in_one_place(left, right)
    if may_be_an_equation(sentence, statement, place):
        is_relation = (alike and link.left.row == link.right.row) or all(
            map(is_word, (left, right))
        )
        return doubt(Cause.NOT_ASSERTED if is_relation and is_collected(left) else Cause.EQUATION)
    if may_rest_on_a_hypothesis(sentence.frame, statement.scope, left, right):
        return doubt(Cause.STATED_PROPERTY if alike else Cause.UNSTATED_PROPERTY)
    if place == 0 and statement.resumes_after_words:
        return doubt(Cause.UNRELATED, link.left.span)
    return doubt(Cause.TWO_FORMULAS, when=place == 1 and equates_two_formulas(statement))


def _other_meaning(sentence: Sentence, statement: Statement, place: int) -> Cause | None:
    """Why the link may not say what it seems to."""
    left, right = statement.terms_at(place)
    is_plain = statement.chain.relations[place].modulus is None
    if is_plain and is_lookalike(statement.links[place], sentence.frame, statement.scope):
        return Cause.OTHER_ARITHMETIC
    words = sentence.frame.setting if left.op == "div" and is_integer(left.args[0]) else sentence
    if is_integer(right) and (
        words.says("rounding-coarsely") or has_cue("remainder", statement.after)
    ):
        return Cause.WHOLE_ANSWER
    if letters(left) and not letters(right) and _may_have_changed(left, statement):
        return Cause.RESTATED
    return None


def _may_have_changed(term: Term, statement: Statement) -> bool:
    """Words have brought in another case since any of the term's names was last defined."""
    scope = statement.scope
    if has_op(term, *CHANCE_OPS):
        # A change of circumstances has already taken the old model out of scope.
        return False
    if len(statement.roles) == 1 and _is_said_of_something_else(statement):
        return True
    if is_outside_its_range(term, scope):
        return True
    defined = (fact for subject in subjects_in(term) for fact in scope.firm_definitions(subject))
    newest = max((fact.serial for fact in defined), default=scope.clock)
    return any(change.serial > newest for change in scope.firm_facts("changed"))


def _is_said_of_something_else(statement: Statement) -> bool:
    """The words that lead to a value make it a datum, or that of another case."""
    return any(has_cue(cue, statement.before) for cue in ("giving-data", "in-another-case"))


def _is_an_estimate(sentence: Sentence, statement: Statement, place: int) -> bool:
    """A rough figure, or one that a method such as a tangent line gives, need not be a rounding."""
    if statement.chain.relations[place].symbol != "≈":
        return False
    left, right = statement.terms_at(place)
    if any(part.op in CHANCE_OPS or part.name == "Phi" for part in subterms(left)):
        # The decider knows which approximations of a probability are allowed.
        return False
    if has_op(left, "lim"):
        return True
    if PI in subterms(left) and ops_in(left) <= {"num", "sym", "mul", "div"} and not letters(left):
        # A multiple of π is only ever turned into digits.
        return False
    setting = sentence.frame.setting
    problems = (frame for frame in setting.lineage() if frame is setting or frame.tag in PROBLEMS)
    if has_op(left, "int", "sum") and any(frame.says("estimating-method") for frame in problems):
        return True
    words = setting if is_name(left) or left.op in ("int", "sum", "sym") else sentence
    is_fine = right.op == "num" and len(right.name.replace(".", "").strip("0")) > _DIGITS_BY_EYE
    return place == 0 and (words.says("estimating") or (words.says("by-eye") and not is_fine))
