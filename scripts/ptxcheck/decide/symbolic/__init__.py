"""Exact algebra, which proves what the numbers suggest."""
