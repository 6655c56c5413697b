"""Reading the tables, formulas and lists of a text on probability, for learners and rules alike."""
