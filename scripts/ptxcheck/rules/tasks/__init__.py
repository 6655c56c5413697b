"""Replies checked against what was asked, and against each other.

`replies` reads a result, and `copies` tells a faulty copy from something new. Each other file is
a rule.
"""
