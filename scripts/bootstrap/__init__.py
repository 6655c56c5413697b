"""Set-up for `scripts/build` and `scripts/test`. It runs before anything is installed."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Python 3.11 or later is needed, and {sys.executable} is older.")
