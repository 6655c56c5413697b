"""The table of cues. Each module holds one subject's rows, as `CUES`."""
