"""Sequences: `listings` checks listed terms, and `recurrences` what is drawn from a recurrence."""
