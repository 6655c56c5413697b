import pytest

from support.installed import bare_environment, build_wheel


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """A new home folder, shared since PreTeXt unpacks itself into it."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def installed(tmp_path_factory, home):
    """An environment with ptxcheck from a wheel."""
    wheel = build_wheel(tmp_path_factory.mktemp("dist"))
    return bare_environment(tmp_path_factory.mktemp("venv"), home).install(wheel)
