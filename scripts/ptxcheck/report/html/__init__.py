"""What is shown in a browser: the instructor's `page`, and the students' `marks`.

The page has the `coverage` view of each section, and a mark stands in one of a block's `slots`.
Both build their `markup` as a tree.
"""
