"""The Python environment in .venv and the npm packages in node_modules, each made when stale."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

from bootstrap.commands import ROOT, require

VENV = ROOT / ".venv"
EXTENSION = ROOT / "editors" / "vscode"


def refresh(stamp: Path, inputs: Iterable[Path], install: Callable[[], None]) -> None:
    """Call `install`, unless the stamp shows that it has already finished for these inputs."""
    listing = "".join(
        f"{hashlib.sha256(path.read_bytes()).hexdigest()} {path}\n" for path in inputs
    )
    if stamp.exists() and stamp.read_text(encoding="utf-8") == listing:
        return
    stamp.unlink(missing_ok=True)
    install()
    stamp.write_text(listing, encoding="utf-8")


def programs_of(environment: Path) -> str:
    """Its folder of programs: `bin`, or `Scripts` on Windows."""
    return sysconfig.get_path("scripts", "venv", vars={"base": str(environment)})


def activate_python() -> None:
    """Bring .venv up to date, and put it first on the PATH of every later command."""
    os.environ["PATH"] = os.pathsep.join([programs_of(VENV), *os.get_exec_path()])
    if not _venv_is_usable():
        print(f"Making {VENV}", flush=True)
        venv.create(VENV, clear=True, symlinks=sys.platform != "win32", with_pip=True)
    # An editable install copies its .pth files, so a change to one needs a new install.
    start_up_files = sorted((ROOT / "scripts").rglob("*.pth"))
    inputs = [ROOT / "requirements.txt", ROOT / "pyproject.toml", *start_up_files]
    refresh(VENV / "installed.txt", inputs, _install_python_packages)


def _venv_is_usable() -> bool:
    """An environment breaks when its Python is removed, or when its folder is moved."""
    python, pip = (shutil.which(name, path=programs_of(VENV)) for name in ("python", "pip"))
    if python is None or pip is None or bytes(VENV) not in Path(pip).read_bytes():
        return False
    # On Windows it is a launcher, which outlasts the Python that it launches.
    return subprocess.run([python, "--version"], capture_output=True).returncode == 0


def _install_python_packages() -> None:
    install = ("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    require(*install, "--requirement", "requirements.txt")
    require(*install, "--no-deps", "--no-build-isolation", "--editable", ".")
    # An editable install has no bytecode, and where Python may write none every run compiles.
    require("python", "-m", "compileall", "-q", "scripts/ptxcheck")


def install_node_packages(folder: Path) -> None:
    """Fetch the packages of a folder's lock file. Without npm, tests that need them are skipped."""
    lock = folder / "package-lock.json"
    if lock.exists() and shutil.which("npm"):
        command = (
            "npm",
            "ci",
            "--prefix",
            str(folder),
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
        )
        refresh(folder / "node_modules" / "installed.txt", [lock], lambda: require(*command))


def install_actionlint() -> None:
    """Debian has no actionlint, but conda-forge does. Without it the workflows go unlinted."""
    folder = VENV / "actionlint"
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(folder / "bin")])
    if not shutil.which("actionlint") and shutil.which("micromamba"):
        options = ("--quiet", "--yes", "--prefix", str(folder), "--channel", "conda-forge")
        require("micromamba", "create", *options, "actionlint")
