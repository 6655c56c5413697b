"""What is shown in a browser: the instructor's `page`, and the students' `marks`.

Both build their `markup` as a tree, and give MathJax only what `formula` passes as safe.
"""
