"""Likelihoods: their form, their exact maxima and their numerical fits.

`factors` takes a likelihood apart, and `general` tries one in `x_1, ..., x_n` on samples.
`formula`, `estimate`, `fitted` and `expected` decide the goals. `fitted` needs NumPy and SciPy,
through `optimizer` and the `surface` that it climbs, and `expected` averages over a `cloud`.
"""
