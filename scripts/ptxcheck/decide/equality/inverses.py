"""The inverse of a defined function, checked by applying the function."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed, Stage, comparison
from ptxcheck.decide.definitions.glossary import glossary_of
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.model.goal import Equal, Outcome, Witness
from ptxcheck.model.term import Term, call
from ptxcheck.model.text import show
from ptxcheck.model.trees import ops_in


@comparison(Stage.WRITTEN, order=30)
def _by_applying(goal: Equal, proceed: Proceed) -> Outcome | None:
    """f^{-1}(a) = b means f(b) = a."""
    match goal.left:
        case Term("call", (Term("inverse", (function,)) as inverse, argument)):
            glossary = glossary_of(goal.context.definitions)
            is_exact = not goal.approximate and not decimals_in(goal.right)
            is_worked_out = ops_in(goal.right).isdisjoint(["inverse", "pm"])
            if (
                glossary.formula(function)
                and not glossary.formula(inverse)
                and is_exact
                and is_worked_out
            ):
                outcome = proceed(replace(goal, left=call(function, goal.right), right=argument))
                if (found := outcome.witness) is None:
                    return outcome
                at = f"at {found.point}, " if found.point else ""
                sentence = f"{at}{show(function)} takes this to {found.left}, not to {found.right}"
                return replace(outcome, witness=Witness(sentence=sentence))
    return None
