"""The wait that a check adds to: `pretext build` of a source's HTML, with no gate."""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from xml.sax.saxutils import quoteattr

MANIFEST = """<project ptx-version="2" publication="."><targets>
<target name="web" format="html" source={file} publication="publication.ptx"/>
</targets></project>"""
PUBLICATION = """<publication>
<source><directories external="external" generated="generated"/></source>
<html><css theme="default-modern"/></html></publication>"""


def project_around(folder: Path, root: Path, scratch: Path) -> Path:
    """A project with one HTML target, whose source is a copy of the folder."""
    project = scratch / "build"
    shutil.copytree(folder, project / "source")
    manifest = MANIFEST.format(file=quoteattr(root.relative_to(folder).as_posix()))
    (project / "project.ptx").write_text(manifest, encoding="utf-8")
    (project / "publication.ptx").write_text(PUBLICATION, encoding="utf-8")
    (project / "source" / "ptxcheck.toml").unlink(missing_ok=True)
    (project / "source" / root.parent.relative_to(folder) / "external").mkdir(exist_ok=True)
    return project


class HtmlBuild:
    def __init__(self, project: Path) -> None:
        """The first build is not timed, since it also unpacks PreTeXt's resources."""
        self._project = project
        _build(project)
        # With no network, PreTeXt looks for a file that it ships under another name.
        for shipped in project.glob(".ptx/*/rs_cache/runestone_services.xml"):
            shutil.copyfile(shipped, shipped.with_name("rs_services.xml"))

    def seconds(self) -> float:
        start = time.perf_counter()
        done = _build(self._project)
        seconds = time.perf_counter() - start
        if not (self._project / "output" / "web" / "index.html").exists():
            raise SystemExit(f"{done.stdout[-2000:]}\npretext could not build the source")
        return seconds


def _build(project: Path) -> subprocess.CompletedProcess[str]:
    """With neither network nor Node.js, whose delays would flatter the check."""
    # A port that is bound but not listening refuses every request at once.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        return subprocess.run(
            [sys.executable, "-m", "pretext", "build", "web", "--no-generate"],
            cwd=project,
            env={
                "HOME": str(project),
                "PATH": str(Path(sys.executable).parent),
                "LANG": os.environ.get("LANG", "C.UTF-8"),
                "http_proxy": proxy,
                "https_proxy": proxy,
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
