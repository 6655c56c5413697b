"""What a text teaches about chance. `model.chance` says how the facts are written."""
