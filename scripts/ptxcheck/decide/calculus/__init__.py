"""Deciding goals that hold derivatives, integrals, limits and series.

`derivatives/` are carried out exactly. `limits`, `integrals/` and `series/` are evaluated
numerically, through `memory`, and `symbolic` offers SymPy the few that it proves quickly.
`binders` compares two sides under such operators, `slips` finds mistakes that leave the value
unchanged, and `equations` decides whether a formula satisfies an equation.
"""
