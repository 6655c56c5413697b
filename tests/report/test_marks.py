import pytest
from lxml import html

from ptxcheck import api
from ptxcheck.model.claim import Basis, Verdict
from ptxcheck.report.html.formula import typesettable
from ptxcheck.report.html.marks import Grade, Step, mark, steps_by_block
from support.findings import HOSTILE, finding_at, result_of
from support.projects import example, write_project

DERIVED = {"verdict": Verdict.PROVED, "basis": Basis.SETUP}
SECTION = "/pretext[1]/article[1]/section[1]/"


@pytest.fixture
def grades(tmp_path):
    """The grades in each marked block, given the fields of the finding at each piece of text."""

    def of(body, **claims):
        file = write_project(tmp_path, body) / "source/lesson.ptx"
        findings = (finding_at(file, text, **fields) for text, fields in claims.items())
        (checked,) = result_of(tmp_path, *findings).documents
        return {
            path.removeprefix(SECTION): [step.grade for step in steps]
            for path, steps in steps_by_block(checked).items()
        }

    return of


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
def test_a_mark_claims_no_more_than_was_shown(grades, fields, expected):
    assert grades(example("E", "<p>AA</p>"), AA=fields) == {"example[1]": expected}


def test_nothing_after_a_doubtful_line_counts_as_re_derived(grades):
    body = example("E", "<statement><p>AA</p></statement><solution><p>BB</p></solution>")
    marked = grades(
        body + example("F", "<p>CC</p>"), AA={"baselined": True}, BB=DERIVED, CC=DERIVED
    )
    assert marked["example[1]/solution[1]"] == [Grade.FOLLOWS]
    assert marked["example[2]"] == [Grade.DERIVED]


def test_questions_and_hints_get_no_mark_and_solutions_get_their_own(grades):
    parts = "<statement><p>AA</p></statement><hint><p>BB</p></hint><solution><p>CC</p></solution>"
    claims = dict.fromkeys(["AA", "BB", "CC"], DERIVED)
    assert grades(f"<exercise>{parts}</exercise>", **claims) == {
        "exercise[1]/solution[1]": [Grade.DERIVED]
    }
    assert grades(example("E", parts), **claims) == {
        "example[1]": [Grade.DERIVED],
        "example[1]/solution[1]": [Grade.DERIVED],
    }


def printed(folder, body):
    (checked,) = api.check([write_project(folder, body)], jobs=1, use_cache=False)
    return {path.rpartition("/")[2]: steps for path, steps in steps_by_block(checked).items()}


def test_a_mark_prints_only_what_stands_in_its_block(tmp_path):
    body = """<exercise><statement><p>Solve <m>4t + 311 = 339</m>.</p></statement>
    <solution><p><md><mrow>4t \\amp = 28</mrow><mrow>t \\amp = 7</mrow></md></p>
    </solution></exercise><exercise><statement><p>Expand <m>(u + 17)^2</m>.</p></statement>
    <answer><p><m>u^2 + 34u + 289</m></p></answer></exercise>"""
    marks = printed(tmp_path, body)
    assert [step.latex for step in marks["answer[1]"]] == ["u^2 + 34u + 289"]
    assert len(marks["solution[1]"]) == 2
    assert not any("311" in step.latex for step in marks["solution[1]"])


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
    alone = printed(tmp_path, asked.format(reply)).get("answer[1]")
    assert printed(tmp_path, asked.format(hidden.format(reply))).get("answer[1]") == alone


def test_a_mark_says_in_words_what_was_checked():
    steps = [
        Step("a = b", Grade.DERIVED),
        *[Step("= c", Grade.NUMERIC)] * 2,
        Step("", Grade.UNCHECKED),
    ]
    words = "".join(mark(steps).find("summary").itertext())
    assert words == (
        "Computer check: 3 of 4 steps "
        "●1 re-derived from the set-up ≈2 agree numerically ○1 not checked"
    )


def test_text_stays_text_in_a_mark():
    page = html.fromstring(html.tostring(mark([Step(HOSTILE, Grade.DERIVED)])))
    assert not page.xpath("//script | //img")
    assert "</script>" in page.text_content()


@pytest.mark.parametrize(
    "latex",
    ["", r"\left( a", r"a \right) \left( b", "a}{", r"\href{x}{y}", r"a \) b", r"a \tag{1}"],
)
def test_what_cannot_stand_alone_is_not_typeset(latex):
    assert typesettable(latex) is None


def test_alignment_and_blanks_are_made_typesettable():
    assert typesettable(r"a \amp = b") == r"\begin{aligned}{}a \amp = b\end{aligned}"
    assert typesettable("\\{a\\} = \ufffc") == r"\{a\} = \square"
