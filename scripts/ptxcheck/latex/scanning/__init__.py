"""From tokens to atoms.

`scanner` takes each token from one of two tables. `symbols` has those with no argument. `commands`
has the rest, with its rows from `decoration`, `lettering` and `environments`; `vocabulary` names
those that exist but are not read. Then `tidy`, `typed_brackets` and `numerals` join and correct
neighbouring atoms. `brackets` and `bars` nest them, and `strays` judges a bracket left over.
"""
