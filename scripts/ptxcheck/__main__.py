"""Where the `ptxcheck` command and `python -m ptxcheck` begin."""

import sys

from ptxcheck.pipeline.pool import start_spare_worker
from ptxcheck.pipeline.stages import prepare_to_read


def main() -> int:
    # Most runs follow an edit, and are short enough that loading the code is half of the wait.
    start_spare_worker(prepare_to_read)
    from ptxcheck import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
