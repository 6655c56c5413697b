"""The solution set that a piece of working ends with."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import COMPARISONS, Frame, Phrase, Sentence, Voice
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.forms.solving import PERIODIC, Follows, Latitude, is_equation
from ptxcheck.model.term import ZERO, Term, all_of, any_of
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.routes import distinct
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.reading.lines import holds_working, isolated, own_sentences
from ptxcheck.rules.solving.reading.posed import Posed, names_a_universe, posed_for
from ptxcheck.rules.solving.reading.runs import Step, steps_of, unknowns_of
from ptxcheck.rules.solving.reading.solution_sets import condition_in, is_set, stated_side

# Runs of the working that a conclusion may be drawn from.
_LAST_RUNS = 3


@frame_rule("solution-set")
def solution_set(frame: Frame) -> Iterator[Claim]:
    r"""The stated solutions are those of the problem, with none missing.

    They may be a list, a set, intervals or set-builder notation, and may be a bare answer to the
    task "solve". Where no problem is stated, they must agree with the working above them.

    Wrong:
        <exercise><statement><p>Solve <m>x^3 = 9x</m>.</p></statement>
        <answer><p><m>\{-3, 3\}</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Solve <m>x^3 = 9x</m>.</p></statement>
        <answer><p><m>\{-3, 0, 3\}</m></p></answer></exercise>
    """
    if not holds_working(frame):
        return
    posed = posed_for(frame)
    if posed is not None and posed.is_system:
        return
    sentences = list(own_sentences(frame))
    for sentence in sentences:
        if sentence.voice is not Voice.AUTHOR or sentence.says("another-case"):
            continue
        explicit = sentence.cued("solution-set-of")
        if explicit and not names_a_universe(sentence):
            yield from (claim for phrase in explicit for claim in _of_a_named_problem(phrase))
        is_bare = posed is not None and len(sentences) == 1
        phrases = (is_bare and sentence.cued("bare-solution")) or sentence.cued("solution-set")
        if not phrases and posed is not None and sentence is sentences[-1]:
            phrases = _in_closing(sentences, posed)
        for phrase in phrases if not explicit else ():
            if not has_cue("supposing", sentence.text[: phrase.found.start()]):
                yield from _of_the_working(phrase, posed, _runs_before(frame, sentence))


def _in_closing(sentences: list[Sentence], posed: Posed) -> list[Phrase]:
    """Not where it gives one part of the solutions, or numbers to test an inequality with."""
    *earlier, last = sentences
    for phrase in last.cued("closing-solution"):
        is_a_part = last.says("one-more") or any(each.says("closing-solution") for each in earlier)
        said = phrase.statements("answer")[0].term or ZERO
        is_a_range = is_set(said) or said.op == "and" or said.name in COMPARISONS
        if not is_a_part and is_a_range != is_equation(posed.lines[0].closing):
            return [phrase]
    return []


def _runs_before(frame: Frame, sentence: Sentence) -> list[Step]:
    """The last line of each run that has reached a result, the latest first."""
    steps = [step for step in steps_of(frame) if step.parts[0].side.span <= sentence.span]
    ends = [step for step in steps if step.sequel not in steps and step.source is not None]
    return ends[::-1][:_LAST_RUNS]


def _of_a_named_problem(phrase: Phrase) -> Iterator[Claim]:
    (statement,) = phrase.statements("posed")
    problem = statement.term
    if problem is not None and statement.chain.relations:
        for unknown, answer in _answers(phrase, problem, statement.scope, None):
            yield _claim(phrase, _routes(statement.scope, problem, answer, unknown, Latitude.EXACT))


def _of_the_working(phrase: Phrase, posed: Posed | None, runs: list[Step]) -> Iterator[Claim]:
    if posed is not None:
        problem, scope = posed.lines[0].closing, posed.lines[0].first.scope
    elif runs and isolated(runs[0].closing) and phrase.sentence.says("solution-words"):
        problem, scope = runs[0].origin.closing, runs[0].scope
    else:
        return
    is_partial = (
        posed is None or posed.is_restricted or phrase.sentence.frame.says("some-solutions")
    )
    latitude = Latitude.SOME if is_partial and is_equation(problem) else Latitude.EXACT
    for unknown, answer in _answers(phrase, problem, scope, posed.unknown if posed else None):
        routes = _routes(scope, problem, answer, unknown, latitude)
        excuses = [
            *_from_runs(runs, answer, unknown, posed is None),
            *_in_a_new_letter(phrase.sentence, answer, unknown),
        ]
        yield _claim(phrase, distinct([*routes, *excuses]))


def _in_a_new_letter(sentence: Sentence, answer: Term, unknown: Term) -> Iterator[Route]:
    """After u = x^2, bare values may be those of u."""
    statements = sentence.frame.setting.statements
    if not sentence.statements or any(each.links for each in sentence.statements):
        return
    for latest in statements[: statements.index(sentence.statements[0])][-1:]:
        equation = latest.term
        if equation and latest.links and len(new := letters(equation)) == 1 and unknown not in new:
            renamed = substitute(equation, dict.fromkeys(new, unknown))
            yield guess(Follows(renamed, answer, Latitude.EXACT, unknown=unknown))


def _answers(
    phrase: Phrase, problem: Term, scope: Scope, named: Term | None
) -> Iterator[tuple[Term, Term]]:
    """The unknown with the stated condition on it, if both are clear."""
    unknowns = unknowns_of(problem, scope)
    unknown = named if named in unknowns else min(unknowns) if len(unknowns) == 1 else None
    answer = condition_in(phrase, "answer", unknown) if unknown else None
    if unknown is None or answer is None or has_op(answer, "dots"):
        return
    if is_equation(problem) and any(_is_a_point(part) for part in subterms(answer)):
        return
    yield unknown, answer


def _is_a_point(term: Term) -> bool:
    """Where an equation is solved by graphing, (2, 5) is not an interval."""
    return term.op == "tuple" and not has_op(term, "infinity")


def _routes(
    scope: Scope, problem: Term, answer: Term, unknown: Term, latitude: Latitude
) -> tuple[Route, ...]:
    is_periodic = any(part.name in PERIODIC for part in subterms(problem))
    if len(unknowns_of(problem, scope)) > 1 or is_periodic:
        latitude = Latitude.SOME if is_equation(problem) else Latitude.STEP
    return routes_in(
        scope,
        (problem, answer),
        unknown,
        lambda each: Follows(problem, answer, latitude, each, unknown),
    )


def _from_runs(runs: list[Step], answer: Term, unknown: Term, is_lenient: bool) -> Iterator[Route]:
    """After a slip in the working, the conclusion drawn from it is not a second one."""
    results = [run.closing for run in runs if letters(run.closing) <= {unknown, *letters(answer)}]
    results += [join(*results[:2]) for join in (any_of, all_of) if len(results) > 1]
    for result in results:
        latitude = Latitude.SOME if is_lenient and is_equation(result) else Latitude.EXACT
        yield guess(Follows(result, answer, latitude, unknown=unknown), Basis.PREVIOUS)


def _claim(phrase: Phrase, routes: tuple[Route, ...]) -> Claim:
    statements = phrase.statements("answer")
    span = stated_side(statements[0]).span if statements else phrase.span()
    message = "these are not the solutions"
    return Claim("solution-set", span, message, routes, latex=phrase.sentence.latex)
