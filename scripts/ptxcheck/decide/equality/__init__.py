"""Deciding whether two sides are equal, or one is the other properly rounded."""
