"""Probabilities and moments, worked out from what the text says of its variables and events."""
