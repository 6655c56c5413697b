import pytest

from support.projects import RIGHT, UNREAD, WRONG, example, write_project


@pytest.fixture
def run_pytest(installed, tmp_path):
    def run(*words):
        done = installed.run(
            "python",
            "-m",
            "pytest",
            "-v",
            "-o",
            "console_output_style=classic",
            *words,
            cwd=tmp_path,
        )
        lines = [line.strip() for line in done.stdout.splitlines() if line.startswith("source/")]
        return done, [line for line in lines if line.endswith(("PASSED", "FAILED"))]

    return run


@pytest.mark.parametrize("words", [[], ["source"], ["source/lesson.ptx"]])
def test_each_example_is_one_test(run_pytest, tmp_path, words):
    examples = example("Area: a square", RIGHT) + example("Cost", WRONG) + example("Cost", RIGHT)
    write_project(tmp_path, examples + WRONG)
    done, tests = run_pytest(*words)
    assert tests == [
        "source/lesson.ptx::example Area a square PASSED",
        "source/lesson.ptx::example Cost FAILED",
        "source/lesson.ptx::example Cost (2) PASSED",
        "source/lesson.ptx::outside the examples FAILED",
    ]
    assert "source/lesson.ptx:6:19  wrong  [step]" in done.stdout


def test_a_test_can_be_run_by_its_id(run_pytest, tmp_path):
    write_project(tmp_path, example("Area", RIGHT) + example("Cost", WRONG))
    done, _ = run_pytest("source/lesson.ptx::example Area")
    assert "= 1 passed in " in done.stdout


def test_strict_and_the_baseline_apply(run_pytest, installed, tmp_path):
    write_project(tmp_path, UNREAD, settings="strict = true")
    assert run_pytest()[0].returncode == 1
    installed.run("ptxcheck", "baseline", cwd=tmp_path)
    assert run_pytest()[0].returncode == 0
    write_project(tmp_path, RIGHT)
    assert "stale in the baseline" in run_pytest()[0].stdout


def test_a_file_that_no_root_includes_is_checked_only_by_name(run_pytest, tmp_path):
    write_project(tmp_path, RIGHT)
    (tmp_path / "source/draft.ptx").write_text(WRONG)
    assert run_pytest("source")[0].returncode == 0
    assert run_pytest("source/draft.ptx")[0].returncode == 1


def test_a_named_file_needs_no_manifest(run_pytest, tmp_path):
    (tmp_path / "ptxcheck.toml").touch()
    (tmp_path / "handout.ptx").write_text(WRONG)
    assert run_pytest("handout.ptx")[0].returncode == 1


def test_a_slip_included_from_outside_the_source_folder_fails(run_pytest, tmp_path):
    write_project(tmp_path, '<include xmlns="http://www.w3.org/2001/XInclude" href="../part.xml"/>')
    (tmp_path / "part.xml").write_text(example("Cost", WRONG))
    assert run_pytest("source")[1] == ["source/main.ptx::example Cost FAILED"]


def test_bad_input_is_one_error_with_no_traceback(run_pytest, tmp_path):
    write_project(tmp_path, "<p>")
    done, _ = run_pytest()
    assert done.returncode == 2
    assert "ptxcheck: source/lesson.ptx:3: " in done.stdout
    assert "1 error" in done.stdout
    assert "CannotCheck" not in done.stdout


def test_nothing_is_collected_without_the_settings_file(run_pytest, tmp_path):
    write_project(tmp_path, WRONG, settings=None)
    assert run_pytest()[0].returncode == pytest.ExitCode.NO_TESTS_COLLECTED
