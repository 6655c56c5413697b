"""The `ptxcheck` command: its arguments, and how it ends."""

from __future__ import annotations

import errno
import io
import os
import sys
import traceback
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path

from ptxcheck import __version__, api
from ptxcheck.model.errors import CannotCheck
from ptxcheck.report.baseline.matching import record_baselines
from ptxcheck.report.formats import github, json_report, text
from ptxcheck.report.result import Result
from ptxcheck.report.run import run
from ptxcheck.report.wording import summary
from ptxcheck.report.wording.findings import error_line
from ptxcheck.report.wording.palette import palette_for
from ptxcheck.report.wording.paths import short_path
from ptxcheck.report.wording.plain import counted, printable

PASSED, FAILED, COULD_NOT_CHECK = 0, 1, 2
# What a shell reports for a process ended by SIGINT and by SIGPIPE.
INTERRUPTED, BROKEN_PIPE = 130, 141

EPILOGUE = """\
other commands:
  ptxcheck explain FILE:LINE  show how a line was read and decided
  ptxcheck rules [NAME]       list the rules, or explain one
  ptxcheck init               turn on the build gate, the marks and pytest in a project
  ptxcheck baseline           record today's findings, so that only new ones fail
  ptxcheck server             serve an editor, over the Language Server Protocol

exit status: 0 passes, 1 something is wrong, 2 could not check"""


