"""Where the `ptxcheck` command and `python -m ptxcheck` begin."""

import gc
import sys

from ptxcheck.model.limits import RARE_COLLECTION
from ptxcheck.pipeline.pool import start_spare_worker
from ptxcheck.pipeline.stages import prepare_to_read


def main() -> int:
    # Most runs follow an edit, and are short enough that loading the code is half of the wait.
    start_spare_worker(prepare_to_read)
    gc.set_threshold(*RARE_COLLECTION)
    from ptxcheck import cli

    status = cli.main()
    # The process is about to end, so nothing is gained by a last search for garbage.
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(main())
