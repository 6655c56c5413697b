"""Malformed mathematics that shows in a formula alone, whatever it means.

`search` runs `signs`, `rows`, `bars` and `commands` over an element. Brackets without a partner
are found in scanning, and judged by `latex.balance`.
"""
