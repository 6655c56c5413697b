"""Putting an answer back, which needs no understanding of the words or the method.

`answers` go back into their questions, `points` into their curves, `values` into their systems,
and the entries of `columns` into their headings.
"""