def main(arguments: Sequence[str] | None = None) -> int:
    _set_up_streams()
    words = list(sys.argv[1:] if arguments is None else arguments)
    command = COMMANDS[words.pop(0)] if words and words[0] in COMMANDS else _check
    try:
        status = command(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except CannotCheck as error:
        return _could_not_check(error_line(error))
    except OSError as error:
        if not _is_closed_pipe(error):
            return _could_not_check(printable(str(error)))
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except Exception:
        # Python's own status for a crash is 1, which would say that the notes are wrong.
        traceback.print_exc()
        return _could_not_check("internal error; the notes were not checked")
    return status


def _set_up_streams() -> None:
    """A terminal keeps its encoding. A pipe gets UTF-8, not the legacy code page of Windows."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        # Otherwise the classic console prints the codes of colours as text.
        just_fix_windows_console()


def _is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def _could_not_check(cause: str) -> int:
    print(f"ptxcheck: {cause}", file=sys.stderr)
    return COULD_NOT_CHECK


def _check(words: list[str]) -> int:
    parser = ArgumentParser(
        "ptxcheck",
        description="Check the mathematics of a PreTeXt document.",
        epilog=EPILOGUE,
        formatter_class=RawDescriptionHelpFormatter,
    )
    _add_run_options(parser)
    parser.add_argument("--format", choices="text json github sarif html".split(), default="text")
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="list unchecked and baselined claims too"
    )
    parser.add_argument(
        "--since", metavar="REV", help="fail only on findings that this git revision did not have"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("-w", "--watch", action="store_true", help="check again on each save")
    mode.add_argument("--fix", action="store_true", help="apply safe fixes, and offer the others")
    mode.add_argument("--diff", action="store_true", help="print the safe fixes as a patch")
    parser.add_argument("--version", action="version", version=f"ptxcheck {__version__}")
    options = parser.parse_intermixed_args(words)
    if options.watch:
        from ptxcheck.integration.watch import watch

        watch(lambda: _check_and_go_on(options))
    return _check_once(options)


def _check_and_go_on(options: Namespace) -> None:
    try:
        _check_once(options)
    except CannotCheck as error:
        _could_not_check(error_line(error))


def _check_once(options: Namespace) -> int:
    try:
        if options.fix or options.diff:
            return _fix(options)
        result = _run(options, options.since)
    except CannotCheck as error:
        if options.format == "github":
            sys.stdout.write(github.render_error(error))
        raise
    return _conclude(result, options)


def _fix(options: Namespace) -> int:
    from ptxcheck.report.fixing import Fixing

    fixing = Fixing(lambda: _run(options, options.since), options.jobs)
    if options.diff:
        if sys.stdout.isatty():
            for line in fixing.patch():
                print(printable(line.decode(errors="replace").rstrip()))
        else:
            sys.stdout.buffer.writelines(fixing.patch())
        status = FAILED if fixing.counts else PASSED
    else:
        errors = [_could_not_check(error_line(error)) for error in fixing.write()]
        status = max([_conclude(fixing.result, options), *errors])
    sys.stdout.flush()
    print(summary.fixed(fixing.counts, fixing.result, is_written=options.fix), file=sys.stderr)
    return status


def _conclude(result: Result, options: Namespace) -> int:
    sys.stdout.write(_report(result, options.format, options.verbose))
    if not (failures := result.failures):
        return PASSED
    return COULD_NOT_CHECK if all(finding.unfinished for finding in failures) else FAILED


def _report(result: Result, style: str, verbose: bool) -> str:
    match style:
        case "json":
            return json_report.render(result)
        case "github":
            github.add_job_summary(result)
            return github.render(result, verbose)
        case "sarif":
            from ptxcheck.report.formats import sarif

            return sarif.render(result, verbose)
        case "html":
            from ptxcheck.report.html import page

            return page.render(result)
    return text.render(result, palette_for(sys.stdout), verbose)


def _baseline(words: list[str]) -> int:
    parser = ArgumentParser(
        "ptxcheck baseline", description="Record today's findings, so that only new ones fail."
    )
    _add_run_options(parser)
    for file, count in record_baselines(_run(parser.parse_intermixed_args(words))):
        print(f"Recorded {counted(count, 'finding')} in {printable(short_path(file))}.")
    return PASSED


def _explain(words: list[str]) -> int:
    from ptxcheck.report.formats import explanation

    parser = ArgumentParser("ptxcheck explain", description="Show how a line was read and decided.")
    parser.add_argument("place", metavar="FILE:LINE", type=_place)
    _add_include_option(parser)
    options = parser.parse_args(words)
    file, line = options.place
    explanations = api.explain(file, line, options.allow_include)
    sys.stdout.write(explanation.render(explanations, palette_for(sys.stdout)))
    return PASSED


def _rules(words: list[str]) -> int:
    from ptxcheck.report.formats import rule_list

    parser = ArgumentParser("ptxcheck rules", description="List the rules, or explain one.")
    parser.add_argument("name", metavar="NAME", nargs="?")
    sys.stdout.write(rule_list.render(parser.parse_args(words).name))
    return PASSED


def _init(words: list[str]) -> int:
    from ptxcheck.integration.adopt import init

    parser = ArgumentParser(
        "ptxcheck init", description="Turn ptxcheck on in a project. No file is overwritten."
    )
    parser.add_argument("folder", metavar="FOLDER", nargs="?", type=Path, default=Path())
    parser.add_argument(
        "--source",
        metavar="URL",
        help="what the workflow installs ptxcheck from (default: what this copy came from)",
    )
    options = parser.parse_args(words)
    for line in init(options.folder, options.source):
        print(printable(line))
    return PASSED


def _server(words: list[str]) -> int:
    from ptxcheck.server.protocol import serve

    parser = ArgumentParser(
        "ptxcheck server", description="Serve an editor, over the Language Server Protocol."
    )
    parser.add_argument("--stdio", action="store_true", help="the default; some editors pass it")
    parser.parse_args(words)
    serve()
    return PASSED


COMMANDS: dict[str, Callable[[list[str]], int]] = {
    "baseline": _baseline,
    "explain": _explain,
    "init": _init,
    "rules": _rules,
    "server": _server,
}


def _add_run_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        type=Path,
        help="a project folder (default: the one you stand in), a root file or an included file",
    )
    parser.add_argument("--strict", action="store_true", help="suspect and unchecked claims fail")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    parser.add_argument("--jobs", metavar="N", type=_positive, help="default: one for each core")
    _add_include_option(parser)


def _add_include_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--allow-include",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="admit includes from this folder outside the project",
    )


def _run(options: Namespace, since: str | None = None) -> Result:
    return run(
        options.paths or [Path()],
        strict=options.strict,
        jobs=options.jobs,
        use_cache=not options.no_cache,
        shared_folders=options.allow_include,
        since=since,
    )


def _positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        raise ArgumentTypeError(f"{word!r} is not a positive whole number")
    return int(word)


def _place(word: str) -> tuple[Path, int]:
    """FILE:LINE, or FILE:LINE:COLUMN as a finding prints it."""
    file, colon, line = word.rpartition(":")
    if not colon or not line.isdecimal():
        raise ArgumentTypeError(f"{word!r} is not FILE:LINE")
    if file.rpartition(":")[2].isdecimal() and ":" in file:
        file, _, line = file.rpartition(":")
    return Path(file), _positive(line)
