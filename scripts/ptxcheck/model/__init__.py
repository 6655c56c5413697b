"""The types that the stages pass on. Standard library only.

A `document` is blocks with positions in their `source`, and a `formula` is chains of sides. A side
is a `term`, which `trees` searches and rewrites, and `text` prints with `notation`. A rule makes a
`claim`, whose routes each have a `goal`, general or from `forms/`. The result is a `finding`,
perhaps with one of the `reasons`.

`chance` and `laws` say how facts about probability are written, on the table of `distributions`.
`customary_letters`, `settings`, `limits` and `errors` are what their names say, and `discovery` is
how registries fill themselves.
"""
