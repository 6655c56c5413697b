"""Replies checked against what was asked, and against each other."""
