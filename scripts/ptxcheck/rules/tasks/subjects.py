"""The expression that a question is about, and the result that a reply gives."""

from __future__ import annotations

from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.formula import Side
from ptxcheck.model.term import Term, neg
from ptxcheck.model.trees import differences, subterms
from ptxcheck.prose.cue import MATH


def expression_to_rewrite(question: Question) -> Side | None:
    """The one expression that the question asks to have worked out, simplified or factored."""
    if len(question.statements) != 1 or not question.is_sincere:
        return None
    (statement,) = question.statements
    asked = any(sentence.says("rewrite-this") for sentence in question.wording)
    stands_alone = any(sentence.text.strip(" .") == MATH for sentence in question.wording)
    if not (asked or (stands_alone and question.says("rewrite-each"))):
        return None
    side, *rest = statement.chain.sides
    return side if side.term is not None and all(not s.latex.strip() for s in rest) else None


def is_miscopied(original: Term, copy: Term) -> bool:
    """The two differ in one or two numerals or signs, and in nothing else."""
    changed = set(differences(original, copy))
    allowed = 1 if sum(1 for _ in subterms(original)) < 12 else 2
    return 0 < len(changed) <= allowed and all(_is_small_change(*pair) for pair in changed)


def _is_small_change(old: Term, new: Term) -> bool:
    return old == neg(new) or new == neg(old) or (old.op == "num" and new.op == "num")


def bare_answer(reply: Frame) -> Statement | None:
    """The formula of a reply that says nothing else."""
    sentences = [sentence for sentence in reply.sentences if sentence.frame.tag != "title"]
    if len(sentences) == 1 and sentences[0].says("bare-answer"):
        return sentences[0].statements[0]
    return None
