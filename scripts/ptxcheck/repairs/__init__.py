"""Edits of the source that mend a finding, for any rule. `api.fixes_for` is the way in.

`proposals` lists small edits, `excerpts` makes each in a copy of the text, `recheck` tells what
that does to the claims, and `search` says which are fixes and which one is safe.
"""
