"""What a text teaches about chance. `model.chance` says how the facts are written.

`conventions`, `notation`, `events` and `sums` settle what is written. Distributions come from
`variables` (named laws), `descriptions` (tables and formulas), and the stories of `trials`,
`arrivals` and `diagnosis`. `independence` relates them, and `again` ends a law whose letter is
reused. Learners run in the order of their files' names, and the last wins.
"""
