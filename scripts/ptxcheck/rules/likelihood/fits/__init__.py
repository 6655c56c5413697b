"""What a numerical fit reports besides its estimates.

`claims` has what they all share. The rule in `sentences` gathers the claims of `heights`,
`errors`, `matrices` and `wald`, and the rule in `tables` reads the same from a table. `akaike`
compares models by their printed scores, with no fit.
"""
