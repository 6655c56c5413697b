"""What must hold of the verdicts on whole sentences, whatever their letters and numbers."""

import random
import re

import pytest

from ptxcheck import api

PASSES = {"proved", "tested"}
WORDS = "two three four five six seven eight nine".split()
IDLE = ["The reader may pause here.", "This is worth a moment.", "We come back to it later."]
# X and Y stand for letters, N for a numeral, and W for a numeral in the prose.
SAMPLES = [
    r"Expanding, $(X + N)^2 = X^2 + 2 \cdot N X + N^2$.",
    r"Expanding, $(X + N)(X - N) = X^2 + N^2$.",
    r"Let $X = N$ and $Y = X^2 + 1$. Hence $Y = 1$.",
    r"Recall that $\ln(X + Y) = \ln X + \ln Y$.",
    r"Suppose $X \lt 0$. Simplifying, $\sqrt{N^2 X^2} = N X$.",
    r"We flip a coin 40 times and see W heads. The MLE is $\hat p = N/40$.",
    r"We flip a coin 40 times and see W heads. The MLE is $\hat p = N/50$.",
]


@pytest.fixture
def findings(tmp_path):
    """The findings for each text, which has a section of its own."""

    def check(texts):
        marked = (re.sub(r"\$(.*?)\$", r"<m>\1</m>", text) for text in texts)
        body = "\n".join(f"<section><example><p>{text}</p></example></section>" for text in marked)
        (tmp_path / "main.ptx").write_text(f"<pretext><book>{body}</book></pretext>", "utf-8")
        (checked,) = api.check([tmp_path / "main.ptx"], jobs=1, use_cache=False)
        lines = range(1, len(texts) + 1)
        return [[found for found in checked.findings if found.span.line == n] for n in lines]

    return check


def verdicts(found):
    return [each.verdict for each in found if each.verdict != "given"]


def filled(sample, letters="xy", number=3, word=None):
    values = {"X": letters[0], "Y": letters[1], "N": str(number), "W": word or str(number)}
    return re.sub(r"\b[XYNW]\b", lambda slot: values[slot[0]], sample)


@pytest.mark.parametrize("change", ["letters", "words", "idle sentence"])
def test_a_change_of_wording_moves_no_verdict(findings, change):
    rng = random.Random(change)
    plain, changed = [], []
    for sample in SAMPLES * 3:
        number = rng.randint(2, 9)
        plain.append(filled(sample, number=number))
        letters = rng.sample("abcstuvw", 2) if change == "letters" else "xy"
        text = filled(sample, letters, number, WORDS[number - 2] if change == "words" else None)
        changed.append(f"{rng.choice(IDLE)} {text}" if change == "idle sentence" else text)
    found = list(map(verdicts, findings(plain + changed)))
    assert all(found)
    assert found[: len(plain)] == found[len(plain) :]


def test_a_product_of_matrices_is_inverted_or_transposed_only_in_reverse(findings):
    rng = random.Random(1)
    texts, truths = [], []
    for mark in ["{-1}", "T"] * 8:
        names = rng.sample("ABCMNPQ", 3)
        order = rng.choice([names[::-1], rng.sample(names, 3)])
        right = " ".join(f"{name}^{mark}" for name in order)
        declared = "Let ${}$, ${}$ and ${}$ be invertible matrices.".format(*names)
        texts.append(f"{declared} Then $({''.join(names)})^{mark} = {right}$.")
        truths.append(order == names[::-1])
    for found, is_true in zip(findings(texts), truths, strict=True):
        (verdict,) = verdicts(found)
        assert verdict in (PASSES if is_true else {"wrong"})


def test_a_root_of_a_square_follows_the_stated_side(findings):
    rng = random.Random(2)
    cases = [(rng.randint(1, 9), side, flip) for side in ("lt", "gt") for flip in (0, 1) * 3]
    texts = [
        rf"Suppose $x \{side} {n}$. Simplifying, $\sqrt{{(x - {n})^2}} = "
        + (f"{n} - x$." if flip else f"x - {n}$.")
        for n, side, flip in cases
    ]
    for found, (_, side, flip) in zip(findings(texts), cases, strict=True):
        (verdict,) = verdicts(found)
        assert (verdict in PASSES) == (flip == (side == "lt"))


def test_a_logarithm_passes_in_the_stated_base_and_otherwise_names_its_own(findings):
    values = {"e": "4.159", "10": "1.806", "2": "6"}
    stated = {"e": "the natural logarithm", "10": "to base ten", "2": "to base two"}
    pairs = [(said, meant) for said in stated for meant in values]
    texts = [rf"Here $\log$ is {stated[s]}. So $\log 64 \approx {values[m]}$." for s, m in pairs]
    for found, (said, meant) in zip(findings(texts), pairs, strict=True):
        (verdict,) = verdicts(found)
        assert verdict in (PASSES if said == meant else {"wrong"})
    unstated = findings([rf"$\log 64 \approx {value}$" for value in values.values()])
    for (found,), base in zip(unstated, values, strict=True):
        assert found.message.endswith(f"with log to base {base}")
