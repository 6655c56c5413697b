"""What a text tells of a statistical problem: its `data`, its `models` and its `values`.

`learners` puts them in the scope, and notes each number that none of them accounts for.
"""
