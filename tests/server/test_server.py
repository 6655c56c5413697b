"""`ptxcheck server`, through a real client of the protocol."""

import subprocess
import sys

import pytest
import pytest_asyncio
from lsprotocol import types as lsp

from bootstrap.commands import ROOT
from support.editor import editor_for
from support.projects import RIGHT, UNREAD, WRONG, write_lesson, write_project

pytestmark = pytest.mark.asyncio(loop_scope="module")

STEPS = r"""<p>Let <m>f(x) = (x + 3)^2</m>. Then
<md>
  <mrow>f(2) \amp = 5^2</mrow>
  <mrow>\amp = 35</mrow>
</md></p>"""
DOZEN = r"<p><m>\dozen + 1 = 13</m> and <m>\log(1000) = 3</m></p>"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_editor():
    async with editor_for() as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="module")
async def editor(shared_editor):
    yield shared_editor
    for file in list(shared_editor.texts):
        shared_editor.close(file)


def lesson_with(folder, body, **parts):
    return write_project(folder, body, **parts) / "source/lesson.ptx"


def covered(text, within):
    return text.split("\n")[within.start.line][within.start.character : within.end.character]


async def test_unsaved_text_is_checked_and_closing_clears_it(editor, tmp_path):
    lesson = lesson_with(tmp_path, RIGHT)
    assert await editor.show(lesson) == []
    (found,) = await editor.replace(lesson, "56", "54")
    assert covered(editor.texts[lesson], found.range) == "54"
    assert (found.code, found.severity) == ("step", lsp.DiagnosticSeverity.Error)
    assert "the left side is 56 and the right is 54" in found.message
    assert "54" not in lesson.read_text()
    editor.close(lesson)
    assert await editor.published(lesson) == []


async def test_a_finding_links_to_its_premises(editor, tmp_path):
    lesson = lesson_with(tmp_path, "<p>Let <m>g(x) = 4x</m>.\nThen <m>g(2) = 9</m>.</p>")
    (found,) = await editor.show(lesson)
    links = {each.message: each.location for each in found.related_information}
    assert {each.uri for each in links.values()} == {lesson.as_uri()}
    assert covered(editor.texts[lesson], links["using g(x) = 4x"].range) == "g(x) = 4x"
    assert covered(editor.texts[lesson], links["compared with g(2)"].range) == "g(2)"


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 9), ("utf-16", 4), ("utf-32", 3)])
async def test_positions_are_in_the_encoding_that_the_client_asks_for(tmp_path, encoding, units):
    lesson = lesson_with(tmp_path, f"<p>é\u2028😀</p>{WRONG}")
    async with editor_for(client_name=None, encoding=encoding) as editor:
        (found,) = await editor.show(lesson, lesson.read_text().replace("\n", "\r\n"))
        start = len("<p></p>") + units + WRONG.index("54")
        assert found.range == lsp.Range(lsp.Position(1, start), lsp.Position(1, start + 2))
        params = lsp.HoverParams(lsp.TextDocumentIdentifier(lesson.as_uri()), found.range.start)
        shown = (await editor.client.text_document_hover_async(params)).contents
        assert (shown.kind, shown.value[:5]) == ("plaintext", "wrong")


async def test_an_unsaved_macro_or_setting_refreshes_the_files_that_use_it(editor, tmp_path):
    parts = {"macros": r"\newcommand{\dozen}{12}", "settings": '[conventions]\nlog-base = "10"'}
    lesson = lesson_with(tmp_path, DOZEN, **parts)
    for file, old, new in [("source/main.ptx", "{12}", "{11}"), ("ptxcheck.toml", "10", "2")]:
        assert await editor.show(lesson) == []
        await editor.show(tmp_path / file)
        await editor.replace(tmp_path / file, old, new)
        assert len(await editor.published(lesson)) == 1
        editor.close(tmp_path / file)
        assert await editor.published(lesson) == []


