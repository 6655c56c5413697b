"""Deciding whether two sides are equal, or one is the other properly rounded.

`equal` is the decider. Before it compares the sides, hooks take what needs another reading:
`constants`, `inverses`, `units`, `plus_minus` and `loose`. Sides that differ may still be excused,
by `rounding` (with `approximations`), by `unknowns` or by `residues`. For the rest, `repair` looks
for a suggestion.
"""
