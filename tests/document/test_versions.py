"""Each target's own document is checked, and so is the text that no target publishes."""

import json
from pathlib import Path

import pytest

from ptxcheck import api
from ptxcheck.cli import main
from ptxcheck.document.load import load_documents
from ptxcheck.model.errors import CannotCheck
from ptxcheck.report.result import Result
from support.notes import XI, article, formulas, include, prose, section, write_files

PI = 'xmlns:pi="http://pretextbook.org/2020/pretext/internal"'
VERSION_2 = """<project ptx-version="2" publication="pub"><targets><target name="day"/>
<target name="print"/><target name="night" publication="night.ptx"/></targets></project>"""
VERSION_1 = "<project><targets>{}</targets></project>".format(
    "".join(
        f'<target name="{name}"><source>source/main.ptx</source>'
        f"<publication> pub/{file}.ptx </publication></target>"
        for name, file in [("day", "publication"), ("print", "publication"), ("night", "night")]
    )
)
MACROS = r"""<docinfo><macros component="day">\def\fee{4}</macros>
<macros component="night">\def\fee{6}</macros></docinfo>"""
RIVALS = """<example><statement><p component="day">Let <m>g(t) = t + 4</m>.</p>
<p component="night">Let <m>g(t) = t + 6</m>.</p></statement>
<solution><p>So <m component="day">g(1) = 5</m><m component="night">g(1) = 7</m>.</p></solution>
</example>"""


def course(folder, body, manifest=VERSION_2, files=(), named=""):
    night = f'<source {named}><version include="night"/></source>'
    return write_files(
        folder,
        {
            **({"project.ptx": manifest} if manifest else {}),
            "pub/publication.ptx": '<publication><source><version include=" day all "/></source>'
            "</publication>",
            "pub/night.ptx": f"<publication {XI}>{include('parts/night.ptx')}</publication>",
            "pub/parts/night.ptx": night,
            "source/main.ptx": article(include("one.ptx") + include("two.ptx"), MACROS),
            "source/one.ptx": section(body),
            "source/two.ptx": section("<p><m>3 + 8 = 11</m></p>"),
            **dict(files),
        },
    )


def run(path, use_cache=False, **options):
    return Result(tuple(api.check([path], jobs=1, use_cache=use_cache, **options)))


def slips(path):
    return [(found.latex, found.targets) for found in run(path).failures]


@pytest.mark.parametrize("manifest", [VERSION_1, VERSION_2, None])
@pytest.mark.parametrize("path", ["", "source/main.ptx", "source/one.ptx"])
def test_rival_versions_are_not_merged(tmp_path, manifest, path):
    result = run(course(tmp_path, RIVALS, manifest) / path)
    assert not result.failures
    assert {"g(1) = 5", "g(1) = 7"} <= {f.latex for f in result.findings if f.verdict == "proved"}


@pytest.mark.parametrize("manifest", [VERSION_1, VERSION_2])
def test_a_finding_comes_once_and_names_targets_only_if_they_differ(tmp_path, manifest):
    body = r"<p><m>\fee \cdot 5 = 20</m></p><p><m>9 + 4 = 12</m></p>"
    assert slips(course(tmp_path, body, manifest)) == [
        ("9 + 4 = 12", None),
        (r"\fee \cdot 5 = 20", ("night",)),
    ]


def test_words_and_rows_belong_to_versions(tmp_path):
    body = """<p>By <em component="day">day</em><em component="night">night</em>:<md>
    <mrow component="day">a</mrow><mrow>b</mrow><mrow component="night">c</mrow></md></p>"""
    day, night = load_documents(course(tmp_path, body))
    assert (prose(day)[0].text, prose(night)[0].text) == ("By day:", "By night:")
    assert [row.text for row in formulas(night)[:2]] == ["b", "c"]


def test_a_hint_is_left_out_with_what_it_governs(tmp_path):
    body = """<!-- ptxcheck: skip a joke --><p component="day"><m>1 + 1 = 3</m></p>
    <p><m>9 + 4 = 12</m></p>"""
    assert slips(course(tmp_path, body)) == [("9 + 4 = 12", None)]


@pytest.mark.parametrize(("manifest", "targets"), [(VERSION_2, ()), (None, None)])
def test_text_that_no_target_publishes_is_checked_apart_from_its_rivals(
    tmp_path, manifest, targets
):
    body = f"""<example><p component="day">Let <m>h(t) = 2t</m>.</p>
    <p component="summer">Let <m>h(t) = 3t</m>.</p><p>Then <m>h(5) = 10</m>.</p>
    <p component="summer">Here <m>h(2) = 6</m>, and <m component="staff">h(3) = 8</m>.</p>
    <aside component="winter">{include("far.ptx")}</aside></example>"""
    files = {"source/far.ptx": "<p><m>9 + 4 = 12</m></p>"}
    assert sorted(slips(course(tmp_path, body, manifest, files))) == [
        ("9 + 4 = 12", targets),
        ("h(3) = 8", targets),
    ]


