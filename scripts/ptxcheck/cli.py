"""The `ptxcheck` command: its arguments, and how it ends."""

from __future__ import annotations

import argparse
import io
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from ptxcheck.model.errors import CannotCheck
from ptxcheck.report.terminal import palette_for, printable, short_path

PASSED, FAILED, COULD_NOT_CHECK = 0, 1, 2
# What a shell reports for a process ended by SIGINT and by SIGPIPE.
INTERRUPTED, BROKEN_PIPE = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = _parser().parse_args(arguments)
        status = _check(options)
        sys.stdout.flush()
    except CannotCheck as error:
        shown = CannotCheck(error.cause, error.file and short_path(error.file), error.line)
        print(f"ptxcheck: {printable(str(shown))}", file=sys.stderr)
        return COULD_NOT_CHECK
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except Exception:
        traceback.print_exc()
        print("ptxcheck: internal error; nothing is known about the notes", file=sys.stderr)
        return COULD_NOT_CHECK
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ptxcheck")
    parser.add_argument("paths", nargs="*", type=Path, default=[Path()])
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument("--strict", action="store_true")
    parser.add_argument("--no-cache", action="store_true")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--allow-include", type=Path, action="append", default=[])
    parser.add_argument("-v", "--verbose", action="store_true")
    return parser


def _check(options: argparse.Namespace) -> int:
    from ptxcheck.report import json_format
    from ptxcheck.report.run import run

    result = run(
        options.paths,
        strict=options.strict,
        jobs=options.jobs,
        use_cache=not options.no_cache,
        shared_folders=options.allow_include,
    )
    if options.format == "json":
        sys.stdout.write(json_format.render(result))
    else:
        from ptxcheck.report import text

        sys.stdout.write(text.render(result, palette_for(sys.stdout), options.verbose))
    return FAILED if result.failures else PASSED
