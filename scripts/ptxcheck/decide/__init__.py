"""Deciding goals: numbers refute, algebra proves.

`dispatch` is the way in. A decider judges its goal under each of its `readings`, once `lowering`
has put in its `definitions/`. It evaluates with `numeric/` at `points/`, proves with `symbolic/`,
and answers with one of the `outcomes` and a `witness`, or raises one of the `errors`. `equality/`,
`holds` and `misprints` decide the general goals, and each other folder those of one subject.
`tolerance` says what a printed number stands for. `terms`, `numerals`, `offsets` and `folding` are
small tools that they share.

Every module in this package is imported before the first goal is decided, so a module extends it
by registering a function, and nothing else has to be edited:

    a form of goal              @decider(Form)          dispatch.py
    the value of an op          @evaluates("op")        numeric/evaluate.py
    an op's SymPy form          @converts("op")         symbolic/convert.py

Rewritings of terms and special kinds of equality run in a fixed order, so `hooks` lists them.

Take SymPy, NumPy and SciPy from `libraries`, which imports them on first use.
"""
