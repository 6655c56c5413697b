"""Reading the likelihood that a problem sets up.

`names` knows `L(θ)` and `θ̂`. `models` finds the distribution, with `definitions` for its mean
function and `ranges` for its parameters; `implied` supplies one that the text does not name.
`pairing` puts it together with the data, and `categories` does both for a table of probabilities.
`setups` makes likelihoods of these, which convict if `trust` allows, and `written` does so of
the author's own formula. `estimates` reads what a sentence says the maximum is.
"""
