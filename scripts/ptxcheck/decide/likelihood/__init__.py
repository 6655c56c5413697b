"""Likelihoods: their form, their exact maxima and their numerical fits.

`factors` takes a likelihood apart, and `general` tries one in `x_1, ..., x_n` on samples.
`formula`, `values`, `estimate` and `fitted` each decide one form of goal. Only the last needs
NumPy and SciPy, through `optimizer` and the `surface` that it climbs.
"""
