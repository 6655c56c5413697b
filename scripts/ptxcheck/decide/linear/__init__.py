"""Matrices: `rows` decides row equivalence, `eigenvalues` a spectrum, and `identity` sizes I."""
