"""However a file was saved or typed, it gives the same verdicts at the right line and column."""

import pytest

from ptxcheck import api
from ptxcheck.document.files import source_lines
from ptxcheck.document.load import load_documents
from support.notes import formulas, prose, write_files

CLEAN = """<section><p>Café sums: <m>3 \\times 4 = 12</m>.</p>
  <p>Déjà vu: <m>9 - 2 = 8</m>, and
  <md><mrow>2 + 3 \\amp = 5</mrow>
  <mrow>\\amp \\le 6</mrow></md></p>
</section>
"""


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>{CLEAN}'


VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": declared("UTF-16").encode("utf-16-be"),
    "latin-1": declared("ISO-8859-1").encode("latin-1"),
    "windows-1252": declared("windows-1252").encode("cp1252"),
    "tabs": CLEAN.replace(" ", "\t"),
    "cdata": CLEAN.replace("9 - 2 = 8", "<![CDATA[9 - 2 = 8]]>"),
    "ampersand": CLEAN.replace("\\amp", "&amp;"),
    "reference": CLEAN.replace("9 - 2", "&#57; &#x2d; 2"),
    "entity": '<!DOCTYPE section [<!ENTITY d "9 - 2">]>' + CLEAN.replace("9 - 2", "&d;"),
    "comment": CLEAN.replace("9 - 2", "9 <!-- 𝑥 --> - 2"),
    "no-break-space": CLEAN.replace(" = ", "\xa0=\xa0"),
    "unicode": CLEAN.replace("\\times", "×").replace("-", "−").replace("\\le", "≤"),
}


def check(folder, content):
    file = write_files(folder, {"mes notes/leçon 1.ptx": content}) / "mes notes/leçon 1.ptx"
    return api.check([file], jobs=1, use_cache=False)[0].findings


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_has_the_verdicts_of_the_clean_file(tmp_path, name):
    expected = [(found.span.line, found.verdict) for found in check(tmp_path, CLEAN)]
    findings = check(tmp_path, VARIANTS[name])
    assert [(found.span.line, found.verdict) for found in findings] == expected
    (slip,) = [found.span for found in findings if found.verdict == "wrong"]
    assert source_lines(slip.file)[slip.line - 1][slip.column - 1] == "8"


@pytest.mark.parametrize("name", VARIANTS)
def test_every_character_points_at_itself_or_at_its_reference(tmp_path, name):
    file = write_files(tmp_path, {"s.ptx": VARIANTS[name]}) / "s.ptx"
    (document,) = load_documents(file)
    lines = [line + "\n" for line in source_lines(str(file))]
    texts = formulas(document) + prose(document)
    assert len(texts) == 8
    for source in texts:
        for offset, character in enumerate(source.text):
            line, column = source.position(offset)
            assert lines[line - 1][column - 1] in (character, "&")


def test_a_span_covers_the_whole_of_a_reference_at_its_end(tmp_path):
    (document,) = load_documents(write_files(tmp_path, {"s.ptx": "<p><m>a&lt;</m></p>"}) / "s.ptx")
    assert formulas(document)[0].span(1, 2)[1:] == (1, 8, 1, 12)


def test_a_hint_from_an_entity_stands_at_the_reference(tmp_path):
    content = '<!DOCTYPE p [<!ENTITY h "<!-- ptxcheck: assume 0 < x -->">]>\n<p>&h;</p>'
    (document,) = load_documents(write_files(tmp_path, {"s.ptx": content}) / "s.ptx")
    (hint,) = document.root.children
    assert (hint.argument.text, hint.argument.position(4)) == ("0 < x", (2, 4))
