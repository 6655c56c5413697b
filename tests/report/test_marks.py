import re

import pytest
from lxml import html

from ptxcheck import api
from ptxcheck.model.claim import Basis, Verdict
from ptxcheck.report.html.marks import Grade, marks_by_block
from support.findings import HOSTILE, finding_at, result_of
from support.projects import example, write_project

DERIVED = {"verdict": Verdict.PROVED, "basis": Basis.SETUP}
TESTED = {"verdict": Verdict.TESTED, "basis": Basis.SETUP}
UNCHECKED = {"verdict": Verdict.UNCHECKED, "reason": "words"}
SECTION = "/pretext[1]/article[1]/section[1]/"


class Marks:
    """What is added to a document. Paths start within its section."""

    def __init__(self, checked):
        self.parts = list(marks_by_block(checked))
        self.text = " ".join(text for part in self.parts for text in part.itertext())
        self.labels = {
            mark.get("key").removeprefix(SECTION): mark.find(".//button").get("aria-label")
            for part in self.parts
            for mark in part.iter("mark")
        }
        self.tallies = {
            part.get("path").removeprefix(SECTION): "".join(part.find(".//summary").itertext())
            for part in self.parts
            if part.tag == "tally"
        }

    def grades(self, path=""):
        labels = [label for key, label in self.labels.items() if key.startswith(path)]
        return [grade for label in labels for grade in Grade if label.endswith(grade.label)]


@pytest.fixture
def marked(tmp_path):
    """The marks, given the fields of the finding at each piece of text."""

    def of(body, **claims):
        file = write_project(tmp_path, body) / "source/lesson.ptx"
        findings = (finding_at(file, text, **fields) for text, fields in claims.items())
        return Marks(*result_of(tmp_path, *findings).documents)

    return of


def checked_marks(folder, body):
    return Marks(*api.check([write_project(folder, body)], jobs=1, use_cache=False))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (DERIVED, [Grade.DERIVED]),
        ({"verdict": Verdict.PROVED, "basis": Basis.PREVIOUS}, [Grade.FOLLOWS]),
        ({"verdict": Verdict.TESTED, "basis": Basis.SETUP}, [Grade.NUMERIC]),
        ({"verdict": Verdict.SUSPECT}, [Grade.UNCHECKED]),
        ({"verdict": Verdict.WRONG, "baselined": True}, [Grade.UNCHECKED]),
        ({"verdict": Verdict.UNCHECKED, "reason": "skipped"}, [Grade.UNCHECKED]),
        ({"verdict": Verdict.GIVEN}, []),
    ],
)
def test_a_mark_claims_no_more_than_was_shown(marked, fields, expected):
    assert marked(example("E", "<p>AA</p>"), AA=fields).grades() == expected


def test_nothing_after_a_doubtful_line_counts_as_re_derived(marked):
    body = example("E", "<statement><p>AA</p></statement><solution><p>BB</p></solution>")
    marks = marked(body + example("F", "<p>CC</p>"), AA={"baselined": True}, BB=DERIVED, CC=DERIVED)
    assert marks.grades("example[1]/solution[1]") == [Grade.FOLLOWS]
    assert marks.grades("example[2]") == [Grade.DERIVED]


PARTS = "<statement><p>AA</p></statement><hint><p>BB</p></hint><solution><p>CC</p></solution>"


def test_of_an_exercise_only_the_solution_is_marked(marked):
    marks = marked(f"<exercise>{PARTS}</exercise>", AA=DERIVED, BB=DERIVED, CC=DERIVED)
    assert list(marks.labels) == ["exercise[1]/solution[1]/p[1]#1"]
    assert list(marks.tallies) == ["exercise[1]/solution[1]"]


def test_one_tally_counts_the_whole_example_with_what_was_not_checked(marked):
    body = example("E", PARTS + "<p>DD</p>") + example("F", "<p>Nothing.</p>")
    assert marked(body, AA=DERIVED, BB=TESTED, CC=TESTED, DD=UNCHECKED).tallies == {
        "example[1]": "Computer check: 3 of 4 steps "
        "●1 re-derived from the set-up ≈2 agree numerically ○1 not checked",
        "example[2]": "No steps checked by computer",
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("<md><mrow>x</mrow><mrow>AA = BB</mrow></md>", "Row 2"),
        ("<md><mrow>x</mrow><intertext>so</intertext><mrow>AA = BB</mrow></md>", "Row 1"),
        ("So <m>AA</m>, <ie/> 2.5 or approx. three, and BB. Next.", "Sentence"),
    ],
)
def test_a_row_or_sentence_has_one_mark_of_its_weakest_grade(marked, text, name):
    marks = marked(example("E", f"<p>{text}</p>"), AA=DERIVED, BB=TESTED)
    assert list(marks.labels.values()) == [f"{name}: agrees numerically"]
    assert marks.tallies["example[1]"].startswith("Computer check: 1 of 1 step ")


