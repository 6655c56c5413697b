"""The Python in the notes prints what the notes say, and the text repeats its numbers."""

import re
from textwrap import dedent

import pytest
from lxml import etree

from bootstrap.commands import ROOT

LECTURES = {file.stem: etree.parse(file) for file in sorted(ROOT.glob("source/notes/*.ptx"))}
WITH_PROGRAMS = [name for name, lecture in LECTURES.items() if lecture.xpath("//program")]


def printed_after(program):
    return dedent(program.xpath("string(following-sibling::pre[1])")).strip()


def numbers_in(text):
    return {float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)}


@pytest.mark.parametrize("name", WITH_PROGRAMS)
def test_each_program_prints_what_is_shown(name, capsys):
    # A lecture's listings are one program, to which a student keeps adding.
    namespace = {}
    for program in LECTURES[name].xpath("//program"):
        exec(dedent(program.findtext("code")), namespace)
        assert capsys.readouterr().out.strip() == printed_after(program)


@pytest.mark.parametrize("name", WITH_PROGRAMS)
def test_each_printed_number_is_also_a_checked_one(name):
    for program in LECTURES[name].xpath("//program"):
        (example,) = program.xpath("ancestor::example")
        stated = " ".join(example.xpath(".//m/text() | .//mrow/text() | .//cell/text()"))
        printed = numbers_in(printed_after(program))
        assert printed
        assert printed <= numbers_in(stated)
