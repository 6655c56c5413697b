"""Row reduction."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.latex.macros import macros_from
from ptxcheck.latex.read import read_label
from ptxcheck.meaning.arrays import has_matrix, value_of
from ptxcheck.meaning.passage import Link, Sentence, Statement, links_latex
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.linear import RowEquivalent
from ptxcheck.model.goal import Context, Equal, Goal, Some
from ptxcheck.model.term import ZERO, Term, fn
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.linear.claims import Said, claim_about, is_stated, said_in, scope_after
from ptxcheck.rules.linear.row_operations import Rows, results_of
from ptxcheck.rules.registry import sentence_rule

_RULE = "row-reduction"
_NOT_EQUIVALENT = "row operations do not lead to this matrix"


@sentence_rule(_RULE)
def row_reduction(sentence: Sentence) -> Iterator[Claim]:
    r"""Matrices joined by `\sim` or an arrow are row equivalent.

    If the arrow names row operations, they give the next matrix. If it says "RREF", that matrix
    is the reduced form. Words such as "subtract row 1 from row 2" may stand for the arrow.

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
    if len(sentence.statements) > 1:
        yield from _worded_claims(sentence)
    if sentence.statements and sentence.says("operating-on-rows"):
        yield from _next_matrix(sentence)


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
    source = value_of(left, scope) or left
    results = []
    if label and source.op == right.op == "matrix" and _is_same_shape(source, right):
        results = results_of(read_label(label, macros_from(sentence.frame.unit.macros)), source)

    def goal(context: Context) -> Goal:
        if has_cue("names-reduced-form", label):
            return Equal(fn("rref", left), right, context)
        if results:
            return Some(tuple(Equal(_expected(*each, right), right, context) for each in results))
        return RowEquivalent(left, right, context)

    if has_cue("names-reduced-form", label):
        message = "this is not the reduced row echelon form"
    elif results:
        message = "the row operation does not give this matrix"
    elif setting.says("other-equivalence") or (
        label and not has_cue("names-row-operations", label)
    ):
        return
    elif link.relation.symbol == "~" or setting.says("about-row-operations"):
        message = _NOT_EQUIVALENT
    else:
        return
    said = Said(right, link.right.span)
    claim = claim_about(_RULE, message, said, scope, (left, right), goal)
    yield replace(claim, latex=links_latex([link]))


def _is_same_shape(first: Term, second: Term) -> bool:
    widths = {len(row.args) for row in (*first.args, *second.args)}
    return len(first.args) == len(second.args) and len(widths) == 1


def _expected(rows: Rows, changed: frozenset[int], printed: Term) -> Term:
    """The rows, except any that the author has plainly changed without saying so."""

    def expected(place: int) -> Term:
        ours, theirs = rows[place], printed.args[place]
        altered = sum(a != b for a, b in zip(ours.args, theirs.args, strict=True))
        return theirs if place not in changed and altered > 1 else ours

    return Term("matrix", tuple(map(expected, range(len(rows)))))


def _worded_claims(sentence: Sentence) -> Iterator[Claim]:
    phrases = sentence.cued("row-reduces")
    if "⇒" in sentence.text and sentence.frame.setting.says("about-row-operations"):
        phrases += sentence.cued("implied-matrix")
    for phrase in phrases:
        left, said, scope = phrase.term("first"), said_in(phrase, "second"), scope_after(phrase)
        if left is None or said is None or len(phrase.statements("second")[0].chain.sides) > 2:
            continue
        if _is_wide(left, scope) and _is_wide(said.term, scope) and is_stated(phrase):
            yield _equivalence(left, said, scope)


def _next_matrix(sentence: Sentence) -> Iterator[Claim]:
    """ "Subtract row 1 from row 2" leads to a matrix that keeps some row of the one before."""
    last, statements = sentence.statements[-1], sentence.frame.setting.statements
    earlier = (each.last for each in reversed(statements[: statements.index(last)]))
    old, new = next((each for each in earlier if each and each.op == "matrix"), None), last.term
    if not (old and new and new.op == "matrix" and _is_same_shape(old, new)):
        return
    keeps_a_row = any(row in new.args and set(row.args) != {ZERO} for row in old.args)
    is_about_rows = is_asserted(sentence, last) and not sentence.says("beyond-row-operations")
    if keeps_a_row and is_about_rows and len(old.args) < len(old.args[0].args):
        yield _equivalence(old, Said(new, last.span), last.scope)


def _equivalence(left: Term, said: Said, scope: Scope) -> Claim:
    return claim_about(
        _RULE,
        _NOT_EQUIVALENT,
        said,
        scope,
        (left, said.term),
        lambda context: RowEquivalent(left, said.term, context),
    )
