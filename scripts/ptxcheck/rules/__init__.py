"""One file for each kind of claim. Rules state goals and never decide them."""
