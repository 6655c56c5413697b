"""Row reduction."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.latex.macros import macros_from
from ptxcheck.latex.read import read_label
from ptxcheck.meaning.arrays import has_matrix, value_of
from ptxcheck.meaning.passage import Link, Sentence, Statement, links_latex
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.linear import RowEquivalent
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal, Some
from ptxcheck.model.term import Term, fn
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.linear.claims import claim_about, is_stated
from ptxcheck.rules.linear.row_operations import results_of
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("row-reduction")
def row_reduction(sentence: Sentence) -> Iterator[Claim]:
    r"""Matrices joined by `\sim` or an arrow are row equivalent.

    If the arrow names row operations, they give the next matrix. If it says "RREF", that matrix
    is the reduced form. Words such as "row reduces to" may stand for the arrow.

    Wrong:
        <p><me>\begin{bmatrix} 1 \amp 3 \amp 2 \\ 2 \amp 7 \amp 5 \end{bmatrix}
        \xrightarrow{R_2 - 2R_1}
        \begin{bmatrix} 1 \amp 3 \amp 2 \\ 0 \amp 1 \amp 3 \end{bmatrix}</me></p>

    Right:
        <p><me>\begin{bmatrix} 1 \amp 3 \amp 2 \\ 2 \amp 7 \amp 5 \end{bmatrix}
        \xrightarrow{R_2 - 2R_1}
        \begin{bmatrix} 1 \amp 3 \amp 2 \\ 0 \amp 1 \amp 1 \end{bmatrix}</me></p>
    """
    for statement in sentence.statements:
        for link in statement.links:
            if link.relation.symbol in ("~", "→") and link.relation.mark in ("", "label"):
                yield from _link_claims(sentence, statement, link)
    yield from _worded_claims(sentence)


def _is_wide(term: Term | None, scope: Scope) -> bool:
    """An arrow between columns is a mapping."""
    if term is None or not has_matrix(term, scope):
        return False
    matrix = value_of(term, scope) or term
    return matrix.op != "matrix" or len(matrix.args[0].args) > 1


def _link_claims(sentence: Sentence, statement: Statement, link: Link) -> Iterator[Claim]:
    left, right, scope = link.left.term, link.right.term, statement.scope
    if left is None or right is None or not (_is_wide(left, scope) and _is_wide(right, scope)):
        return
    label, setting = link.relation.label, sentence.frame.setting
    source, results = value_of(left, scope) or left, []
    if has_cue("names-reduced-form", label):
        results = [fn("rref", left)]
    elif label and _is_same_shape(source, right):
        operations = read_label(label, macros_from(sentence.frame.source.macros))
        results = results_of(operations, source, right)
    if results:
        claim = claim_about(
            "row-reduction",
            "the operation on the arrow does not give this matrix",
            link.right,
            scope,
            (left, right),
            lambda context: Some(tuple(Equal(each, right, context) for each in results)),
        )
        yield replace(claim, latex=links_latex([link]))
    elif link.relation.symbol == "~" or setting.says("about-row-operations"):
        is_other = setting.says("other-equivalence")
        if not is_other and (not label or has_cue("names-row-operations", label)):
            yield replace(_equivalence(left, right, link.right, scope), latex=links_latex([link]))


def _is_same_shape(first: Term, second: Term) -> bool:
    widths = {len(row.args) for row in (*first.args, *second.args)}
    is_matched = len(first.args) == len(second.args) and len(widths) == 1
    return first.op == second.op == "matrix" and is_matched


def _worded_claims(sentence: Sentence) -> Iterator[Claim]:
    phrases = sentence.cued("row-reduces")
    if "⇒" in sentence.text and sentence.frame.setting.says("about-row-operations"):
        phrases += sentence.cued("implied-matrix")
    for phrase in filter(is_stated, phrases):
        left, (second,) = phrase.term("first"), phrase.statements("second")
        right, scope = second.last, second.scope
        if (
            left
            and right
            and len(second.links) < 2
            and _is_wide(left, scope)
            and _is_wide(right, scope)
        ):
            yield _equivalence(left, right, second.chain.sides[-1], scope)


def _equivalence(left: Term, right: Term, said: Side, scope: Scope) -> Claim:
    message, goal = "row operations do not lead to this matrix", partial(RowEquivalent, left, right)
    return claim_about("row-reduction", message, said, scope, (left, right), goal)
