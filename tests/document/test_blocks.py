"""What the elements of PreTeXt become."""

import pytest

from ptxcheck.document.load import load_documents
from ptxcheck.model.document import BLANK, Block, Hint, Intertext, Math, Words
from support.notes import formulas, prose, section, write_files


@pytest.fixture
def load(tmp_path):
    def load_body(body):
        (document,) = load_documents(write_files(tmp_path, {"s.ptx": section(body)}) / "s.ptx")
        return document

    return load_body


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("a <em>very <term>big</term></em> one", "a very big one"),
        ("the <q>rule</q>", "the “rule”"),
        ("3<times/>4<nbsp/>cm<mdash/><ie/>", "3×4\xa0cm—i.e."),
        ('take <var name="$a"/> or <fillin/>', f"take {BLANK} or {BLANK}"),
        ("slope<idx><h>slope <m>m</m></h></idx> is", "slope is"),
        ("one <!-- aside -->two", "one two"),
        (
            '<quantity><mag>3</mag><unit prefix="kilo" base="meter"/>'
            '<per base="hour" exp="2"/></quantity>',
            "3 kilometer per hour^2",
        ),
    ],
)
def test_inline_markup_becomes_one_run_of_words(load, markup, text):
    document = load(f"<p>{markup}</p>")
    assert [words.text for words in prose(document)] == [text]
    assert not formulas(document)


def test_spaces_count_within_a_sentence_and_not_between_blocks(load):
    root = load('<p><m>a</m> <m>b</m> <xref ref="r">text</xref></p>\n<p>c<fn>d</fn></p>').root
    first, second = root.children
    assert [type(node) for node in first.children] == [Math, Words, Math, Words, Block]
    assert (first.children[-1].attributes, first.children[-1].children) == ((("ref", "r"),), ())
    assert [block.tag for block in second.blocks()] == ["fn"]


def test_code_is_dropped_and_a_picture_leaves_its_block(load):
    body = '<image xml:id="i"><latex-image>x</latex-image></image><program><code>y</code></program>'
    (image,) = load(body).root.children
    assert (image.tag, image.attribute("xml:id"), image.children) == ("image", "i", ())


@pytest.mark.parametrize("tag", ["me", "men", "md", "mdn"])
def test_a_display_without_rows_has_one(load, tag):
    (math,) = load(f"<{tag}>x = <fillin/></{tag}>").root.children
    assert math.display
    assert [row.text for row in math.rows] == [f"x = {BLANK}"]


def test_a_display_keeps_its_rows_intertext_and_hints(load):
    (math,) = load(
        "<md><mrow>a</mrow><intertext>so <m>b</m></intertext>"
        "<!-- ptxcheck: skip a sketch --><mrow>c</mrow></md>"
    ).root.children
    first, between, last = math.rows
    assert (first.text, last.text) == ("a", "c")
    assert isinstance(between, Intertext)
    assert [type(node) for node in between.children] == [Words, Math]
    assert [(hint.kind, hint.argument.text) for hint in math.hints] == [("skip", "a sketch")]


def test_a_display_keeps_its_alignment(load):
    (math,) = load('<md alignment="gather"><mrow>a</mrow></md>').root.children
    assert math.alignment == "gather"


def test_a_hint_knows_where_its_argument_stands(load):
    (hint,) = load("<!-- ptxcheck:\n  assume 0 < t -->").root.children
    assert isinstance(hint, Hint)
    assert hint.span[1:] == (2, 1, 3, 19)
    assert (hint.argument.text, hint.argument.span(0, 5)[1:]) == ("0 < t", (3, 10, 3, 15))


def test_a_block_spans_its_tags(load):
    outer, empty = load("<li><p/></li>\n<p></p>").root.children
    assert outer.span[1:] == (2, 1, 2, 14)
    assert outer.children[0].span[1:] == (2, 5, 2, 9)
    assert empty.span[1:] == (3, 1, 3, 8)
