"""What a path stands for, and where its macros and settings come from."""

import pytest

from ptxcheck.document.load import load_documents
from ptxcheck.model.settings import Conventions, Settings
from support.notes import MANIFEST, article, docinfo, include, section, write_files

LESSON = section("<p><m>x</m></p>")
TWO_ROOTS = {
    "text/a.ptx": article("", docinfo("A")),
    "text/b.ptx": article(include("week/one.ptx"), docinfo("B")),
    "text/week/one.ptx": LESSON,
}
VERSION_2 = """<project ptx-version="2" source="text"><targets>
<target source="a.ptx"/><target source="b.ptx"/><target source="./a.ptx"/>
<target standalone="yes"/></targets></project>"""
VERSION_1 = """<project><targets><target><source>text/a.ptx</source></target>
<target><source> text/b.ptx </source></target></targets></project>"""


def macros(path):
    return [[source.text for source in document.macros] for document in load_documents(path)]


@pytest.mark.parametrize("manifest", [VERSION_1, VERSION_2])
@pytest.mark.parametrize("path", ["", "project.ptx", "text/week"])
def test_a_project_gives_each_root_once(tmp_path, manifest, path):
    write_files(tmp_path, {"project.ptx": manifest, **TWO_ROOTS})
    assert macros(tmp_path / path) == [["A"], ["B"]]


@pytest.mark.parametrize("manifest", [{"project.ptx": VERSION_2}, {}])
def test_an_included_file_has_the_macros_of_the_root_that_includes_it(tmp_path, manifest):
    write_files(tmp_path, {**manifest, **TWO_ROOTS})
    assert macros(tmp_path / "text/week/one.ptx") == [["B"]]


def test_an_included_file_is_not_held_up_by_faults_in_the_others(tmp_path):
    main = article(include("one.ptx") + include("gone.ptx"), include("info.ptx"))
    files = {"source/main.ptx": main, "source/info.ptx": docinfo("M"), "source/one.ptx": LESSON}
    write_files(tmp_path, {"project.ptx": MANIFEST, **files})
    assert macros(tmp_path / "source/one.ptx") == [["M"]]


def test_a_docinfo_of_any_name_is_found_in_a_folder_above(tmp_path):
    write_files(tmp_path, {"front.xml": docinfo("M"), "junk.xml": "<", "a/b/one.ptx": LESSON})
    assert macros(tmp_path / "a/b/one.ptx") == [["M"]]


def test_an_unrelated_root_lends_no_macros(tmp_path):
    write_files(tmp_path, {"other.ptx": article("", docinfo("M")), "one.ptx": LESSON})
    assert macros(tmp_path / "one.ptx") == [[]]


def test_macros_can_be_included_as_text(tmp_path):
    head = docinfo(include("my%20macros.tex", 'parse="text"'))
    write_files(tmp_path, {"main.ptx": article("", head), "my macros.tex": "% <a>\r\n\\def\\b{c}"})
    (source,) = load_documents(tmp_path)[0].macros
    assert source.text == "% <a>\n\\def\\b{c}"
    assert source.span(6, 10) == (str(tmp_path / "my macros.tex"), 2, 1, 2, 5)


def test_settings_come_from_the_nearest_file_above(tmp_path):
    settings = 'strict = true\n[conventions]\nlog-base = 10\nnormal_parameter = "sd"'
    write_files(tmp_path, {"ptxcheck.toml": settings, "week/one.ptx": LESSON})
    (document,) = load_documents(tmp_path / "week/one.ptx")
    assert document.settings == Settings(True, Conventions(normal_parameter="sd", log_base="10"))
