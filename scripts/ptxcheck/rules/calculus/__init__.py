"""Answers to the tasks of calculus, re-derived from the question."""
