"""The github and sarif formats."""

import json

import jsonschema
import pytest
from lxml import html
from markdown_it import MarkdownIt

from bootstrap.commands import ROOT
from ptxcheck.report.formats import github, json_report, sarif
from support.findings import HOSTILE, finding_at, result_of
from support.projects import UNREAD, WRONG, example, write_project

SARIF_SCHEMA = ROOT / "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"


@pytest.fixture
def hostile(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = write_project(tmp_path / "a,b:c 100%", WRONG)
    texts = dict.fromkeys(["message", "witness", "suggestion", "latex"], HOSTILE)
    return result_of(project, finding_at(project / "source/lesson.ptx", "54", **texts))


def test_an_annotation_names_the_line_from_the_top_of_the_repository(
    ptxcheck, tmp_path, monkeypatch
):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(write_project(tmp_path / "notes", WRONG))
    status, out, _ = ptxcheck("--format", "github")
    assert status == 1
    assert out.startswith(
        "::error file=notes/source/lesson.ptx,line=2,endLine=2,col=19,endColumn=20,"
        "title=wrong [step]::"
    )


def test_bad_input_is_annotated_too(ptxcheck, tmp_path):
    write_project(tmp_path, "<p>")
    status, out, _ = ptxcheck("--format", "github")
    assert status == 2
    assert out.startswith("::error file=source/lesson.ptx,line=3,")


def test_the_job_summary_is_appended(ptxcheck, tmp_path, monkeypatch):
    write_project(tmp_path, WRONG + UNREAD)
    file = tmp_path / "summary.md"
    file.write_text("earlier step\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(file))
    ptxcheck("--format", "github")
    assert file.read_text().startswith("earlier step\n## ptxcheck\n\n**Failed: 1 wrong.**")
    assert "source/lesson.ptx:2" in html.fromstring(file.read_text()).text_content()


def test_text_cannot_forge_a_workflow_command(hostile):
    (command,) = [line for line in github.render(hostile).splitlines() if "::" in line]
    assert command.startswith("::error file=a%2Cb%3Ac 100%25/source/lesson.ptx,")
    assert "%250A ::error::forged" in command


def test_text_cannot_become_markdown(hostile):
    markdown = MarkdownIt("commonmark").enable("table")
    page = html.fromstring(markdown.render(github.job_summary(hostile)))
    assert len(page.findall(".//td")) == 4
    assert {each.tag for each in page.findall(".//td//*")} == {"code", "br"}
    assert "</script><script>" in page.text_content()


def test_json_keeps_text_exactly(hostile):
    text = json_report.render(hostile)
    assert json.loads(text)["claims"][0]["witness"] == HOSTILE
    assert text.isascii()
    assert "\x1b" not in text


@pytest.mark.needs("npm")
def test_sarif_is_valid(ptxcheck, tmp_path, hostile):
    write_project(tmp_path, example("Old", WRONG))
    ptxcheck("baseline")
    write_project(tmp_path, example("Old", WRONG) + WRONG + UNREAD)
    log = json.loads(ptxcheck("--format", "sarif", "-v").out)
    schema = json.loads(SARIF_SCHEMA.read_text(encoding="utf-8"))
    for each in (log, json.loads(sarif.render(hostile))):
        jsonschema.validate(each, schema)
    (run,) = log["runs"]
    levels = [(result["level"], len(result["suppressions"])) for result in run["results"]]
    assert levels == [("warning", 1), ("error", 0), ("warning", 0)]
    assert run["results"][1]["locations"][0]["physicalLocation"]["region"]["startLine"] == 5
    assert "step" in {rule["id"] for rule in run["tool"]["driver"]["rules"]}


def test_sarif_lists_a_baselined_finding_only_on_request(ptxcheck, tmp_path):
    write_project(tmp_path, example("Old", WRONG))
    ptxcheck("baseline")
    for options, count in [((), 0), (("-v",), 1)]:
        (run,) = json.loads(ptxcheck("--format", "sarif", *options).out)["runs"]
        assert len(run["results"]) == count


def test_text_cannot_become_a_link_in_sarif(hostile):
    (result,) = json.loads(sarif.render(hostile))["runs"][0]["results"]
    assert "](" not in result["message"]["text"]
    location = result["locations"][0]["physicalLocation"]["artifactLocation"]
    assert location["uri"] == "a%2Cb%3Ac%20100%25/source/lesson.ptx"
