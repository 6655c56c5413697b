"""Rules about sequences that are given by a recurrence or a formula."""
