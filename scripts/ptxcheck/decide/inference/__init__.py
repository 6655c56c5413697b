"""Statistics as they are quoted: rounded, and often worked by hand from tables.

`agreement` decides whether a printed value is one of those derived, and `intervals` does so for
two ends together. `tails` stands in for the tables.
"""
