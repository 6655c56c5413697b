"""The VS Code extension. Its own tests are in `editors/vscode/extension.test.js`."""

import json
import subprocess
import sys
import zipfile

import pytest

from bootstrap.commands import ROOT
from bootstrap.environment import EXTENSION


def succeed(*command):
    done = subprocess.run(command, cwd=EXTENSION, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.needs("npm")
def test_it_packs_with_what_it_needs_and_passes_its_checks(tmp_path):
    succeed(sys.executable, ROOT / "scripts/pack-extension", tmp_path / "ptxcheck.vsix")
    with zipfile.ZipFile(tmp_path / "ptxcheck.vsix") as packed:
        names = {name.removeprefix("extension/") for name in packed.namelist()}
        manifest = json.loads(packed.read("extension/package.json"))
    assert {manifest["main"], "find.js", "node_modules/vscode-languageclient/package.json"} <= names
    assert not [name for name in names if name.startswith("node_modules/typescript")]
    assert manifest["capabilities"]["untrustedWorkspaces"]["supported"] is False
    assert "languages" not in manifest["contributes"], "PreTeXt Tools defines the language"
    succeed("npm", "test")


def test_its_lock_file_names_no_registry():
    packages = json.loads((EXTENSION / "package-lock.json").read_text())["packages"]
    assert not [name for name, package in packages.items() if "resolved" in package]
