"""Integrals: indefinite ones by differentiating, and definite ones in floating point.

`indefinite` and `bars` compare antiderivatives. `definite` evaluates an integral with `quadrature`
on the arrays of `grid`, once `components` has written out its vectors. `regions` finds the ends of
an integral between two graphs.
"""
