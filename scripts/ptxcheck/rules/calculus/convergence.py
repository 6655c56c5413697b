"""What is said to converge does, and what is said to diverge does not."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import Phrase, Sentence, Voice
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.goal import Equal, Every, Goal
from ptxcheck.model.term import Term, fn
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("convergence")
def convergence(sentence: Sentence) -> Iterator[Claim]:
    r"""A series or an improper integral converges or diverges as the text says.

    Wrong:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> converges.</p>

    Right:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> diverges.</p>
    """
    for phrase in sentence.cued("said-to-converge"):
        (statement,) = phrase.statements("subject")
        subject = statement.first
        if subject is None or subject.op not in ("sum", "int") or len(subject.args) != 4:
            continue
        hedged = has_cue("undecided-convergence", statement.before) or is_supposed(
            sentence, statement
        )
        asked = sentence.voice == Voice.QUESTION and not has_cue("showing", statement.before)
        if not (
            letters(subject) or hedged or asked or has_cue("not-the-subject", statement.before)
        ):
            yield verdict_claim("convergence", subject, phrase, sentence.scope)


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
