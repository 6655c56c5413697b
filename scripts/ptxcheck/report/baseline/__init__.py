"""The findings that a project has recorded, so that only new ones fail.

`file` reads and writes the record, and `matching` pairs its entries with the findings of a run.
`since` matches a run against the findings of a git revision in the same way.
"""
