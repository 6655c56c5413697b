"""The tasks of calculus, and what their answers must be.

`givens` sorts what a question gives, and `task` pairs that with a reply. Each other file works out
the answers for one subject.
"""
