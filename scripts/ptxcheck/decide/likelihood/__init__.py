"""Likelihoods: their form, their exact maxima and their numerical fits."""
