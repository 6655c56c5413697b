"""Where conditions on one unknown hold, and where functions are greatest.

`follows` is the way in. It tries the shortcut in `multiples`, and fixes the other letters as
`parameters`. Then `zeros/` finds where the `conditions` may change, `overlap` compares them along
the `real_line`, `differences` says which are allowed, and `witness` words the others. `systems`
and `extremum` use the same tools.
"""
