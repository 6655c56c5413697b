"""Where the `ptxcheck` command and `python -m ptxcheck` begin."""

import gc
import sys

from ptxcheck.model.limits import RARE_COLLECTION
from ptxcheck.pipeline.pool import SHARED_WORKERS


def main() -> int:
    # Most runs follow an edit, and are short enough that loading the code is half of the wait.
    SHARED_WORKERS.start()
    gc.set_threshold(*RARE_COLLECTION)
    from ptxcheck import cli

    status = cli.main()
    # The process is about to end, so nothing is gained by a last search for garbage.
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(main())
