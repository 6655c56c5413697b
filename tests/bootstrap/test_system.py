import io
import os

import pytest

from bootstrap import system

PACKAGES = {"here": lambda: True, "absent": lambda: False}
INSTALL = ["apt-get update", "apt-get install -y --no-install-recommends absent"]
WITH_SUDO = [f"sudo {command}" for command in INSTALL]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Set up a machine whose apt-get and sudo only take notes, and return a reader of them."""

    def set_up(*, root=False, ci=False, typed=None, programs=("apt-get", "sudo"), status=0):
        log = tmp_path / "log"
        log.touch()
        for program in programs:
            (tmp_path / program).write_text(
                f'#!/bin/sh\necho "{program} $*" >> "{log}"\nexit {status}\n'
            )
            (tmp_path / program).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("CI", "true" if ci else "")
        monkeypatch.setattr(os, "geteuid", lambda: 0 if root else 1000)
        monkeypatch.setattr("sys.stdin", io.StringIO("y") if typed is None else Terminal(typed))
        return lambda: log.read_text().splitlines()

    return set_up


@pytest.mark.parametrize(
    ("situation", "expected"),
    [({"root": True}, INSTALL), ({"ci": True}, WITH_SUDO), ({"typed": "Yes\n"}, WITH_SUDO)],
)
def test_it_installs_as_root_in_ci_or_after_a_yes(machine, situation, expected):
    commands = machine(**situation)
    assert system.provide(PACKAGES) == []
    assert commands() == expected


@pytest.mark.parametrize(
    "situation",
    [
        {},
        {"typed": "\n"},
        {"typed": "no\n"},
        {"typed": ""},
        {"typed": "y\n", "programs": ["apt-get"]},
        {"root": True, "programs": []},
    ],
)
def test_otherwise_it_installs_nothing(machine, situation):
    commands = machine(**situation)
    assert system.provide(PACKAGES) == ["absent"]
    assert commands() == []


def test_nothing_runs_when_nothing_is_missing(machine):
    commands = machine(root=True)
    assert system.provide({"here": lambda: True}) == []
    assert commands() == []


def test_a_failed_install_leaves_the_rest_to_be_done(machine):
    machine(root=True, status=100)
    assert system.provide(PACKAGES) == ["absent"]


def test_a_failed_install_stops_ci(machine):
    machine(root=True, ci=True, status=100)
    with pytest.raises(SystemExit, match="apt-get install"):
        system.provide(PACKAGES)


def test_nothing_goes_on_without_venv(machine):
    machine()
    with pytest.raises(SystemExit, match="python3-venv"):
        system.provide({"python3-venv": lambda: False})


def test_the_advice_is_one_command(machine):
    machine()
    assert system.advice("No PDF", ["absent"]).split("\n")[-2].strip() == " && ".join(WITH_SUDO)


def test_all_of_tex_is_missing_from_a_bare_machine(machine):
    machine()
    assert system.missing(system.TEX) == list(system.TEX)
