"""Vectors and matrices.

`claims` has what the rules share. `matrix_algebra` checks formulas in named arrays, and
`matrix_quantity` what prose and answers say of them. `row_reduction` has `row_operations` to read
the labels on arrows.
"""
