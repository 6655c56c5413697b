"""Statistics as they are quoted: rounded, and often worked by hand from tables.

`agreement` decides whether a printed value or interval is one of those derived.
`tails` stands in for the tables.
"""
