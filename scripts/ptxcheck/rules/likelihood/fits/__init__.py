"""What a numerical fit reports besides its estimates.

`claims` has what they share. `prose` is the rule for sentences, helped by `wald` and `matrices`,
and `tables` the rule for tables. `akaike` compares models by their printed scores, with no fit.
"""
