"""Bad input, and input beyond the limits, is refused with its file, line and cause."""

from pathlib import Path

import pytest

from ptxcheck.document.load import load_documents
from ptxcheck.model import limits
from ptxcheck.model.errors import CannotCheck
from support.notes import MANIFEST, article, formulas, include, section, write_files


def refusal(path):
    with pytest.raises(CannotCheck) as caught:
        load_documents(path)
    return Path(caught.value.file).name, caught.value.line, caught.value.cause


def with_entities(declarations, body):
    return f"<!DOCTYPE p [{declarations}]>\n<p>{body}</p>"


BOMB = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(12))
BAD_FILES = {
    "empty": (" \n", 1, "the file is empty"),
    "unclosed": ("<section>\n<p>\n</section>", 3, "<p> from line 2 is not closed"),
    "less-than": (section("<m>a < b</m>"), 2, r"write \lt for <"),
    "undefined-entity": (section("&nbsp;"), 2, "undefined entity"),
    "no-namespace": (f"<p>{include('a.ptx')}</p>", 1, "xmlns:xi"),
    "not-pretext": ("\n<html/>", 2, "not PreTeXt source: the outermost element is <html>"),
    "undeclared-latin-1": ("<p>\né</p>".encode("latin-1"), 2, "not valid utf-8"),
    "unknown-encoding": ('<?xml version="1.0" encoding="runes"?><p/>', 1, "encoding 'runes'"),
    "hint": (section("<!-- ptxcheck: ignore -->"), 2, "assume, data, false, model and skip"),
    "missing-include": (section(include("gone.ptx")), 2, "gone.ptx does not exist"),
    "own-include": (section(include("s.ptx")), 2, "circular include: s.ptx → s.ptx"),
    "no-href": (section(include("")), 2, "names no file"),
    "network": (
        section(include("https://notes.invalid/a.ptx")),
        2,
        "notes.invalid/a.ptx is refused",
    ),
    "external-entity": (with_entities('<!ENTITY e SYSTEM "e.txt">', "&e;"), 1, "'e' (e.txt)"),
    "external-parameter": (with_entities('<!ENTITY % e SYSTEM "e.ent">%e;', ""), 1, "(e.ent)"),
    "external-dtd": ('<!DOCTYPE p SYSTEM "p.dtd">\n<p>&e;</p>', 2, "'e' is not declared"),
    "entity-bomb": (with_entities(BOMB, "&e12;"), 1, "entities expand beyond"),
    "entity-loop": (with_entities('<!ENTITY a "&b;"><!ENTITY b "&a;">', "&a;"), 1, "beyond"),
    "wide-entity": (with_entities(f'<!ENTITY a "{"x" * 2000}">', "&a;" * 2000), 1, "beyond"),
    "crowded": (section("<p/>" * limits.FILE_ITEMS), None, "more tags, lines and references"),
    "no-charset": ('<?xml version="1.0" encoding="idna"?><p/>', 1, "unknown encoding"),
    "nesting": ("<p>" * 50_000 + "</p>" * 50_000, 1, "nested deeper than the limit"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused(tmp_path, name):
    content, line, cause = BAD_FILES[name]
    found = refusal(write_files(tmp_path, {"s.ptx": content}) / "s.ptx")
    assert found[:2] == ("s.ptx", line)
    assert cause in found[2]


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("ptxcheck.toml", "# strikt = 1\nstrikt = true", 2, "unknown setting 'strikt'"),
        ("ptxcheck.toml", "\nstrict = 1", 2, "strict must be true or false, not 1"),
        ("ptxcheck.toml", "[conventions]\ngeometric-start = true", 2, "must be 0 or 1"),
        ("ptxcheck.toml", "conventions = 3", 1, "must be a table"),
        ("ptxcheck.toml", '[rules]\nsteps = "off"', 2, "no rule is named 'steps'"),
        ("ptxcheck.toml", '[rules]\nstep = "no"', 2, 'must be "fail" or "warn" or "off"'),
        ("ptxcheck.toml", '[paths.old.ptx]\nall = "off"', 1, "needs quotation marks"),
        ("ptxcheck.toml", "\nstrict = yes\n", 2, "malformed TOML"),
        ("project.ptx", "<project>\n<targets></project>", 2, "malformed XML"),
        ("project.ptx", "<project/>", 1, "no target"),
        ("project.ptx", MANIFEST.replace("name", "source"), 1, "web does not exist"),
        ("project.ptx", MANIFEST.replace('name="', 'source="../../'), 1, "outside the project"),
        ("source/one.ptx", section(include("main.ptx")), 2, "main.ptx → one.ptx → main.ptx"),
        ("source/one.ptx", "", 1, "the file is empty"),
    ],
)
def test_a_fault_in_a_project_names_its_own_file(tmp_path, name, content, line, cause):
    sources = {"source/main.ptx": article(include("one.ptx")), "source/one.ptx": section("")}
    found = refusal(write_files(tmp_path, {"project.ptx": MANIFEST, **sources, name: content}))
    assert found[:2] == (Path(name).name, line)
    assert cause in found[2]


def test_a_path_must_exist_and_a_folder_must_hold_a_project(tmp_path):
    assert refusal(tmp_path / "typo.ptx") == ("typo.ptx", None, "no such file or folder")
    assert "no PreTeXt project here" in refusal(tmp_path)[2]


@pytest.mark.parametrize("href", ["../../common/one.ptx", "link.ptx"])
def test_a_file_outside_the_project_must_be_admitted(tmp_path, monkeypatch, href):
    write_files(tmp_path, {"common/one.ptx": section("<m>x</m>")})
    files = {"project.ptx": MANIFEST, "source/main.ptx": article(include(href))}
    project = write_files(tmp_path / "course", files)
    (project / "source/link.ptx").symlink_to(tmp_path / "common/one.ptx")

    assert "common/one.ptx is outside the project" in refusal(project)[2]
    assert formulas(load_documents(project, [tmp_path / "common"])[0])
    monkeypatch.setenv("PTXCHECK_ALLOW_INCLUDE", str(tmp_path / "common"))
    assert formulas(load_documents(project)[0])


def chain(length, wrap):
    files = {f"{n}.ptx": section(wrap(include(f"{n + 1}.ptx"))) for n in range(length)}
    return {**files, f"{length}.ptx": section("")}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (chain(limits.INCLUDE_DEPTH + 1, str), "includes go deeper than the limit"),
        (chain(20, lambda next_file: next_file * 10), "more includes than the limit"),
        (chain(10, lambda next_file: "<li>" * 50 + next_file + "</li>" * 50), "nested deeper"),
    ],
)
def test_includes_are_limited(tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr(limits, "INCLUDES", 200)
    assert cause in refusal(write_files(tmp_path, files) / "0.ptx")[2]


def test_size_is_limited(tmp_path, monkeypatch):
    large = section(" " * (limits.FILE_BYTES + 1))
    assert "larger than the limit" in refusal(write_files(tmp_path, {"s.ptx": large}) / "s.ptx")[2]
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1000)
    write_files(tmp_path, chain(1, lambda next_file: next_file * 50))
    assert "come to more than the limit" in refusal(tmp_path / "0.ptx")[2]


def test_entities_are_counted_over_the_whole_document(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_ITEMS", 5000)
    files = chain(1, lambda next_file: next_file * 10)
    files["1.ptx"] = with_entities(f'<!ENTITY a "{"x" * 100}">', "&a;" * 10)
    assert "5,000 in a document" in refusal(write_files(tmp_path, files) / "0.ptx")[2]
