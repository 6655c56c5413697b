"""Probabilities and moments, worked out from what the text says of its variables and events.

`shapes` has the two forms of a known distribution, and `setup` finds each variable's in a goal's
context, under one `reading`. `working/` turns a probability or moment into ordinary mathematics.
The goals are decided by `equality/` (steps), `finite_sets`, `validity` (tables and densities) and
`verdicts` (independence).
"""
