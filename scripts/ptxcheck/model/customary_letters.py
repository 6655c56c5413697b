"""What certain letters stand for when the text does not say."""

from __future__ import annotations

from ptxcheck.model.term import sym

X, Y, Z, T, THETA = map(sym, "xyztθ")
# What an expression is taken to be a function of, the likeliest first.
USUAL_VARIABLES = tuple(map(sym, "xtθuyzrswvφρ"))
# The name and the variable of a polar curve.
POLAR = (sym("r"), THETA)
# Given a formula in several letters, these take subscripts as partial derivatives. On any other
# letter a subscript is as likely to be a component or a label.
SURFACE_NAMES = frozenset(map(sym, "zwfF"))
# As exponents of a matrix.
TRANSPOSE_MARKS = (sym("T"), sym("t"))
