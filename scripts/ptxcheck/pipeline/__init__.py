"""Running the stages over documents: worker processes, and the cache."""
