"""How firmly the author asserts a link, and so what to call it if it is false."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.names import is_name, subject_of
from ptxcheck.meaning.passage import (
    COMPARISONS,
    EXERCISES,
    PROBLEMS,
    RESULTS,
    Frame,
    Role,
    Sentence,
    Statement,
    Voice,
)
from ptxcheck.meaning.stance.assertion import is_supposed, says_here_or_next
from ptxcheck.meaning.stance.lookalikes import is_lookalike
from ptxcheck.meaning.stance.roles import computes
from ptxcheck.meaning.stance.voices import replies_to_a_judgement
from ptxcheck.model.claim import Verdict
from ptxcheck.model.term import CHANCE_OPS, ZERO, Term
from ptxcheck.model.trees import exact_value, has_op, letters, subterms
from ptxcheck.prose.cue import has_cue


class Commitment(NamedTuple):
    verdict: Verdict
    reason: str = ""
    only_if_nearly_true: bool = False


_NOT_ASSERTED = Commitment(Verdict.GIVEN)


def commitment(sentence: Sentence, statement: Statement, place: int) -> Commitment:
    link = statement.links[place]
    left, right = link.left.term or ZERO, link.right.term or ZERO
    role = statement.roles[place]
    if role != Role.CLAIM and not (role == Role.UNCLEAR and _may_be_identity(sentence, statement)):
        return _NOT_ASSERTED
    if sentence.voice == Voice.SHOWN and not sentence.frame.within(EXERCISES):
        # Only the words around it say that it is false on purpose, so a strict run should ask.
        return Commitment(Verdict.UNCHECKED, "on-show") if role == Role.CLAIM else _NOT_ASSERTED
    if not _is_asserted(sentence, statement, place):
        return _NOT_ASSERTED
    if statement.scope.firm_facts("other-arithmetic") and link.relation.modulus is None:
        return Commitment(Verdict.UNCHECKED, "other-arithmetic")
    if is_lookalike(left, right, sentence.frame.setting):
        return Commitment(Verdict.UNCHECKED, "other-arithmetic")
    special = (fact.term.args[0] for fact in statement.scope.firm_facts("special"))
    if not letters(left).isdisjoint(special):
        return Commitment(Verdict.UNCHECKED, "unstated-property")
    whole = right.op == "num" and "." not in right.name
    if whole and (sentence.says("rounding-coarsely") or has_cue("remainder", statement.after)):
        return Commitment(Verdict.UNCHECKED, "whole-answer")
    if whole and _rounds_a_count(statement.first or ZERO, left, right):
        return Commitment(Verdict.UNCHECKED, "whole-answer")
    if link.relation.symbol == "≈" and _is_an_estimate(sentence, left, place):
        return Commitment(Verdict.SUSPECT, "estimate")
    return Commitment(Verdict.WRONG, "", _may_be_an_equation(sentence, statement, place))


def _rounds_a_count(name: Term, left: Term, right: Term) -> bool:
    """A sample size or the size of a set is taken up or down to a whole number."""
    is_count = name.name in ("n", "N") or (name.name == "abs" and is_name(name.args[0]))
    exact, whole = exact_value(left), exact_value(right)
    return is_count and exact is not None and whole is not None and 0 < abs(exact - whole) < 1


def _may_be_an_equation(sentence: Sentence, statement: Statement, place: int) -> bool:
    setting, first = sentence.frame.setting, statement.first or ZERO
    if statement.roles[place] == Role.UNCLEAR:
        rewrites = setting.says("about-identities") and not setting.says("about-equations")
        return not rewrites or len(_display_mates(sentence, statement)) > 1
    opens_chain = place == 0 and len(statement.roles) > 1 and bool(letters(first))
    rewritten = opens_chain and not is_name(first) and not computes(first, statement)
    return rewritten and statement.last != ZERO and sentence.says("about-solving")


def _is_asserted(sentence: Sentence, statement: Statement, place: int) -> bool:
    if sentence.voice == Voice.SHOWN or has_cue("disowning", statement.after):
        return False
    if statement.chain.relations[place].mark == "tick":
        return True
    symbols = [relation.symbol for relation in statement.chain.relations]
    if len(symbols) > 1 and any(symbol not in COMPARISONS for symbol in symbols):
        return not _is_premise_of_chain(sentence, statement, place)
    return _is_lone_assertion(sentence, statement)


def _is_lone_assertion(sentence: Sentence, statement: Statement) -> bool:
    first, frame = statement.first or ZERO, sentence.frame
    if sentence.voice == Voice.QUESTION and not has_cue("vouching", statement.before):
        return False
    if is_supposed(sentence, statement) or _is_mentioned(sentence, statement):
        return False
    if computes(first, statement) and not _follows_an_equation(sentence, statement):
        repeated = (other.term == statement.term for other in frame.setting.statements)
        return not (replies_to_a_judgement(frame) and sum(repeated) > 1)
    if letters(first) and frame.setting.says("about-solving"):
        # Values are put into an equation to see whether they fit.
        return is_name(first)
    lists_laws = frame.setting.tag in RESULTS and bool(letters(first))
    return not replies_to_a_judgement(frame) and (
        lists_laws or not _follows_an_equation(sentence, statement)
    )


def _is_premise_of_chain(sentence: Sentence, statement: Statement, place: int) -> bool:
    """A calculation is asserted wherever it stands, but it may set out from an equation."""
    first = statement.first
    if first is None or is_name(first) or computes(first, statement):
        return False
    if place == 0 and says_here_or_next(sentence, "contradicting"):
        return True
    if not letters(first) or statement.last == ZERO:
        return False
    required = has_cue("equating", statement.before) and len(statement.chain.relations) == 2
    return required and (place == 0 or letters(first) == letters(statement.last or ZERO))


def _is_mentioned(sentence: Sentence, statement: Statement) -> bool:
    """A text on logic quotes false sums as sample sentences, and a failed check is one too."""
    if statement.first is None or letters(statement.first):
        return False
    quoted = statement.before.endswith("“") and statement.after.startswith(("”", ".”", ",”"))
    negated = has_cue("failing", statement.after)
    return quoted or negated or _introduction(sentence.frame.setting).says("about-sentences")


def _introduction(setting: Frame) -> Frame:
    """A paragraph that is only a list takes its wording from the one before."""
    if setting.tag != "p" or not setting.parent or len(setting.children()) < len(setting.items):
        return setting
    siblings = setting.parent.children()
    return siblings[max(0, siblings.index(setting) - 1)]


def _display_mates(sentence: Sentence, statement: Statement) -> list[Statement]:
    return [other for other in sentence.frame.statements if other.math is statement.math]


def _follows_an_equation(sentence: Sentence, statement: Statement) -> bool:
    """It is a row in the solving or checking of an equation, which may well end in a falsehood."""
    if statement.first is not None and is_name(statement.first):
        return False
    mates = _display_mates(sentence, statement)
    above = mates[: mates.index(statement)]
    column = (other for other in above if other.chain.column == statement.chain.column)
    return any(other.roles[:1] in ((Role.CONDITION,), (Role.UNCLEAR,)) for other in column)


def _may_be_identity(sentence: Sentence, statement: Statement) -> bool:
    """A lone `A = B` in the same letters, with no sign that it is to be solved."""
    left, right = statement.first, statement.last
    if left is None or right is None or len(statement.roles) > 1:
        return False
    if is_name(left) or is_name(right) or not letters(left) or letters(left) != letters(right):
        return False
    setting = sentence.frame.setting
    if has_cue("requiring", statement.before) or setting.says("about-solving"):
        return False
    # A letter that goes on to get a value was being solved for.
    named = {s.first for s in setting.statements if s.roles[:1] == (Role.DEFINITION,)}
    return letters(left).isdisjoint(subject_of(name) for name in named if name is not None)


def _is_an_estimate(sentence: Sentence, left: Term, place: int) -> bool:
    """A rough figure, or one that a method such as a tangent line gives, need not be a rounding."""
    if any(part.op in CHANCE_OPS or part.name == "Phi" for part in subterms(left)):
        # The decider knows which approximations of a probability are allowed.
        return False
    if has_op(left, "lim"):
        return True
    setting = sentence.frame.setting
    problems = (frame for frame in setting.lineage() if frame is setting or frame.tag in PROBLEMS)
    if has_op(left, "int", "sum") and any(frame.says("estimating-method") for frame in problems):
        return True
    if place == 0 and (is_name(left) or left.op in ("int", "sum", "sym")):
        return setting.says("estimating")
    return place == 0 and sentence.says("estimating")
