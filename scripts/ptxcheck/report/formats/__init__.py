"""One module for each report in text, with a `render` function.

`text`, `json_report`, `github` and `sarif` report a run. `explanation` and `rule_list` are the
output of `ptxcheck explain` and `ptxcheck rules`.
"""
