"""Rules for what a text on probability claims beyond its steps.

`claims` has what they share. `tables`, `densities` and `finite_sets` check a set-up, `verdicts`,
`named_moments` and `answers` (to what is `asked`) what is concluded from it, and `reference_tables`
what is printed for look-up. `bounds` and `symbols` find slips that need no set-up.
"""