@pytest.mark.parametrize("text", ["AA. BB.", "<m>AA.</m> Then BB", "AA: <me>BB</me>", "AA? BB!"])
def test_each_sentence_has_its_own_mark(marked, text):
    marks = marked(example("E", f"<p>{text}</p>"), AA=UNCHECKED, BB=DERIVED)
    assert marks.grades() == [Grade.UNCHECKED, Grade.DERIVED]


def test_a_whole_cell_is_marked_in_its_last_paragraph(marked):
    cell = "<cell><p>Mean</p><p>41</p></cell>"
    marks = marked(example("E", f"<tabular><row>{cell}</row></tabular>"), **{cell: UNCHECKED})
    assert list(marks.labels) == ["example[1]/tabular[1]/row[1]/cell[1]/p[2]#1"]


def test_a_mistake_on_show_is_not_vouched_for_by_the_rest_of_its_row(tmp_path):
    body = "<!-- ptxcheck: false a common slip --><p><me>3 \\cdot 4 = 12 = 6 + 7</me></p>"
    assert checked_marks(tmp_path, example("E", body)).grades() == [Grade.UNCHECKED]


def test_a_mark_gives_the_reading_of_a_pass_and_the_reason_for_a_gap(marked):
    reading = {**DERIVED, "reason": "degrees", "message": "it holds with angles in degrees"}
    text = marked(example("E", "<p>AA. BB.</p>"), AA=reading, BB=UNCHECKED).text
    assert "it holds with angles in degrees" in text
    assert "it has words in place of mathematics" in text


@pytest.mark.parametrize(
    "fields",
    [
        {"verdict": Verdict.WRONG, "baselined": True},
        {"verdict": Verdict.SUSPECT, "reason": "habit"},
        {"verdict": Verdict.UNCHECKED, "reason": "skipped"},
        UNCHECKED,
    ],
)
def test_a_mark_quotes_neither_a_failure_nor_a_comment(marked, fields):
    quoted = dict.fromkeys(["message", "latex", "witness", "suggestion"], "SECRET")
    assert "SECRET" not in marked(example("E", "<p>AA</p>"), AA=fields | quoted).text


def test_no_mark_quotes_the_mathematics(tmp_path):
    body = """<exercise><statement><p>Solve <m>4t + 311 = 339</m>.</p></statement>
    <solution><p><md><mrow>4t \\amp = 28</mrow><mrow>t \\amp = 7</mrow></md></p>
    </solution></exercise>"""
    marks = checked_marks(tmp_path, body)
    assert len(marks.labels) == 2
    assert not re.search("311|28", marks.text)


@pytest.mark.parametrize(
    "hidden",
    [
        "<hint><!-- ptxcheck: skip a sketch --><p><m>9 + 9 = 19</m></p></hint>{}",
        "{}<solution><p><md><mrow>y \\amp = 5 + 3</mrow><mrow>\\amp = 8</mrow></md></p></solution>",
    ],
)
@pytest.mark.parametrize("answer", ["y = 8", "2 + 6 = 8"])
def test_an_answers_mark_tells_nothing_of_a_hint_or_solution(tmp_path, hidden, answer):
    asked = "<exercise><statement><p>Find <m>y</m>.</p></statement>{}</exercise>"
    reply = f"<answer><p><m>{answer}</m></p></answer>"
    alone, beside = (
        checked_marks(tmp_path, asked.format(parts)) for parts in (reply, hidden.format(reply))
    )
    assert beside.grades("exercise[1]/answer[1]") == alone.grades()
    assert beside.tallies.get("exercise[1]/answer[1]") == alone.tallies.get("exercise[1]/answer[1]")


def test_text_stays_text_in_a_mark(marked):
    noted = {**DERIVED, "reason": "degrees", "message": HOSTILE}
    block, _ = marked(example("E", "<p>AA</p>"), AA=noted).parts
    page = html.fromstring(html.tostring(block))
    assert not page.xpath("//script | //img")
    assert "</script>" in page.text_content()
