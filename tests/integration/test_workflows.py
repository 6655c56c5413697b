"""This repository's workflows, and the pre-commit hook that it offers."""

import subprocess

import pytest
import yaml

from bootstrap.commands import ROOT
from support.projects import RIGHT, WRONG, write_project

WORKFLOWS = sorted((ROOT / ".github/workflows").glob("*.yml"))


@pytest.mark.needs("actionlint")
def test_the_workflows_are_clean_under_actionlint():
    done = subprocess.run(["actionlint", *WORKFLOWS], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_only_the_job_that_publishes_can_write_and_it_runs_none_of_our_code():
    writers = {}
    for file in WORKFLOWS:
        workflow = yaml.safe_load(file.read_text())
        for name, job in workflow["jobs"].items():
            if "write" in job.get("permissions", workflow["permissions"]).values():
                writers[name] = [step.get("uses", "run").split("@")[0] for step in job["steps"]]
    assert writers == {"publish": ["actions/deploy-pages"]}


@pytest.mark.parametrize(("body", "status"), [(RIGHT, 0), (WRONG, 1)])
def test_the_pre_commit_hook_checks_the_whole_project(installed, tmp_path, body, status):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert hook["always_run"], "no pattern of names covers every file that can be included"
    assert not hook["pass_filenames"]
    done = installed.run(*hook["entry"].split(), cwd=write_project(tmp_path, body))
    assert done.returncode == status
