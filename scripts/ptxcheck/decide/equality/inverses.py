"""The inverse of a defined function, checked by applying the function."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.definitions.glossary import glossary_of
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.model.goal import Equal, Outcome, Witness
from ptxcheck.model.term import call
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op


def by_applying(goal: Equal, proceed: Proceed) -> Outcome | None:
    """f^{-1}(a) = b means f(b) = a."""
    if goal.left.op != "call" or len(goal.left.args) != 2 or goal.left.args[0].op != "inverse":
        return None
    inverse, argument = goal.left.args
    function, glossary = inverse.args[0], glossary_of(goal.context.definitions)
    is_rough = goal.approximate or decimals_in(goal.right) or has_op(goal.right, "inverse", "pm")
    if is_rough or not glossary.formula(function) or glossary.formula(inverse):
        return None
    outcome = proceed(replace(goal, left=call(function, goal.right), right=argument))
    if (found := outcome.witness) is None:
        return outcome
    at = f"at {found.point}, " if found.point else ""
    sentence = f"{at}{show(function)} takes this to {found.left}, not to {found.right}"
    return replace(outcome, witness=Witness(sentence=sentence))
