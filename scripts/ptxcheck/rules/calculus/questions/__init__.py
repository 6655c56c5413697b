"""Answers to the tasks of calculus, re-derived from the question.

`givens` sorts what a question gives, and `results` finds what its reply comes to. Each other file
holds the rules for one kind of task.
"""
