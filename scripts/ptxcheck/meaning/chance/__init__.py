"""Reading a text on probability, for learners and rules alike.

`known` makes and looks up facts about chance. `laws_in_words`, `events_in_words` and `shorthand`
read phrases and names. `formulas` reads a density with its `ranges`. `tables` and `joint_tables`
read a table as a `listing`. `changes` says when a set-up may no longer hold.
"""
