"""Includes come to what libxml2, which PreTeXt uses, makes of them."""

from pathlib import Path

import pytest
from lxml import etree

from ptxcheck import api
from ptxcheck.document.load import load_documents
from ptxcheck.model.errors import CannotCheck
from support.notes import MANIFEST, XI, article, formulas, include, prose, section, write_files

FILES = {
    "bank.ptx": f"""<exercises {XI} xmlns:o="urn:own"><p><m>a</m></p><!-- a note -->
<p xml:id="two" o:level="(hard"><m>b</m> or <m>c</m></p>{include("deep/more.ptx")}</exercises>""",
    "deep/more.ptx": '<p xml:id="three"><m>d</m></p>',
    "deep/row.ptx": "<mrow>e</mrow>",
    "deep/term.tex": "f",
}
FALLBACK = "<xi:fallback><m>g</m></xi:fallback></xi:include>"


def pointing(pointer):
    return include("bank.ptx", f'xpointer="{pointer}"')


@pytest.mark.parametrize(
    "body",
    [
        *map(pointing, ["two", "three", "element(two)", "element(two/2)", "element(/1/3)"]),
        pointing("xpointer(/*/*)"),
        pointing("xpointer(/*/node())"),
        pointing("xpointer(id('two')/m[last()])"),
        pointing("xpointer(//p[m = 'a'] | //p[m = 'd'])"),
        pointing("element(none) element(/1/1)"),
        pointing("xmlns(n=urn:own) xpointer(//p[@n:level = '^(hard'])"),
        f"<m>{pointing('xpointer(/*/p[1]/m/text())')}</m>",
        f'<m>h</m><xi:include href="bank.ptx" xpointer="none">{FALLBACK}',
        f'<xi:include href="none.ptx">{FALLBACK}',
        include("bank.ptx") + include("deep/more.ptx"),
        '<p xml:id="here"><m>h</m></p><xi:include xpointer="element(here/1)"/>',
        f'<p xml:base="deep/"><xi:include href="more.ptx">{FALLBACK}</p>',
        f'<ol xml:base="deep/x/y.ptx"><li xml:base="../">{include("more.ptx")}</li></ol>',
        include("more.ptx", 'xml:base="deep/"'),
        f"<md><mrow>h</mrow>{include('deep/row.ptx')}</md>",
        "<m>h + " + include("deep/term.tex", 'parse="text"') + " + k</m>",
    ],
)
def test_an_include_gives_what_libxml2_gives(tmp_path, body):
    root = write_files(tmp_path, {**FILES, "main.ptx": article(body)}) / "main.ptx"
    tree = etree.parse(root)
    tree.xinclude()
    expected = ["".join(each.itertext()) for each in tree.iter("m", "mrow")]
    assert expected
    assert [row.text for row in formulas(load_documents(root)[0])] == expected


def test_picked_text_keeps_its_own_file_and_place(tmp_path):
    body = f"<p>So {pointing('xpointer(//p[2]/node())')} too.</p>"
    (document,) = load_documents(write_files(tmp_path, {**FILES, "main.ptx": article(body)}))
    places = [(each.text, Path(each.file).name, each.position(0)) for each in prose(document)]
    assert places == [
        ("So ", "main.ptx", (2, 4)),
        (" or ", "bank.ptx", (2, 41)),
        (" too.", "main.ptx", (2, 71)),
    ]


@pytest.mark.parametrize(
    ("display", "name", "content", "column"),
    [
        (include("slip.tex", 'parse="text"'), "slip.tex", "6 + 9 = 14\n", 9),
        ("<mrow>2 + 2 = 4</mrow>" + include("slip.ptx"), "slip.ptx", "<mrow>6 + 9 = 14</mrow>", 15),
    ],
)
def test_a_slip_in_an_included_formula_is_placed_there(tmp_path, display, name, content, column):
    write_files(tmp_path, {"main.ptx": article(f"<p><md>\n{display}\n</md></p>"), name: content})
    (checked,) = api.check([tmp_path], jobs=1, use_cache=False)
    (slip,) = [found.span for found in checked.findings if found.verdict == "wrong"]
    assert slip[:3] == (str(tmp_path / name), 1, column)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (pointing("xpointer(//p[)"), "is malformed"),
        (pointing("xpointer(//p"), "is malformed"),
        ('<p xml:id="loop"><xi:include xpointer="loop"/></p>', "circular include"),
        (f'<p xml:base="https://notes.invalid/">{include("a.ptx")}</p>', "only local paths"),
    ],
)
def test_a_bad_pointer_or_base_is_refused(tmp_path, body, cause):
    with pytest.raises(CannotCheck, match=cause):
        load_documents(write_files(tmp_path, {**FILES, "main.ptx": article(body)}))


@pytest.mark.parametrize(
    ("href", "cause"),
    [
        ("../bank/one.ptx", None),
        ("../../one.ptx", "outside the project"),
        ("../.git/one.ptx", "in a .git folder"),
        ("../bank/.git/one.ptx", "in a .git folder"),
    ],
)
def test_the_repository_is_admitted_but_for_its_git_folders(tmp_path, href, cause):
    manifest = MANIFEST.replace("<project", '<project source="../text"')
    files = {"course/project.ptx": manifest, "text/main.ptx": article(include(href))}
    lessons = ["bank/one.ptx", "../one.ptx", ".git/one.ptx", "bank/.git/one.ptx"]
    top = write_files(tmp_path / "top", files | dict.fromkeys(lessons, section("<m>x</m>")))
    if cause is None:
        assert formulas(load_documents(top / "course")[0])
    else:
        with pytest.raises(CannotCheck, match=cause):
            load_documents(top / "course")
