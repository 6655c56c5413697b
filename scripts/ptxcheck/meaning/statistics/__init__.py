"""Reading the set-up of a problem in statistics: its data, and the values that it quotes.

`topics` says whether a section is about statistics, and `story` what has been told so far.
`wording` notices words that may have changed it.
`quotes` and `levels` read printed values, and `mentions` says which of the `quantities` each is.
The data stand in prose or in the `series` of a table. They are `observations`, `counts` of
successes, `arrivals` in time, or a `scatter` of points.
"""
