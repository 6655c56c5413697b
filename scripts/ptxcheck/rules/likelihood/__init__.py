"""Likelihoods, estimates and fitted models, derived again from the model and the data.

`function` checks the likelihood as written, and `estimates` where it is greatest. `fits/` checks
what a numerical fit reports. All make their routes with `routes`.
"""
