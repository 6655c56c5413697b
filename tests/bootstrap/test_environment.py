import tomllib
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bootstrap.commands import ROOT
from bootstrap.environment import refresh


@pytest.fixture
def listing(tmp_path):
    file = tmp_path / "requirements.txt"
    file.write_text("one==1\n")
    return file


def test_an_install_is_repeated_only_after_a_change(tmp_path, listing):
    install = Mock()
    for content, installs in [("one==1", 1), ("one==1", 1), ("one==2", 2)]:
        listing.write_text(content)
        refresh(tmp_path / "stamp", [listing], install)
        assert install.call_count == installs


def test_a_failed_install_is_tried_again(tmp_path, listing):
    install = Mock(side_effect=[SystemExit(1), None])
    with pytest.raises(SystemExit):
        refresh(tmp_path / "stamp", [listing], install)
    refresh(tmp_path / "stamp", [listing], install)
    assert install.call_count == 2


def test_requirements_pin_all_that_the_project_asks_for():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = {}
    for pin in (Requirement(line) for line in lines if not line.startswith("#")):
        (specifier,) = pin.specifier
        assert specifier.operator == "=="
        pins[canonicalize_name(pin.name)] = specifier.version

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for group in [project["project"]["dependencies"], *project["dependency-groups"].values()]:
        for wanted in map(Requirement, group):
            assert pins[canonicalize_name(wanted.name)] in wanted.specifier
