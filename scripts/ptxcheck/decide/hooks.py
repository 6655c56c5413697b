"""What each subject adds to comparing and to lowering, in the order in which it is tried.

`comparisons` and `lowering` give the contracts of these functions.
"""

from __future__ import annotations

from ptxcheck.decide.calculus import binders, givens, slips
from ptxcheck.decide.calculus.derivatives import implicit, operators, orders, partials
from ptxcheck.decide.calculus.integrals import bars, indefinite
from ptxcheck.decide.calculus.series import dots, truncated
from ptxcheck.decide.comparisons import Comparison
from ptxcheck.decide.equality import constants, inverses, loose, plus_minus, ranges, units
from ptxcheck.decide.likelihood import general
from ptxcheck.decide.linear import generic, identity, kinds
from ptxcheck.decide.lowering import Pass
from ptxcheck.decide.probability import finite_sets
from ptxcheck.decide.probability.equality import compare
from ptxcheck.model.term import CHANCE_OPS

# These see the sides as the author wrote them. What they pass on is expanded and lowered.
ON_WRITTEN_SIDES: tuple[Comparison, ...] = (
    compare.with_chance,
    general.over_small_samples,
    finite_sets.with_listed_sets,
    bars.name_the_variable,
    constants.letter_or_constant,
    constants.letter_or_imaginary,
    bars.antiderivative_under_the_bar,
    orders.nth_derivative,
    implicit.total_differentials,
    indefinite.change_of_variable,
    implicit.differentiate_implicitly,
    inverses.by_applying,
    truncated.written_terms,
)

# These see the lowered sides. What they pass on is evaluated as it is.
ON_LOWERED_SIDES: tuple[Comparison, ...] = (
    slips.stray_letter,
    units.compare_quantities,
    identity.with_identity_matrices,
    kinds.for_any_sets,
    kinds.for_any_vectors,
    kinds.for_complex_numbers,
    generic.for_any_matrices,
    indefinite.up_to_a_constant,
    plus_minus.compare_values,
    truncated.leading_terms,
    binders.numerical_estimate,
    binders.without_a_value,
    slips.miscopied_body,
    ranges.on_its_range,
    binders.equal_bodies,
    constants.stand_ins,
    loose.loose_notation,
)

# The passes of `lower`, before and after definitions are expanded, each with the ops that call it.
BEFORE_EXPANDING: tuple[Pass, ...] = (
    (dots.read_dots, {"dots"}),
    (partials.subscripts_as_partials, {"index"}),
    (partials.vector_operators, {"fn"}),
    (compare.by_the_first_reading, CHANCE_OPS),
)
AFTER_EXPANDING: tuple[Pass, ...] = (
    (dots.read_dots, {"dots"}),
    (givens.by_limit_laws, {"lim"}),
    (givens.by_linearity, {"int"}),
    (operators.carry_out, {"diff", "prime", "at", "bar"}),
    (plus_minus.spell_out_members, {"pm"}),
)
