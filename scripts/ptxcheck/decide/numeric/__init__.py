"""Evaluating terms at a point: exact while possible, with mpmath otherwise."""
