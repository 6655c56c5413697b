"""Running a command from the top of the repository."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def in_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def run(*command: str) -> int:
    """Show a command, run it, and return its exit status."""
    print(f"\n$ {shlex.join(command)}", flush=True)
    # Windows itself would look beside our own Python before the PATH, and would miss npm.cmd.
    program = shutil.which(command[0])
    if program is None:
        raise SystemExit(f"{command[0]} is not installed.")
    return subprocess.run([program, *command[1:]], cwd=ROOT).returncode


def require(*command: str) -> None:
    """Run a command, and stop with its exit status if it fails."""
    if status := run(*command):
        raise SystemExit(status)
