"""Reading the likelihood that a problem sets up, from its model and its data.

`names` knows `L(θ)` and `θ̂`. `models` finds the distribution, with `definitions` for its mean
function and `ranges` for its parameters. `pairing` puts it together with the data, and
`categories` does both for a table of probabilities. `setups` is what the rules call.
"""
