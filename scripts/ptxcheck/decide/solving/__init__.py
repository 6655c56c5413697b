"""Where conditions on one unknown hold, and where functions are greatest."""
