"""From the atoms of a display to chains of relations.

`rows` cuts the display into rows and columns, and `chains` walks them, filling a `draft` for each
chain. It asks `breaks` whether a row carries on the one above, and `joiners` whether words or space
part two statements.
"""
