"""What a run found, written for people and for programs.

`run` makes a run, shows its `progress`, and applies the `baseline/`. Its `result` says whether the
notes pass, and `fixing` makes its safe fixes.
`outline` finds the example and section around a finding. `wording/` is what every
report says, `formats/` has the reports in text, and `html/` those for a browser.
"""
