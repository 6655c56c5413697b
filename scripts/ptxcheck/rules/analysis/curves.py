"""The curve that a sentence is about, as an equation in two coordinates."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice, takewhile

from ptxcheck.meaning.names import is_application
from ptxcheck.meaning.passage import Phrase, Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.customary_letters import X, Y
from ptxcheck.model.term import Term, rel
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.rules.analysis.functions import function_in
from ptxcheck.rules.solving.reading.background import background

# The height of a graph whose formula is written f(x).
_OUTPUT = Term("word", (), "output")
_MOST_CURVES = 6


@dataclass(frozen=True, slots=True)
class Curve:
    equation: Term
    across: Term
    up: Term

    @property
    def height(self) -> Term | None:
        """Its formula, if it is the graph of a function."""
        left, right = self.equation.args
        return right if left == self.up and self.up not in letters(right) else None

    def through(self, point: Term) -> Term:
        return substitute(self.equation, dict(zip((self.across, self.up), point.args, strict=True)))


def curves_for(phrase: Phrase) -> list[Curve]:
    """The one that the phrase names, or else those that the text has set out, the latest first.

    A derivative, a transformed function or a formula that could not be read may be the curve, so
    the search stops there.
    """
    named = phrase.statements("curve")
    statements = named or background(phrase.sentence.frame, phrase.sentence)
    if any(each.term and has_op(each.term, "prime", "diff") for each in phrase.sentence.statements):
        return []
    read = takewhile(_is_understood, statements)
    found = (_equation(each) or _graph_of(each, phrase.sentence.scope) for each in read)
    # A formula such as f(x - 1) says nothing without that of f.
    spelt_out = (curve for curve in found if curve and not has_op(curve.equation, "call"))
    return list(islice(dict.fromkeys(spelt_out), _MOST_CURVES))


def _is_understood(statement: Statement) -> bool:
    whole, formula = statement.term, statement.last
    if whole is None or formula is None or has_op(whole, "prime", "diff"):
        return False
    is_transformed = (
        has_op(formula, "call") and X in letters(formula) and not function_in(statement)
    )
    return not (statement.first == Y and is_transformed)


def _graph_of(statement: Statement, scope: Scope) -> Curve | None:
    """From `f`, `f(x)` or `y = f(x)`."""
    function = function_in(statement)
    for fact in scope.firm_definitions(function.name) if function and function.is_called else ():
        if function and fact.definition and fact.definition.head == function.value:
            return Curve(rel(_OUTPUT, "=", fact.definition.body), function.variable, _OUTPUT)
    return None


def _equation(statement: Statement) -> Curve | None:
    if not statement.links:
        return None
    link = statement.links[0]
    left, right = link.left.term, link.right.term
    if left is None or right is None or link.relation.symbol != "=" or link.relation.mark:
        return None
    equation = rel(left, "=", right)
    if has_op(equation, "tuple", "vector"):
        return None
    if is_application(left) and len(left.args) == 2 and letters(right) == {left.args[1]}:
        return Curve(rel(_OUTPUT, "=", right), left.args[1], _OUTPUT)
    if letters(equation) == {X, Y}:
        return Curve(equation, X, Y)
    if left.op == "sym" and len(letters(right)) == 1 and len(letters(equation)) == 2:
        return Curve(equation, min(letters(right)), left)
    return None
