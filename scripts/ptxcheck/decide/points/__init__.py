"""Choosing the points at which terms are evaluated.

`domain.py` says which are allowed, `sampling.py` draws them, `constraints.py` moves them onto
assumed equations, and `survey.py` compares two terms at as many as it takes.
"""
