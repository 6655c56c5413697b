"""Deciding goals that hold derivatives, integrals, limits and series.

`derivatives/` are carried out exactly. `limits` (by `extrapolation`), `integrals/` and `series/`
are evaluated numerically within the bounds of `costly`, and `symbolic` offers SymPy the few that it
proves quickly. `binders` compares two sides under such operators, `slips` finds mistakes that the
values do not show, and `equations` decides whether a formula satisfies an equation.
"""
