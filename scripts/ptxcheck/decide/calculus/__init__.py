"""Derivatives, integrals, limits, sums and ellipses."""
