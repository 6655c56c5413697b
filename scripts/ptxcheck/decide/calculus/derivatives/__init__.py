"""Derivatives, carried out exactly before anything is evaluated.

`table` differentiates a term, and `operators` applies it to the notation in a goal. `implicit`
settles which letters vary, `partials` reads f_x and ∇, and `orders` tries an nth derivative.
"""
