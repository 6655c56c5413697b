"""The forms of goal beyond those in `model.goal`, one module for each subject."""
