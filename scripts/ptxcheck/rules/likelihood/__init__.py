"""Likelihoods, estimates and fitted models, re-derived from the model and the data."""