async def test_an_included_file_is_read_in_its_section_and_followed_on_disk(editor, tmp_path):
    include = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="use.ptx"/>'
    lesson = lesson_with(tmp_path, f"<p>Let <m>g(x) = 4x</m>.</p>{include}")
    use = lesson.with_name("use.ptx")
    assert await editor.show(use, "<p>Then <m>g(2) = 8</m>.</p>") == []
    lesson.write_text(lesson.read_text().replace("4x", "5x"))
    editor.changed_on_disk(lesson)
    (found,) = await editor.published(use)
    assert lesson.as_uri() in [each.location.uri for each in found.related_information]
    assert editor.registered[0].registrations[0].method == "workspace/didChangeWatchedFiles"


async def test_the_settings_and_the_baseline_are_those_of_the_command(editor, tmp_path):
    lesson = lesson_with(tmp_path, WRONG)
    command = [sys.executable, "-m", "ptxcheck", "baseline", tmp_path]
    subprocess.run(command, check=True, cwd=ROOT / "scripts", capture_output=True)
    assert await editor.show(lesson) == []
    assert "wrong (baselined)" in (await editor.hover(lesson, "54")).value
    assert len(await editor.replace(lesson, WRONG, WRONG + WRONG + UNREAD)) == 1
    (tmp_path / "ptxcheck.toml").write_text('strict = true\n[rules]\nstep = "warn"')
    write_lesson(tmp_path, "<p><m>6 \\cdot 7 = 41</m></p>")
    (found,) = await editor.show(lesson, lesson.read_text())
    assert found.severity == lsp.DiagnosticSeverity.Warning


async def test_hover_shows_how_a_formula_was_read_and_decided(editor, tmp_path):
    lesson = lesson_with(tmp_path, STEPS)
    await editor.show(lesson)
    shown = (await editor.hover(lesson, "5^2")).value
    for part in ("proved  [step]", "read as  f(2) = 5^2", "where f(x) = (x + 3)^2"):
        assert part in shown
    assert "35" not in shown
    assert (await editor.hover(lesson, "f(2)")).value == shown
    assert await editor.hover(lesson, "Then") is None


async def test_the_notes_stay_text_in_a_hover(editor, tmp_path):
    lesson = lesson_with(tmp_path, f"<!-- ptxcheck: skip ```` [a](command:b) -->{WRONG}")
    await editor.show(lesson)
    opening, *inside, closing = (await editor.hover(lesson, "54")).value.split("\n")
    assert "```` [a](command:b)" in inside[0]
    assert opening == f"{closing}text"
    assert closing.startswith("`````")


async def test_a_quick_fix_applies_a_repair(editor, tmp_path):
    lesson = lesson_with(tmp_path, STEPS)
    (found,) = await editor.show(lesson)
    repair, *_ = await editor.actions(lesson, "35")
    assert repair.title.startswith("Replace 35 with 25")
    assert list(repair.diagnostics) == [found]
    assert await editor.apply(lesson, repair) == []
    assert editor.texts[lesson] == lesson.read_text().replace("35", "25")


async def test_fixing_all_makes_only_the_safe_repairs(editor, tmp_path):
    chain = r"<p><m>(x + 1)^2 = x^2 + 3x + 1 = x(x + 2) + 1</m></p>"
    lesson = lesson_with(tmp_path, f"{chain}\n<p><m>2 + 2 = 1000</m></p>")
    assert len(await editor.show(lesson)) == 2
    (action,) = await editor.actions(lesson, "<section", only=["source.fixAll"])
    assert len(await editor.apply(lesson, action)) == 1
    assert editor.texts[lesson] == lesson.read_text().replace("3x", "2x")


@pytest.mark.parametrize(
    ("body", "at", "title", "expected"),
    [
        (STEPS, "35", "false on purpose", "  <!-- ptxcheck: false -->\n  <mrow>\\amp = 35"),
        (f"<p>So <em>{WRONG[3:-4]}</em>.</p>", "54", "skip", "<em><!-- ptxcheck: skip --><m>"),
        (UNREAD, "50", "skip", "<p><!-- ptxcheck: skip --><m>"),
    ],
)
async def test_a_quick_fix_adds_a_hint(editor, tmp_path, body, at, title, expected):
    lesson = lesson_with(tmp_path, body, settings="strict = true")
    assert len(await editor.show(lesson)) == 1
    (action,) = [each for each in await editor.actions(lesson, at) if title in each.title]
    assert await editor.apply(lesson, action) == []
    assert expected in editor.texts[lesson]