def test_a_section_that_versions_share_is_read_once(tmp_path):
    plain = {"source/main.ptx": article(include("one.ptx") + include("two.ptx"))}
    totals = set()
    run(course(tmp_path, RIVALS, files=plain), progress=lambda _, total: totals.add(total))
    # The macros, the second section, and the first section in two versions.
    assert totals == {4}


def test_targets_that_come_to_the_same_document_have_one_result(tmp_path):
    files = {"source/main.ptx": article(include("two.ptx"))}
    (checked,) = run(course(tmp_path, "", files=files)).documents
    assert checked.targets == ("day", "print", "night")


NAMED = 'customizations="../pub/words.ptx" private-solutions="../pub/key.ptx"'
INSERTED = {
    "pub/words.ptx": f"""<pi:customizations {PI}><custom name="n">13</custom>
    <custom name="sum">we get <m>6 + 6 = <custom ref="n"/></m></custom>
    <custom name="spare"><m>x</m></custom></pi:customizations>""",
    "pub/key.ptx": f"<pi:privatesolutions {PI} {XI}>{include('more.ptx')}</pi:privatesolutions>",
    "pub/more.ptx": f"""<pi:privatesolutionsdivision {PI}>
    <answer ref="q"><p><m>46</m></p></answer></pi:privatesolutionsdivision>""",
}
ASKING = r"""<p>So <custom ref="sum"/>.</p>
<exercise xml:id="q"><statement><p>Compute <m>5 \cdot 9</m>.</p></statement></exercise>"""


def test_custom_text_and_private_solutions_are_checked_where_they_are_put(tmp_path):
    result = run(course(tmp_path, ASKING, files=INSERTED, named=NAMED))
    found = [(Path(f.span.file).name, f.span.line, f.targets) for f in result.failures]
    assert sorted(found) == [("more.ptx", 2, ("night",)), ("words.ptx", 2, ("night",))]
    assert [(Path(span.file).name, span.line) for span in result.left_out] == [("words.ptx", 3)]
    assert api.explain(tmp_path / "pub/words.ptx", 2)[0].finding.verdict == "wrong"


def test_private_solutions_that_are_not_there_are_named(tmp_path):
    result = run(course(tmp_path, ASKING, named='private-solutions="key.ptx"') / "source/main.ptx")
    assert [Path(span.file).name for span in result.left_out] == ["key.ptx"]


@pytest.mark.parametrize(
    ("text", "cause"), [('<custom ref="sum"/>', "nested deeper"), ("<m>", "malformed XML")]
)
def test_bad_custom_text_is_refused(tmp_path, text, cause):
    files = {**INSERTED, "pub/words.ptx": f'<all><custom name="sum">{text}</custom></all>'}
    with pytest.raises(CannotCheck, match=cause):
        run(course(tmp_path, ASKING, files=files, named=NAMED))


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("pub/words.ptx", "13", "12"),
        ("pub/more.ptx", "46", "45"),
        ("pub/parts/night.ptx", '"night"', '"day"'),
        ("source/one.ptx", "t + 6", "t + 5"),
        ("source/one.ptx", '"night"', '"dusk"'),
    ],
)
def test_the_cache_follows_each_file_of_a_version(tmp_path, file, old, new):
    course(tmp_path, RIVALS + ASKING, files=INSERTED, named=NAMED)
    before = run(tmp_path, use_cache=True)
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    cold = run(tmp_path)
    assert cold.findings != before.findings
    assert run(tmp_path, use_cache=True) == cold
    assert run(tmp_path, use_cache=True) == cold


def test_the_summary_names_files_with_mathematics_that_no_target_reads(
    tmp_path, monkeypatch, capsys
):
    sums = section("<p><m>1 + 1 = 2</m></p>")
    stray = {f"source/old/{name}.ptx": sums for name in "abcde"}
    others = {"source/thanks.ptx": section("<p>Thanks.</p>"), "source/.trash/a.ptx": sums}
    monkeypatch.chdir(course(tmp_path, "", files=stray | others))
    assert main(["--jobs", "1"]) == 0
    assert "source/old/b.ptx, source/old/c.ptx, and 2 more" in capsys.readouterr().out
    main(["--format", "json"])
    assert [each["file"] for each in json.loads(capsys.readouterr().out)["left_out"]] == [*stray]
    assert not run("source/main.ptx").left_out


@pytest.mark.parametrize("use_cache", [False, True])
def test_a_draft_reads_only_the_sections_with_its_new_text(tmp_path, use_cache):
    published = '<p component="day"><m>1 + 1 = 2</m></p>'
    files = {
        "source/two.ptx": section(include("inner.ptx")),
        "source/inner.ptx": '<p><m component="day">3</m><m component="spare">2 + 2 = 5</m></p>',
    }
    manifest = VERSION_2.replace('<target name="night" publication="night.ptx"/>', "")
    folder, totals = course(tmp_path, published, manifest, files), []
    first = run(folder, use_cache, progress=lambda _, total: totals.append(total))
    # The macros and two sections, and then the draft's macros and its second section.
    assert totals[0] == 5
    assert [found.latex for found in first.failures] == ["2 + 2 = 5"]
    assert run(folder, use_cache).failures == first.failures
