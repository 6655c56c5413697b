"""Likelihoods, estimates and fitted models, derived again from the model and the data.

Each rule has the file of its name. All but `akaike`, which needs no fit, make their `claims` from
the problem's set-ups.
"""
