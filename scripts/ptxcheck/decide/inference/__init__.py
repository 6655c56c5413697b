"""Statistics as they are quoted: rounded, and often worked by hand from tables.

`agreement` decides whether a printed value is one of those derived, and `tails` is the tables.
"""
