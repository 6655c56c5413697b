"""What is said to converge does, and what is said to diverge does not."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import PROBLEMS, Phrase, Sentence, Statement, Voice
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.calculus import Converges
from ptxcheck.model.forms.tasks import NoMisprint
from ptxcheck.model.goal import Equal, Every, Goal, Holds
from ptxcheck.model.term import INFINITY, ZERO, Op, Term, fn, mul, rel
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.solving.reading.background import background

# What converges, by the word for it.
NOUNS: dict[str, Op] = {"series": "sum", "integral": "int", "sequence": "lim", "limit": "lim"}


@sentence_rule("convergence")
def convergence(sentence: Sentence) -> Iterator[Claim]:
    r"""A series, a sequence or an improper integral converges or diverges as the text says.

    The first term of a series has a value.

    Wrong:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> converges.</p>

    Right:
        <p>Hence <m>\sum_{n=1}^\infty \frac{n}{n^2+4}</m> diverges.</p>
    """
    for statement in sentence.statements:
        yield from _first_terms(statement)
    for phrase in sentence.cued("said-to-converge"):
        subject = _subject(phrase)
        before = sentence.text[: phrase.found.start()]
        asked = sentence.voice == Voice.QUESTION and not has_cue("showing", before)
        hedges = ("undecided-convergence", "not-the-subject", "supposing")
        if subject is None or asked or any(has_cue(cue, before) for cue in hedges):
            continue
        if not any(is_supposed(sentence, each) for each in phrase.statements("subject")):
            yield verdict_claim("convergence", subject, phrase, sentence.scope)


def _first_terms(statement: Statement) -> Iterator[Claim]:
    """An index that starts too low puts 0 into a denominator."""
    for side in (e for e in statement.chain.sides if e.term and has_op(e.term, "sum")):
        for series in (e for e in subterms(side.term or ZERO) if e.op == "sum" and e.args[3:]):
            body, index, start, _ = series.args
            below = (part.args[1] for part in subterms(body) if part.op == "div")
            firsts = [substitute(e, {index: start}) for e in below if letters(e) == {index}]
            if firsts and start.op == "num" and not has_op(body, "sum", "cases", "dots"):
                witness = f"at {show(index)} = {show(start)} it divides by zero"
                other, zero = (Holds(rel(mul(*firsts), sign, ZERO)) for sign in "≠=")
                routes = (Route(NoMisprint(other, zero, witness)),)
                message = "the first term of this sum has no value"
                yield Claim("convergence", side.span, message, routes, latex=side.latex).tentative()


def _subject(phrase: Phrase) -> Term | None:
    """What the phrase writes out, or else the only one in view of the kind that it names."""
    noun, written = phrase.words("noun"), phrase.statements("subject")
    if written and noun == "sequence":
        return _limit_of(written[0])
    found = written[0].first if written else _only_one_in_view(phrase.sentence, NOUNS[noun])
    is_whole = found is not None and found.op in ("sum", "int") and len(found.args) == 4
    return found if found and is_whole and not letters(found) else None


def _only_one_in_view(sentence: Sentence, kind: Op) -> Term | None:
    """Within a problem only, since in running text it may be that of an earlier paragraph."""
    setting = sentence.frame.setting
    if setting.tag not in PROBLEMS or setting.says("other-subjects") or sentence.says("digressing"):
        return None
    in_view = {each.first for each in background(sentence.frame, sentence)}
    found = [each for each in in_view if each is None or has_op(each, kind, "dots")]
    return found[0] if len(found) == 1 else None


def _limit_of(sequence: Statement) -> Term | None:
    """From its general term, with or without a name or braces."""
    last = sequence.last
    general = last.args[0] if last and last.op == "set" and len(last.args) == 1 else last
    if general is None or is_name(general) or len(letters(general)) != 1:
        return None
    is_formula = not has_op(general, "index", "set", "dots", "call", "tuple")
    return Term("lim", (general, *letters(general), INFINITY)) if is_formula else None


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
