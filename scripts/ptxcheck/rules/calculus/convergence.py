"""What is said to converge does, and what is said to diverge does not."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import PROBLEMS, Phrase, Sentence, Statement, Voice
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Equal, Every, Goal
from ptxcheck.model.term import INFINITY, Op, Term, fn
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.solving.reading.background import background

# What converges, by the word for it.
NOUNS: dict[str, Op] = {"series": "sum", "integral": "int", "sequence": "lim", "limit": "lim"}


@sentence_rule("convergence")
def convergence(sentence: Sentence) -> Iterator[Claim]:
    r"""A series, a sequence or an improper integral converges or diverges as the text says.

    Wrong:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> converges.</p>

    Right:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> diverges.</p>
    """
    for phrase in sentence.cued("said-to-converge"):
        subject = _subject(phrase)
        before = sentence.text[: phrase.found.start()]
        asked = sentence.voice == Voice.QUESTION and not has_cue("showing", before)
        hedges = ("undecided-convergence", "not-the-subject", "supposing")
        if subject is None or asked or any(has_cue(cue, before) for cue in hedges):
            continue
        if not any(is_supposed(sentence, each) for each in phrase.statements("subject")):
            yield verdict_claim("convergence", subject, phrase, sentence.scope)


def _subject(phrase: Phrase) -> Term | None:
    """What the phrase writes out, or else the only one in view of the kind that it names."""
    sentence, noun = phrase.sentence, phrase.words("noun")
    if written := phrase.statements("subject"):
        found = {_endless(written[0], is_sequence=noun == "sequence")}
    else:
        in_view = list(background(sentence.frame, sentence))
        may_be_another = sentence.says("digressing") or sentence.frame.setting.says(
            "other-subjects"
        )
        if may_be_another or not all(each.term for each in in_view):
            return None
        # In running text, "the series" may be that of an earlier paragraph.
        kind = NOUNS[noun] if sentence.frame.within(PROBLEMS) else None
        found = {s.first for s in in_view if s.first and kind and has_op(s.first, kind, "dots")}
    subject = found.pop() if len(found) == 1 else None
    is_whole = subject and (
        subject.op == "lim" or (subject.op in NOUNS.values() and len(subject.args) == 4)
    )
    return subject if subject and is_whole and not letters(subject) else None


def _endless(statement: Statement, *, is_sequence: bool) -> Term | None:
    """A series or an integral as it stands, and a sequence as its limit."""
    first, last = statement.first, statement.last
    if not is_sequence or first is None or last is None:
        return first if first and first.op != "lim" else None
    general = last.args[0] if last.op == "set" and len(last.args) == 1 else last
    indices = letters(general)
    if len(indices) != 1 or has_op(general, "index", "set", "dots", "call", "tuple"):
        return None
    return Term("lim", (general, *indices, INFINITY))


def verdict_claim(rule: str, subject: Term, phrase: Phrase, scope: Scope) -> Claim:
    value, converges = phrase.term("value"), bool(phrase.words("yes"))
    context = select(scope, [subject], Use.NOTHING_MORE).context
    goals: list[Goal] = [Converges(subject, converges, context)]
    if value is not None and converges:
        goals = [Equal(subject, value, context)]
    if (manner := phrase.words("how") or phrase.words("manner")) and subject.op == "sum":
        sizes = subject._replace(args=(fn("abs", subject.args[0]), *subject.args[1:]))
        goals.append(Converges(sizes, manner == "absolutely", context, "with every term positive"))
    said = "converge" + (f" {manner}" if manner else "") + (f" to {show(value)}" if value else "")
    return Claim(
        rule,
        phrase.span(),
        f"this does not {said if converges else 'diverge'}",
        (Route(Every(tuple(goals))),),
        latex=rf"{to_latex(subject)} \text{{ {'converges' if converges else 'diverges'}}}",
    )
