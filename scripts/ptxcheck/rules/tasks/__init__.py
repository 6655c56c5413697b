"""Replies checked against what was asked, and against each other.

`replies` reads a result, and `copies` tells a faulty copy from something new. `options` is a part
of `restated`, and `named_values` of `requoted`. Each other file is a rule.
"""
