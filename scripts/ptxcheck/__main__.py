"""`python -m ptxcheck`."""

import sys

from ptxcheck.cli import main

if __name__ == "__main__":
    sys.exit(main())
