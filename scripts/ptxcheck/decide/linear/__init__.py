"""Matrices.

`rows` decides row equivalence and `eigenvalues` a spectrum. In an equality, `identity` gives I its
size, and `generic` tries letters that have no entries.
"""
