"""Set-up for `scripts/build` and `scripts/test`. It runs before anything is installed."""

import io
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Python 3.11 or later is needed, and {sys.executable} is older.")

# A legacy code page may lack the letters of a path that we print.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")
