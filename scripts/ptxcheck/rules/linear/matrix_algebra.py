"""Equations in letters that stand for given vectors and matrices."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.arrays import free_letters, has_array, has_matrix, spelt_out, value_of
from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import EQUALITIES, Link, Sentence, Statement, Voice, links_latex
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.formula import UNASSERTED_MARKS
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ONE, TRIGONOMETRIC, UNIT_VECTORS, ZERO, Term
from ptxcheck.model.trees import has_decimals, has_op, letters, subterms, whole_number
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.linear.claims import claim_about, follows_a_change
from ptxcheck.rules.registry import sentence_rule

_DETERMINANTS = ("det", "abs")
# From this power on, a matrix of fractions may be given as the one that it tends to.
_LONG_RUN = 10


@sentence_rule("matrix-algebra")
def matrix_algebra(sentence: Sentence) -> Iterator[Claim]:
    r"""A computation with named vectors or matrices agrees with their entries.

    It covers sums, products, powers, inverses, determinants, norms and projections.

    Wrong:
        <p>Let <m>\vec u = \langle 2, -1 \rangle</m> and <m>\vec v = \langle 3, 4 \rangle</m>.
        Then <m>\vec u \cdot \vec v = 10</m>.</p>

    Right:
        <p>Let <m>\vec u = \langle 2, -1 \rangle</m> and <m>\vec v = \langle 3, 4 \rangle</m>.
        Then <m>\vec u \cdot \vec v = 2</m>.</p>
    """
    for statement in (each for each in sentence.statements if each.roles):
        for link in statement.links:
            if link.relation.symbol in EQUALITIES and link.relation.mark not in UNASSERTED_MARKS:
                yield from _link_claims(sentence, statement, link)


def _link_claims(sentence: Sentence, statement: Statement, link: Link) -> Iterator[Claim]:
    left, right, scope = link.left.term, link.right.term, statement.scope
    if left is None or right is None:
        return
    if link is statement.links[0] and is_letter(left) and not _restates(statement, right):
        return
    is_worked = _works_out(left, right, scope)
    is_named = _is_computation(statement, left, right)
    if not (is_worked or is_named):
        return
    claim = claim_about(
        "matrix-algebra",
        "this does not follow from the entries given",
        link.right,
        scope,
        (left, right),
        lambda context: Equal(left, right, context, link.relation.symbol == "≈"),
    )
    parts = [part for each in spelt_out(left, scope) for part in subterms(each)]
    is_rounded = any(map(has_decimals, parts))
    if is_rounded or any(part.name in TRIGONOMETRIC for part in parts):
        # Entries in decimals have often been rounded, and so has what comes of them or of a sine.
        rounded = Equal(left, right, context_for(scope, left, right), approximate=True)
        origin = Origin.GUESSED if is_rounded else Origin.CUSTOMARY
        claim = replace(claim, routes=(*claim.routes, Route(rounded, origin=origin)))
    claim = replace(claim, latex=links_latex([link]), against=link.left.span)
    # The step rule would take named matrices for numbers, and prove AB = BA.
    claim = replace(claim, exclusive=is_named, slip=f"{statement.span}")
    claim = claim.doubted(Cause.EQUATION, when=is_worked and letters(left) == letters(right))
    claim = claim.doubted(Cause.OTHER_ARITHMETIC, when=_may_be_boolean(left, right, scope))
    is_exact = is_worked or (_is_fixed(left, scope) and not follows_a_change(sentence))
    yield claim.doubted(Cause.NOT_ASSERTED, when=not (is_exact and _is_meant(sentence, statement)))


def _may_be_boolean(left: Term, right: Term, scope: Scope) -> bool:
    """Matrices of noughts and ones are often added and multiplied with 1 + 1 = 1, or 1 + 1 = 0."""
    terms = (*spelt_out(left, scope), *spelt_out(right, scope))
    matrices = [part for each in terms for part in subterms(each) if part.op == "matrix"]
    entries = {entry for each in matrices for row in each.args for entry in row.args}
    return entries == {ZERO, ONE} and has_matrix(right, scope)


def _is_fixed(term: Term, scope: Scope) -> bool:
    """It has no unknown to be solved for, and is no high power that stands for its limit."""
    if free_letters(term, scope) and term.name not in _DETERMINANTS:
        return False
    powers = (part.args for part in subterms(term) if part.op == "pow")
    bases = (base for base, count in powers if (whole_number(count) or 0) >= _LONG_RUN)
    values = (value for base in bases for value in spelt_out(base, scope))
    return not any(has_decimals(value) or has_op(value, "div") for value in values)


def _restates(statement: Statement, right: Term) -> bool:
    """A letter whose entries are known is set equal to something made of other letters."""
    value = value_of(statement.first, statement.scope) if statement.first else None
    is_new = has_cue("letting", statement.before)
    return bool(
        value and not letters(value) and letters(right) and not is_new and not is_letter(right)
    )


def _works_out(left: Term, right: Term, scope: Scope) -> bool:
    """An operation on entries with letters in them, and its result."""
    if not letters(right) or not (has_op(left, "matrix") or right.op == "matrix"):
        return False
    if left.op == "fn":
        is_determinant = left.name == "det" and left.args[0].op == "matrix"
        return is_determinant and letters(left) == letters(right) and not has_op(right, "matrix")
    is_multiplied_out = left.op != "matrix" and right.op == "matrix" and has_op(right, "add")
    same_letters = letters(right) in (letters(left), free_letters(left, scope))
    return is_multiplied_out and same_letters and has_matrix(left, scope)


def _is_computation(statement: Statement, left: Term, right: Term) -> bool:
    """It uses a named array, and its right side brings in nothing unknown."""
    scope = statement.scope
    named = (e for e in letters(left) | letters(right) if value_of(e, scope) or e in UNIT_VECTORS)
    if not any(has_array(each, scope) for each in named) or statement.first in letters(right):
        return False
    # `Ax = b` with x unknown is an equation; `det(A - λI) = λ^2 - 1` is not.
    unknown = free_letters(left, scope)
    is_polynomial = len(unknown) == 1 and not any(each.name.startswith("vec(") for each in unknown)
    return unknown == free_letters(right, scope) and (not unknown or is_polynomial)


def _is_meant(sentence: Sentence, statement: Statement) -> bool:
    if len(statement.chain.relations) > 1 and any(
        side.term and has_op(side.term, "matrix", "vector", "tuple", "num")
        for side in statement.chain.sides
    ):
        return True
    result = statement.last
    is_specific = result is not None and (
        has_op(result, "matrix", "vector", "tuple")
        or (not letters(result) and result not in (ZERO, ONE))
        or (free_letters(result, statement.scope) and not has_array(result, statement.scope))
    )
    # A law with no entries in it is about the given arrays only where it is drawn from them.
    is_drawn = has_cue("drawing-on-arrays", statement.before) and not sentence.says("of-any-array")
    wanted = has_cue("requiring", statement.before) or not (is_specific or is_drawn)
    return sentence.voice == Voice.AUTHOR and not wanted and not is_supposed(sentence, statement)
