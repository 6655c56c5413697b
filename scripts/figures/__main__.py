"""`python -m figures` redraws the pictures that no longer match the notes."""

import sys
from pathlib import Path

from figures.gallery import redraw
from ptxcheck.model.errors import CannotCheck

try:
    changed = redraw(Path(__file__).resolve().parents[2])
except CannotCheck as error:
    sys.exit(f"Cannot draw the figures: {error}")
print(f"Redrew {', '.join(changed)}." if changed else "The figures match the notes.")
