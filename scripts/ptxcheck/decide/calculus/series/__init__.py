"""Sums, products and series, under Σ or written with dots.

`sums` evaluates them and `convergence` tells whether they have a value. `dots` puts written terms
under Σ by one of the `patterns`. `truncated` compares series of which only the leading terms are
written, near their `centre`.
"""
