"""An overlay stands in for files on the disk, for one run only."""

import pytest

from ptxcheck import api
from ptxcheck.document.files import overlaid, read_text
from ptxcheck.model.document import texts_in
from ptxcheck.model.errors import CannotCheck
from support.projects import RIGHT, WRONG, write_project


def is_wrong(documents):
    return any(finding.verdict == "wrong" for each in documents for finding in each.findings)


def test_unsaved_text_is_checked_and_the_cache_keeps_it_apart(tmp_path):
    lesson = write_project(tmp_path, RIGHT) / "source/lesson.ptx"
    overlay = {lesson: lesson.read_text().replace(RIGHT, WRONG)}
    runs = [api.check([tmp_path], jobs=1, overlay=each) for each in (None, overlay, overlay, None)]
    assert list(map(is_wrong, runs)) == [False, True, True, False]
    (section,) = next(runs[2][0].document.root.blocks("article")).blocks("section")
    assert [text.text for text in texts_in(next(section.blocks("p")).children)] == [WRONG[6:-8]]
    assert [each.finding.verdict for each in api.explain(lesson, 2, overlay=overlay)] == ["wrong"]


def test_a_file_can_be_hidden_or_supplied(tmp_path):
    lesson = write_project(tmp_path, WRONG) / "source/lesson.ptx"
    with pytest.raises(CannotCheck, match="does not exist"):
        api.check([tmp_path], overlay={lesson: None})
    overlay = {lesson: lesson.read_bytes()}
    lesson.unlink()
    assert is_wrong(api.check([tmp_path], jobs=1, overlay=overlay))


def test_text_keeps_its_characters_whatever_encoding_it_declares(tmp_path):
    text = '<?xml version="1.0" encoding="iso-8859-1"?><p>é π</p>'
    with overlaid({tmp_path / "a.ptx": text}), overlaid({tmp_path / "b.ptx": "b"}):
        assert read_text(tmp_path / "a.ptx") == text
