"""Vectors and matrices.

`claims` has what the rules share. `algebra` checks formulas in named arrays, and `quantities` and
`eigen` what the prose says of them. `augmented` sets a matrix against its system, and
`row_reduction` follows it from there, with `row_operations` to read the labels on arrows.
"""
