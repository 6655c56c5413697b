"""What each kind of sentence or table adds to the scope. See `meaning.learners`."""
