"""The ways into the checker other than its command.

`adopt` is `ptxcheck init`, and `opt_in` tells whether a project has run it.
The build gate: `hook` waits for PreTeXt, `gate` wraps its build, `checked_build` checks the notes,
and `stylesheet` adds the marks.
pytest: `pytest_plugin` is the entry point, and `pytest_items` makes the tests.
`watch` is `--watch`.
"""
