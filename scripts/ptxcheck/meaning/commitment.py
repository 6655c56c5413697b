"""How firmly the author asserts a link, and so what to call it if it is false."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.context import values_of
from ptxcheck.meaning.names import CHANCE_OPS, is_letter, is_name
from ptxcheck.meaning.passage import PROBLEMS, Role, Sentence, Statement, Voice
from ptxcheck.meaning.roles import COMPARISONS
from ptxcheck.meaning.voices import replies_to_a_judgement
from ptxcheck.model.claim import Verdict
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue


class Commitment(NamedTuple):
    verdict: Verdict
    reason: str = ""


ASSERTED = Commitment(Verdict.WRONG)
NOT_ASSERTED = Commitment(Verdict.GIVEN)


def commitment(sentence: Sentence, statement: Statement, place: int) -> Commitment:
    role, relation = statement.roles[place], statement.chain.relations[place]
    if role == Role.UNCLEAR and _is_meant_as_identity(sentence, statement):
        role = Role.CLAIM
    if role != Role.CLAIM or sentence.voice == Voice.SHOWN:
        return NOT_ASSERTED
    if statement.scope.firm_facts("other-arithmetic") and relation.modulus is None:
        return Commitment(Verdict.UNCHECKED, "other-arithmetic")
    if not _is_a_calculation(statement) and relation.mark != "tick":
        if sentence.voice == Voice.QUESTION or is_supposed(sentence, statement):
            return NOT_ASSERTED
        if _follows_an_equation(sentence, statement) or replies_to_a_judgement(sentence.frame):
            return NOT_ASSERTED
    if relation.symbol == "≈" and _is_an_estimate(sentence, statement, place):
        return Commitment(Verdict.SUSPECT, "estimate")
    return ASSERTED


def _is_a_calculation(statement: Statement) -> bool:
    """A chain that works something out is asserted wherever it stands. A lone relation may not be."""
    symbols = [relation.symbol for relation in statement.chain.relations]
    return len(symbols) > 1 and any(symbol not in COMPARISONS for symbol in symbols)


def is_supposed(sentence: Sentence, statement: Statement) -> bool:
    """The words around it suppose it, ask about it or turn it down."""
    if has_cue("supposing", statement.before) or sentence.text.endswith("?"):
        return True
    following = next_sentence(sentence)
    return sentence.says("rejecting") or (following is not None and following.says("rejecting"))


def next_sentence(sentence: Sentence) -> Sentence | None:
    sentences = sentence.frame.setting.sentences
    return next(iter(sentences[sentences.index(sentence) + 1 :]), None)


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


def _is_meant_as_identity(sentence: Sentence, statement: Statement) -> bool:
    """A lone `A = B` in the same letters, among words of rewriting and none of solving."""
    left, right = statement.first, statement.last
    if left is None or right is None or is_name(left) or not letters(left):
        return False
    setting = sentence.frame.setting
    if letters(left) != letters(right) or len(_display_mates(sentence, statement)) > 1:
        return False
    return setting.says("about-identities") and not setting.says("about-equations")


def _is_an_estimate(sentence: Sentence, statement: Statement, place: int) -> bool:
    """A rough figure, or one that a method such as a tangent line gives, need not be a rounding."""
    left = statement.chain.sides[place].term
    right = statement.chain.sides[place + 1].term
    if left is None or right is None:
        return False
    if any(part.op in CHANCE_OPS or part.name == "Phi" for part in subterms(left)):
        # The decider knows which approximations of a probability are allowed.
        return False
    if has_op(left, "lim"):
        return True
    problem = [frame for frame in sentence.frame.lineage() if frame.tag in PROBLEMS][-1:]
    settings = [sentence.frame.setting, *problem]
    if has_op(left, "int", "sum") and any(frame.says("estimating-method") for frame in settings):
        return True
    if place == 0 and (is_name(left) or left.op in ("int", "sum", "sym")):
        return sentence.frame.setting.says("estimating")
    return place == 0 and sentence.says("estimating")


def values_are_settled(statement: Statement, place: int) -> bool:
    """No letter that the link trades away has stood for several numbers in this problem."""
    link = statement.links[place]
    if link.left.term is None or link.right.term is None:
        return False
    derivative = place == 0 and is_name(link.left.term) and not is_letter(link.left.term)
    if len(statement.chain.relations) == 1 and not derivative:
        return False
    traded = letters(link.left.term) ^ letters(link.right.term)
    values = (values_of(statement.scope, letter) for letter in traded)
    return all(len(had) <= 1 or all(map(letters, had)) for had in values)
