"""Deciding an equality that has probabilities, moments or Φ in it.

`compare` tries each of the `readings` of the set-up, and `by_hand` allows for tables and rounding.
"""
