"""The likelihood that a problem sets up.

`names` knows `L(θ)` and `θ̂`. `models` completes the problem's distribution, `pairing` puts it
together with the data, and `ranges` bounds its parameters. `setups` makes likelihoods of these, and
of the author's own formula. `notation` says what `I(θ)`, `M(t)` or an estimator means under one.
"""
