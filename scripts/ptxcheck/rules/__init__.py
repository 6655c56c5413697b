"""What the text claims, put as goals for `decide` to settle."""
