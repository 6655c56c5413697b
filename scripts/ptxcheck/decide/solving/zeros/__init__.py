"""The zeros of a term in one variable.

`finder` splits it into `factors`, solves those that are `polynomials` or can be undone, and leaves
the rest to `scan`.
"""
