"""Something that was carried from one place to another, and changed on the way.

`formulas` tells a faulty copy from a new formula, for `other_problem` and `restated`. `numbers`
does the same for a number, for `substituted` and `requoted`. `stray_letters` is about letters.
"""