async def test_a_hint_that_states_a_fact_is_left_for_the_author_to_fill_in(editor, tmp_path):
    lesson = lesson_with(tmp_path, "<p>Hence <m>(x + y)^2 = x^2 + 3xy + y^2</m>.</p>")
    await editor.show(lesson)
    (action,) = [each for each in await editor.actions(lesson, "3x") if "assumed" in each.title]
    assert {each.code for each in await editor.apply(lesson, action)} == {"hint", "step"}
    assert "<!-- ptxcheck: assume  -->\n<p>Hence" in editor.texts[lesson]


async def test_half_typed_text_brings_no_flood(editor, tmp_path):
    lesson = lesson_with(tmp_path, f"{RIGHT}\nHERE\n{RIGHT}")
    formula = r"\left(\frac{1}{2}\right)^2 = \sqrt{1/16}"
    halves = [f"<p><m>{formula[:end]}</m></p>" for end in range(len(formula))]
    for half in [*halves, *(RIGHT[:end] for end in range(len(RIGHT))), "&", "<!--", "\ud83d"]:
        text = lesson.read_text().replace("HERE", half)
        assert len(await editor.show(lesson, text)) <= (2 if half in halves else 1), half
        await editor.hover(lesson, "56")


async def test_malformed_macros_are_reported_there_and_other_findings_stay(editor, tmp_path):
    lesson = lesson_with(tmp_path, DOZEN, macros=r"\newcommand{\dozen}{11}")
    main, shown = lesson.with_name("main.ptx"), await editor.show(lesson)
    await editor.show(main)
    (error,) = await editor.replace(main, "</macros>", "</macros")
    assert (error.range.start.line, "malformed XML" in error.message) == (1, True)
    assert "wrong" in (await editor.hover(lesson, "13")).value
    assert await editor.replace(main, "</macros", "</macros>") == []
    sent = [list(each.diagnostics) for each in editor.history if each.uri == lesson.as_uri()]
    assert sent == [shown]


async def test_a_fault_in_a_closed_file_is_shown_until_it_is_mended(editor, tmp_path):
    lesson, settings = (
        lesson_with(tmp_path, RIGHT, settings="strict = 3"),
        tmp_path / "ptxcheck.toml",
    )
    await editor.show(lesson)
    (error,) = await editor.published(settings)
    assert "strict must be true or false" in error.message
    settings.unlink()
    editor.changed_on_disk(settings)
    assert await editor.published(settings) == []


async def test_work_that_a_newer_edit_has_made_stale_is_dropped(editor, tmp_path):
    lesson = lesson_with(tmp_path, WRONG)
    text = lesson.read_text()
    *_, last = (editor.send(lesson, text.replace("54", str(n))) for n in range(156, 55, -1))
    assert await editor.published(lesson, last) == []
    assert sum(each.uri == lesson.as_uri() for each in editor.history) < 50


async def test_a_file_needs_no_project_and_other_files_are_left_alone(editor, tmp_path):
    assert len(await editor.show(tmp_path / "sheet.ptx", f"<worksheet>{WRONG}</worksheet>")) == 1
    assert await editor.show(tmp_path / "picture.xml", "<svg><m>1 = 2</m>") == []
    assert await editor.hover(tmp_path / "picture.xml", "1") is None


@pytest.mark.posix
async def test_a_file_goes_by_the_name_that_the_editor_gave_it(editor, tmp_path):
    write_project(tmp_path / "real", RIGHT)
    (tmp_path / "é link").symlink_to("real")
    lesson = tmp_path / "é link/source/lesson.ptx"
    await editor.show(lesson)
    assert len(await editor.replace(lesson, "56", "54")) == 1
