"""Replies checked against what was asked, and against each other.

`asked` reads a question, `replies` its result, and `claims` sets the two equal. The rules that
re-derive a result are `answer`, `points_and_lines`, `agreement` and `in_words`. Those in `copying/`
find what was carried over wrongly.
"""
