"""Which edits are offered for a finding, and which one is safe."""

import pytest

from ptxcheck import api
from ptxcheck.model.fix import Caution
from support.projects import write_project


def mended(tmp_path, body, **options):
    """The line with each fix of its first failure made, and that fix's caution."""
    write_project(tmp_path, body, **options)
    documents = api.check([tmp_path], jobs=1, use_cache=False)
    finding = next(e for e in documents[0].findings if e.verdict in ("wrong", "suspect"))
    return [
        (body[: span.column - 1] + new + body[span.end_column - 1 :], fix.caution)
        for fix in api.fixes_for([finding], documents, jobs=1)[finding]
        for span, _, new in [fix.edit]
    ]


@pytest.mark.parametrize(
    ("slip", "right"),
    [
        (r"7 \cdot 8 = 54", r"7 \cdot 8 = 56"),
        ("(x + 3)^2 = x^2 + 6x - 9", "(x + 3)^2 = x^2 + 6x + 9"),
        ("(x + 3)^2 = x^2 + 8x + 9 = x(x + 6) + 9", "(x + 3)^2 = x^2 + 6x + 9 = x(x + 6) + 9"),
        (r"3 - 2 \cdot 8 = \frac{39}{3}", r"3 - 2 \cdot 8 = -\frac{39}{3}"),
        (r"32 \cdot 32 = 2^10", r"32 \cdot 32 = 2^{10}"),
        (r"\frac{9}{25} = 2.36", r"\frac{9}{25} = 0.36"),
        (r"3\big(4 + 5\big)\big) = 27", r"3\big(4 + 5\big) = 27"),
        (r"3((4 + 5) = 27", r"3(4 + 5) = 27"),
        (r"3(4 + 5 = 27", r"3(4 + 5) = 27"),
    ],
)
def test_the_one_edit_that_mends_a_claim_is_safe(tmp_path, slip, right):
    assert mended(tmp_path, f"<p><m>{slip}</m></p>") == [(f"<p><m>{right}</m></p>", None)]


@pytest.mark.parametrize(
    ("slip", "offered", "caution"),
    [
        ("(x + 3)^2 = x^2 - 6x + 9", "(x + 3)^2 = x^2 + 6x + 9", Caution.EITHER_SIDE),
        ("12 + 13 = 27", "12 + 13 = 25", Caution.EITHER_SIDE),
        (r"7 \cdot 8 + 1 = 54 + 1 = 55", r"7 \cdot 8 + 1 = 56 + 1 = 55", Caution.SEVERAL),
        (r"7 \cdot 8 = 54 = 2 \cdot 27", r"7 \cdot 8 = 56 = 2 \cdot 27", Caution.CARRIED_ON),
        (r"37 \cdot 41 = 1200", r"37 \cdot 41 = 1517", Caution.LARGE),
        ("g(h(t) + 1", "g(h(t) + 1)", Caution.UNCONFIRMED),
    ],
)
def test_any_other_is_only_offered(tmp_path, slip, offered, caution):
    fixes = mended(tmp_path, f"<p><m>{slip}</m></p>")
    assert fixes[0] == (f"<p><m>{offered}</m></p>", caution)
    assert all(caution for _, caution in fixes)


def test_a_numeral_that_the_words_repeat_was_carried_on(tmp_path):
    ((_, caution),) = mended(tmp_path, r"<p>As <m>7 \cdot 8 = 54</m>, we need 54 tiles.</p>")
    assert caution is Caution.CARRIED_ON


def test_a_definition_could_be_the_wrong_one_until_a_claim_bears_it_out(tmp_path):
    slip = "<p>Let <m>f(x) = 3x^2</m>. {}Then <m>f'(x) = 8x</m>.</p>"
    assert [caution for _, caution in mended(tmp_path, slip.format(""))] == [
        Caution.EITHER_SIDE
    ] * 2
    borne_out = slip.format("So <m>f(2) = 12</m>. ")
    assert mended(tmp_path, borne_out) == [(borne_out.replace("8x", "6x"), None)]


@pytest.mark.parametrize(
    ("slip", "suggestion"),
    [
        (r"<m>s = \sqrt{a(1 - b}</m>", "(1 - b)"),
        ("<m>P(X = 2 = q</m>", "(X = 2)"),
        ("<m>y = a + b)^2</m>", "(a + b)"),
        ("<m>z = (a - f(b)/s</m>", "(a - f(b))"),
        (
            r"<m>v = \begin{pmatrix} 1 \\ 1/2) \end{pmatrix}</m>",
            r"\begin{pmatrix} 1 \\ 1/2 \end{pmatrix}",
        ),
        ("<m>y = 2((a + b)</m>", "2(a + b)"),
        ("<m>y = (a + b))</m>", "(a + b)"),
        (r"<m>2 + 4 + \cdot 6</m>", "+"),
        (r"<m>\alhpa + 1</m>", r"\alpha"),
        (
            r"<md><mrow>(x + 1)^2 \amp = (x + 1)(x + 1)</mrow><mrow>\amp x^2 + 2x + 1</mrow></md>",
            "= x",
        ),
        ("<m>(x + 1)^4 = x^4 + 4x^3 + 4x^2 + 4x + 1</m>", "6"),
    ],
)
def test_a_plain_run_suggests_what_is_cheap_to_check(tmp_path, slip, suggestion):
    (checked,) = api.check(
        [write_project(tmp_path, f"<p>Then {slip}.</p>")], jobs=1, use_cache=False
    )
    assert [each.suggestion for each in checked.findings if each.suggestion] == [suggestion]


def test_what_another_section_cites_is_only_offered(tmp_path):
    cited = r'<example xml:id="tiles"><p><m>7 \cdot 8 = 54</m></p></example>'
    citing = '<p>See <xref ref="tiles"/>.</p>'
    file = tmp_path / "notes.ptx"
    file.write_text(f"<chapter><section>{cited}</section>\n<section>{citing}</section></chapter>")
    (explained,) = api.explain(file, 1)
    assert [fix.caution for fix in explained.finding.fixes] == [Caution.SHARED]
