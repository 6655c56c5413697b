import shutil

import pytest

from bootstrap.commands import ROOT
from support.offline import run_offline

SKIPPERS = {
    "test": "import pytest\n@pytest.mark.needs('no-such-program')\ndef test_it(): pass\n",
    "module": "import pytest\npytest.importorskip('no_such_module')\n",
}


@pytest.mark.parametrize("skipper", SKIPPERS)
@pytest.mark.parametrize(("ci", "outcome"), [("", "1 skipped"), ("true", "1 error")])
def test_a_skip_is_an_error_in_ci(tmp_path, skipper, ci, outcome):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_it.py").write_text(SKIPPERS[skipper])
    env = {"CI": ci, "PYTHONPATH": str(ROOT / "scripts"), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    assert outcome in run_offline("pytest", cwd=tmp_path, home=tmp_path, env=env).stdout
