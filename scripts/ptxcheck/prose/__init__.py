"""Turns of phrase.

`cues/` has the rows, one file for each subject. `cue.py` finds them in a sentence, `keywords.py`
makes that quick, and `numbers.py` reads the numbers in their slots.
"""
