"""A cross-reference reaches into other files, and the cache and the versions follow it."""

import pytest

from ptxcheck import api
from ptxcheck.document import includes
from ptxcheck.document.load import load_documents
from ptxcheck.meaning.sections import sections_of
from ptxcheck.model import limits
from support.notes import MANIFEST, article, include, section, write_files


def example(name, text):
    return f'<example xml:id="{name}"><p>{text}</p></example>\n'


def citing(name, claim):
    return f'<example><p>For the function of <xref ref="{name}"/>, <m>{claim}</m>.</p></example>'


COURSE = {
    "project.ptx": MANIFEST,
    "source/main.ptx": article("".join(map(include, ["one.ptx", "two.ptx", "three.ptx"]))),
    "source/one.ptx": section(
        example("fare", "Let <m>g(x) = 4x</m>.") + example("toll", "Let <m>g(x) = x + 7</m>.")
    ),
    "source/two.ptx": section(citing("fare", "g(2) = 8")),
    "source/three.ptx": section("<p><m>g(2) = 8</m></p>"),
}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("PTXCHECK_CACHE", str(tmp_path / "cache"))
    return write_files(tmp_path / "course", COURSE)


def verdicts_in(checked, name):
    return [each.verdict for each in checked.findings if each.span.file.endswith(name)]


@pytest.mark.parametrize(
    ("file", "old", "new", "sections", "verdicts"),
    [
        ("one.ptx", "4x", "5x", 2, ["wrong"]),
        ("one.ptx", "x + 7", "x + 9", 1, ["proved"]),
        ("two.ptx", "= 8", "= 9", 1, ["wrong"]),
        ("two.ptx", "fare", "toll", 1, ["wrong"]),
        ("one.ptx", "fare", "gone", 2, ["given"]),
    ],
)
def test_an_edit_reads_only_its_own_section_and_those_that_cite_it(
    course, monkeypatch, file, old, new, sections, verdicts
):
    api.check([course], jobs=1)
    write_files(course, {f"source/{file}": COURSE[f"source/{file}"].replace(old, new)})
    parsed, parse, totals = [], includes.parse_text, set()
    monkeypatch.setattr(includes, "parse_text", lambda *a: parsed.append(a[1].name) or parse(*a))
    (warm,) = api.check([course], jobs=1, progress=lambda _, total: totals.add(total))
    assert (parsed, totals, verdicts_in(warm, "two.ptx")) == ([file], {sections}, verdicts)
    assert [warm] == api.check([course], jobs=1, use_cache=False)


def test_a_cited_fact_keeps_its_origin_and_its_text_is_reported_once(course):
    slip = COURSE["source/one.ptx"].replace("4x</m>", "4x</m>, so <m>g(1) = 5</m>")
    write_files(course, {"source/one.ptx": slip})
    (checked,) = api.check([course], jobs=1)
    assert verdicts_in(checked, "one.ptx") == ["given", "wrong", "given"]
    assert verdicts_in(checked, "three.ptx") == ["given"]
    (explained,) = api.explain(course / "source/two.ptx", 2)
    assert any(each.span.file.endswith("one.ptx") for each in explained.claim.premises)


def test_a_version_learns_nothing_from_text_that_it_leaves_out(course):
    targets = "".join(f'<target name="{name}" publication="{name}.ptx"/>' for name in ("a", "b"))
    version = '<publication><source><version include="{}"/></source></publication>'
    secret = '<example xml:id="fare" component="b"><p>Let <m>g(x) = 617x</m>.</p></example>'
    files = {
        "project.ptx": f'<project ptx-version="2"><targets>{targets}</targets></project>',
        "publication/a.ptx": version.format("a"),
        "publication/b.ptx": version.format("b"),
        "source/one.ptx": section(secret),
    }
    write_files(course, files)
    for _ in ("cold", "warm"):
        public, private = api.check([course], jobs=1)
        assert (public.targets, verdicts_in(public, "two.ptx")) == (("a",), ["given"])
        assert "one.ptx" not in repr(public.findings)
        assert [each.targets for each in private.findings if "1234" in each.witness] == [("b",)]


def test_citations_are_followed_only_so_far(tmp_path):
    chain = (section(example(f"e{n}", f'See <xref ref="e{n + 1}"/>.')) for n in range(9))
    write_files(tmp_path, {"main.ptx": article("".join(chain))})
    _, first, *_ = sections_of(load_documents(tmp_path / "main.ptx")[0])
    assert len(first.cited) == limits.CITATION_DEPTH


def test_a_check_of_only_one_file_of_a_project_still_follows_its_citations(course):
    for _ in ("cold", "warm"):
        (checked,) = api.check([course], jobs=1, only=[course / "source/two.ptx"])
        assert [each.verdict for each in checked.findings] == ["proved"]
