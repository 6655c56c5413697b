"""Deciding an equality that has probabilities, moments or Φ in it.

`compare` tries each of the `readings` of the set-up, in a context from `contexts`. `by_hand` allows
for tables and rounding, and `identities` says when sides that stay unknown can still be at fault.
"""
