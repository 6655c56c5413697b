"""The types that the stages share. Standard library only."""
