"""Choosing the points at which terms are evaluated."""
