"""Eigenvalues and eigenvectors."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.arrays import has_matrix, spelt_out
from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.meaning.questions import Question
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.linear import Eigenvalues
from ptxcheck.model.goal import Context, Equal, Goal, Holds
from ptxcheck.model.term import LETTER_I, Term, mul, rel
from ptxcheck.model.trees import has_decimals, letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.linear.claims import (
    Said,
    claim_about,
    implied_matrix,
    is_given,
    is_stated,
    said_by,
    said_in,
    scope_after,
)
from ptxcheck.rules.linear.quantities import arrays_posed
from ptxcheck.rules.questions import question_rule
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("eigen")
def eigen(sentence: Sentence) -> Iterator[Claim]:
    r"""The eigenvalues and eigenvectors that the prose gives a matrix are its own.

    Wrong:
        <p>The eigenvalues of <m>\begin{bmatrix} 4 \amp 1 \\ 2 \amp 3 \end{bmatrix}</m> are
        <m>3</m> and <m>4</m>.</p>

    Right:
        <p>The eigenvalues of <m>\begin{bmatrix} 4 \amp 1 \\ 2 \amp 3 \end{bmatrix}</m> are
        <m>2</m> and <m>5</m>.</p>
    """
    if "eigenv" not in sentence.text.lower():
        return
    for phrase in filter(is_stated, sentence.cued("eigenvalues")):
        if matrix := _matrix_in(phrase):
            yield from _eigenvalues("eigen", matrix, phrase, scope_after(phrase), _is_all(phrase))
            values, vectors = phrase.terms("values"), phrase.statements("vectors")
            for value, vector in zip(values, map(said_by, vectors), strict=False):
                if vector and len(values) == len(vectors):
                    yield from _eigenvector(matrix, vector, value, scope_after(phrase))
    for phrase in filter(is_stated, sentence.cued("eigenvector")):
        if (matrix := _matrix_in(phrase)) and (vector := said_in(phrase, "vector")):
            yield from _eigenvector(matrix, vector, phrase.term("value"), scope_after(phrase))


@question_rule("eigen-answer")
def eigen_answer(question: Question) -> Iterator[Claim]:
    r"""The answer to "find the eigenvalues" lists them all, and nothing else.

    Wrong:
        <exercise><statement><p>Find the eigenvalues of
        <m>\begin{bmatrix} 1 \amp 2 \\ 2 \amp 1 \end{bmatrix}</m>.</p></statement>
        <answer><p><m>1</m> and <m>3</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the eigenvalues of
        <m>\begin{bmatrix} 1 \amp 2 \\ 2 \amp 1 \end{bmatrix}</m>.</p></statement>
        <answer><p><m>-1</m> and <m>3</m></p></answer></exercise>
    """
    asked = question.cued("asked-eigenvalues") if question.is_sincere else []
    matrices = asked and (asked[0].terms("matrix") or arrays_posed(question))
    if len(matrices) != 1 or not isinstance(matrix := matrices[0], Term):
        return
    for reply in (reply for reply in question.replies if len(reply.sentences) == 1):
        for phrase in reply.sentences[0].cued("listed-values"):
            yield from _eigenvalues("eigen-answer", matrix, phrase, question.scope, True)


def _is_all(phrase: Phrase) -> bool:
    """No words before or after it could mean that these are only some of the eigenvalues."""
    before = phrase.sentence.text[: phrase.found.start()]
    is_plain = not before or bool(phrase.statements("matrix")) or has_cue("drawing", before)
    ends = phrase.found.groupdict().get("end") is not None
    return bool(phrase.words("all")) and is_plain and ends


def _matrix_in(phrase: Phrase) -> Term | None:
    if phrase.statements("matrix"):
        return phrase.term("matrix")
    return None if phrase.sentence.frame.setting.says("derived-matrix") else implied_matrix(phrase)


def _eigenvalues(
    rule: str, matrix: Term, phrase: Phrase, scope: Scope, complete: bool
) -> Iterator[Claim]:
    values = tuple(phrase.terms("values"))
    if values and has_matrix(matrix, scope) and is_given(matrix, scope):
        yield claim_about(
            rule,
            "these are not the eigenvalues" if len(values) > 1 else "this is not an eigenvalue",
            Said(values[0], phrase.span("values")),
            scope,
            (matrix, *values),
            lambda context: Eigenvalues(matrix, values, complete, context),
        )


def _eigenvector(matrix: Term, vector: Said, value: Term | None, scope: Scope) -> Iterator[Claim]:
    image = mul(matrix, vector.term)

    def goal(context: Context) -> Goal:
        if value is None:
            return Holds(rel(image, "∥", vector.term), context)
        return Equal(image, mul(value, vector.term), context)

    # A rounded eigenvector is only nearly one.
    terms = (matrix, vector.term, *([value] if value else []))
    is_rounded = any(map(has_decimals, terms[1:]))
    is_complex = value is None and any(LETTER_I in letters(e) for e in spelt_out(image, scope))
    if is_given(matrix, scope) and is_given(vector.term, scope) and not (is_rounded or is_complex):
        message = "this is not an eigenvector" + (" for that eigenvalue" if value else "")
        yield claim_about("eigen", message, vector, scope, terms, goal)
