"""The augmented matrix of a system against its equations."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.linear import RowEquivalent
from ptxcheck.model.goal import Every, Goal, Some
from ptxcheck.model.term import ONE, ZERO, Term, neg, sub
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.rules.linear.claims import is_stated
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("augmented-matrix")
def augmented_matrix(sentence: Sentence) -> Iterator[Claim]:
    r"""The augmented matrix of a system has the system's coefficients.

    Wrong:
        <example><p><md>
          <mrow>2x + y \amp = 7</mrow>
          <mrow>x - 4y \amp = -1</mrow>
        </md> The augmented matrix is
        <m>\begin{bmatrix} 2 \amp 1 \amp 7 \\ 1 \amp 4 \amp -1 \end{bmatrix}</m>.</p></example>

    Right:
        <example><p><md>
          <mrow>2x + y \amp = 7</mrow>
          <mrow>x - 4y \amp = -1</mrow>
        </md> The augmented matrix is
        <m>\begin{bmatrix} 2 \amp 1 \amp 7 \\ 1 \amp -4 \amp -1 \end{bmatrix}</m>.</p></example>
    """
    if "augmented" not in sentence.text or sentence.says("after-elimination"):
        return
    for phrase in filter(is_stated, sentence.cued("augmented-matrix")):
        sides = phrase.statements("matrix")[0].chain.sides
        side = next((each for each in sides if each.term and each.term.op == "matrix"), None)
        if side and side.term and (goal := _same_system(_equations_before(phrase), side.term)):
            message = "this is not the matrix of the system"
            yield Claim("augmented-matrix", side.span, message, (Route(goal),), latex=side.latex)


def _equations_before(phrase: Phrase) -> list[Term]:
    """Each equation as `left - right`, if they stand in one display and no matrix has come yet."""
    statements = phrase.sentence.frame.setting.statements
    earlier = statements[: statements.index(phrase.statements("matrix")[0])]
    shown = [each for each in earlier if each.math.display]
    terms = [each.term for each in shown]
    if any(each.math is not shown[0].math for each in shown):
        return []
    equations = [term for term in terms if term and (term.op, term.name) == ("rel", "=")]
    if len(equations) < len(terms) or any(has_op(each, "matrix") for each in equations):
        return []
    return [sub(*each.args) for each in equations]


def _same_system(equations: list[Term], matrix: Term) -> Goal | None:
    """The columns are in the order of the alphabet, or in that of the longest equation."""
    unknowns = sorted(frozenset[Term]().union(*map(letters, equations)))
    if len(equations) != len(matrix.args) or letters(matrix):
        return None
    if any(len(row.args) != len(unknowns) + 1 for row in matrix.args):
        return None
    longest_first = sorted(equations, key=lambda each: -len(letters(each)))
    written = (part for each in longest_first for part in subterms(each) if part in unknowns)
    # In x, y, z, w the first letter comes last.
    w_last = sorted(unknowns, key=lambda each: each.name == "w")
    orders = dict.fromkeys(map(tuple, (unknowns, dict.fromkeys(written), w_last)))
    return Some(
        tuple(Every(tuple(_has_a_row(e, matrix, order) for e in equations)) for order in orders)
    )


def _has_a_row(equation: Term, matrix: Term, unknowns: tuple[Term, ...]) -> Goal:
    """The rows may be in another order, and an equation may have been scaled."""
    origin = dict.fromkeys(unknowns, ZERO)
    constant = substitute(equation, origin)
    slopes = (sub(substitute(equation, origin | {each: ONE}), constant) for each in unknowns)
    expected = Term("matrix", (Term("vector", (*slopes, neg(constant))),))
    return Some(tuple(RowEquivalent(expected, Term("matrix", (row,))) for row in matrix.args))
