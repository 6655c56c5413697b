"""The one pass over a section, which builds its frames and carries the scope through them.

`walk` goes through the blocks, with `typed_structure`, `parts` for lists and tasks, `tables` and
`hints`. Prose is cut by `sentences`. Then `statements` takes each formula in turn: it settles
`calls`, finds the roles of its relations and lets the learners teach. `citations` brings in what an
`xref` points to.
"""
