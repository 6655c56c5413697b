"""From files to a tree of blocks, words and mathematics with exact positions."""
