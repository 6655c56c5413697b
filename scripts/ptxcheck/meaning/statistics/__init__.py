"""Reading the set-up of a problem in statistics: its data, and the values that it quotes.

`topics` says whether a section is about statistics, and `story` what has been told so far.
`quotes` reads a printed value, `mentions` what it is the value of, and `levels` a level.
The data are `observations`, `counts`, `summaries` or a `scatter`, in prose or in table `series`.
"""
