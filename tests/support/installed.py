"""ptxcheck as a user gets it: built, and installed in an environment outside this checkout."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

from support.offline import run_offline

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Environment:
    folder: Path
    home: Path

    def run(self, program, *arguments, cwd, env=None):
        """Run one of the environment's programs with no network. Both streams are in `stdout`."""
        isolated = {"PYTHONPATH": "", "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.defpath}"}
        command = (self.folder / "bin" / program, *arguments)
        return run_offline(*command, cwd=cwd, home=self.home, env=isolated | (env or {}))

    def pretext(self, *arguments, cwd, env=None):
        return self.run("python", "-m", "pretext", *arguments, cwd=cwd, env=env)

    def install(self, requirement):
        options = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
        done = self.run("python", "-m", "pip", "install", *options, requirement, cwd=self.folder)
        assert done.returncode == 0, done.stdout
        return self


def bare_environment(folder, home):
    """An environment that sees our libraries and PreTeXt, but not ptxcheck.

    A folder that a .pth file names is put on the path, but its own .pth files are not run.
    """
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    return Environment(folder, home)


def copy_package(folder):
    """What it takes to build the package."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "scripts/ptxcheck", folder / "scripts/ptxcheck", ignore=ignored)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        if (ROOT / name).exists():
            shutil.copy(ROOT / name, folder)
    return folder


def build_wheel(folder):
    command = (sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    subprocess.run(command, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    return wheel
