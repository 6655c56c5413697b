"""Running a program as on a machine with no network and a new home folder."""

import os
import socket
import subprocess
import sys
from pathlib import Path


def run_offline(*command, cwd, home, env=None):
    """Run a program from this Python's environment. Both its streams end up in `stdout`."""
    home.mkdir(exist_ok=True)
    # A port that is bound but not listening refuses every request that is sent to it.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        offline = {
            "HOME": str(home),
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
            **dict.fromkeys(["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"], proxy),
            **dict.fromkeys(["no_proxy", "NO_PROXY"], ""),
            "npm_config_offline": "true",
        }
        return subprocess.run(
            [str(part) for part in command],
            cwd=cwd,
            env=os.environ | offline | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
