"""Where the author stands on a formula.

`roles` says what each relation is doing, and `voices` who is speaking. `assertion` is the test,
for every rule, of whether something is said outright. `commitment` says what one link of a chain
is if it is false: it asks `standing` whether the author stands behind it, `lookalikes` whether it
is ordinary arithmetic, and `equations` whether it is meant for all values. Those go by the
`topics` of the section and the `shapes` of the sides.
"""
