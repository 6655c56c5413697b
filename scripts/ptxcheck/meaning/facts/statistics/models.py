"""The distribution that a sentence gives one observation, and the ranges that it gives letters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from ptxcheck.meaning.chance.formulas import as_product
from ptxcheck.meaning.chance.laws_in_words import as_meant, labelled_values, law_in_words
from ptxcheck.meaning.chance.ranges import listed_range
from ptxcheck.meaning.likelihood.names import PARAMETERS, UNNAMED, believed_of, estimated_by
from ptxcheck.meaning.likelihood.ranges import bounds_on, conjuncts
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.givens import (
    Belief,
    Condition,
    Grid,
    Joint,
    Modelled,
    OtherLaw,
    Wording,
)
from ptxcheck.meaning.statistics.problem import (
    belief_in,
    has_joint_densities,
    is_bayesian,
    problem_at,
)
from ptxcheck.meaning.statistics.quantities import Quantity, Whose, quantity_named, spelling
from ptxcheck.model.chance import Kind, free_constant, observed
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Likelihood, Model, Parameter
from ptxcheck.model.laws import Law, law, laws_named, rows_named
from ptxcheck.model.notation import undress
from ptxcheck.model.term import (
    EULER,
    ONE,
    PI,
    TWO,
    ZERO,
    Term,
    add,
    power,
    pred,
    rel,
    sub,
    sym,
    unsquared,
)
from ptxcheck.model.trees import has_op, letters, rewrite, substitute, subterms
from ptxcheck.prose.cue import MATH, has_cue

# So many characters hold the word "prior" that may follow a law.
_JUST_AFTER = 11
# So many words may join a label to its hypothesis, as "is that the mean" does.
_MOST_BETWEEN = 4
_OF_A_TEST = (Quantity.ALPHA, Quantity.STATISTIC, Quantity.ERROR, Quantity.SIZE, Quantity.POOLED)


def models_in(sentence: Sentence) -> Iterator[Modelled | Belief | Joint | OtherLaw]:
    """By its symbol, by its density, or in words."""
    for each in sentence.statements:
        symbols = "".join(relation.symbol for relation in each.chain.relations)
        is_a_law = symbols in ("", "~", "∣~")
        if is_a_law and each.last and laws_named(each.last, sentence.scope.conventions):
            laws = laws_named(as_meant(each.last, sentence), sentence.scope.conventions)
            subject, is_given = _subject(each, sentence) if symbols else (None, False)
            said = belief_in(each.after[:_JUST_AFTER].partition(",")[0]) or belief_in(each.before)
            whose = Whose.POSTERIOR if is_given else said
            found = Modelled(each.span, tuple(map(Model.of, laws)), subject)
            yield from _placed(found, whose, sentence)
        elif kernel := _kernel(each, sentence):
            yield kernel
        elif set(symbols) == {"="}:
            yield from _joint(each, sentence)
            yield from _by_formula(each, sentence)
        elif not symbols and has_cue("before-a-density", each.before):
            yield from _by_formula(each, sentence)
    for phrase in sentence.cued("flat-prior"):
        yield Belief(phrase.span(), (Model.of(law("beta", ONE, ONE)),), None, Whose.PRIOR)
    named = sentence.cued("law-named")
    # A sentence may give the model and the prior, but a second law is otherwise an aside.
    for phrase in named[: 2 if belief_in(sentence.text) is Whose.PRIOR else 1]:
        start = phrase.found.start()
        is_named = has_cue("is-distributed", sentence.text[:start])
        subject = sentence.statements_in(0, start)[-1].term if is_named else None
        subject = subject if subject and letters(subject) else None
        whose = belief_in(sentence.text[: phrase.found.end("law") + _JUST_AFTER])
        if laws := _described(phrase):
            found = Modelled(
                phrase.span("law"), tuple(map(Model.of, laws)), subject, is_worded=True
            )
            yield from _placed(found, whose, sentence)


def _subject(statement: Statement, sentence: Sentence) -> tuple[Term | None, bool]:
    """The θ of `θ ~ law`, and whether it is conditional, as in `θ | x_1, ..., x_n ~ law`."""
    before = reversed(sentence.statements[: sentence.statements.index(statement)])
    listed = takewhile(lambda e: e.math is statement.math and r"\sim" not in e.latex, before)
    for each in (statement, *listed):
        if each.term and (given := next((p for p in subterms(each.term) if p.name == "∣"), None)):
            return given.args[0], True
    return statement.first, False


def _kernel(statement: Statement, sentence: Sentence) -> Belief | None:
    """Its range is the one stated, or else that of the family which it looks like."""
    about = believed_of(statement) if is_bayesian(sentence.frame) else None
    if about is None:
        return None
    body = rewrite(statement.last or ONE, as_product)
    if about[0] not in letters(body) or has_op(body, "call", "prob", "int", "cases"):
        return None
    (letter, whose), parts, problem = about, list(subterms(body)), problem_at(sentence)
    exponents = [each.args[-1] for each in parts if each.name == "exp" or EULER in each.args[:1]]
    low, high = bounds_on(letter, [each.term for each in sentence.statements if each.term])
    is_open = has_op(low, "infinity") and all(unsquared(e) == e for e in subterms(add(*exponents)))
    if is_open and sub(ONE, letter) in parts:
        low, high = ZERO, ONE
    elif is_open and exponents:
        low = ZERO
    elif is_open:
        return None
    model = Model(substitute(body, {letter: VALUE}), (low, high), discrete=False)
    is_listed = problem.all(Grid) or problem.says("listed-values")
    return None if is_listed else Belief(statement.span, (model,), letter, whose)


def just_believed(sentence: Sentence) -> Belief | None:
    """The last prior or posterior that the sentence before gave."""
    problem = problem_at(sentence)
    before = [each.span for each in problem.all(Wording) if each.span < sentence.span][-1:]
    laws = [each for each in problem.all(Belief) if any(s.contains(each.span) for s in before)]
    return max(laws, key=lambda each: each.span, default=None)


def _placed(
    found: Modelled, said: Whose | None, sentence: Sentence
) -> Iterator[Modelled | Belief | OtherLaw]:
    """A law is that of the observations, unless it is a parameter's or is called a prior."""
    subject, model = found.subject, found.models[0]
    if not said and is_bayesian(sentence.frame) and sentence.says("recognising"):
        own = [_kernel(each, sentence) for each in sentence.statements if each.span < found.span]
        kernel = next(filter(None, reversed(own)), None) or just_believed(sentence)
        said = kernel.whose if kernel and not kernel.models[0].law else None
    is_parameter = subject in PARAMETERS and is_bayesian(sentence.frame)
    has_parameter = not letters(model.density).isdisjoint([UNNAMED, *PARAMETERS])
    if is_parameter or (said and not (subject or has_parameter or model.discrete)):
        yield Belief(found.span, found.models, subject, said or Whose.PRIOR)
    elif _is_observable(subject):
        yield found
    else:
        yield OtherLaw(found.span, found.models, subject)


def _joint(statement: Statement, sentence: Sentence) -> Iterator[Joint]:
    """`f(x, y) = ...`, on the region that its cases or its sentence give."""
    head, body = statement.first or ONE, rewrite(statement.last or ONE, as_product)
    others = [each.term for each in sentence.statements if each is not statement and each.links]
    is_said = any(map(sentence.says, ("joint", "density", "plain-density")))
    is_said = is_said or has_joint_densities(sentence.frame)
    is_a_density = is_said and statement.last and not sentence.says("cumulative") and all(others)
    if not (is_a_density and head.op == "call" and not head.name and len(head.args) == 3):
        return
    if body.op == "cases" and body.args[2::2] in ((), (ZERO,)):
        body, others = body.args[0], [body.args[1]]
    places = head.args[1:]
    region = _region(list(conjuncts(filter(None, others))), places[0], places[1], sentence)
    names = {e: rewrite(e, lambda p: sym(p.name.upper()) if p.op == "sym" else p) for e in places}
    constant = free_constant(pred(Kind.DENSITY, substitute(body, dict.fromkeys(places, VALUE))))
    are_values = all(observed(names[each]) == each != names[each] for each in places)
    is_bounded = region and all(each.name in "<≤>≥" for each in region)
    if are_values and is_bounded and not has_op(body, "call", "cases"):
        prior = substitute(body, {**names, constant or ONE: ONE})
        ranges = tuple(substitute(each, names) for each in region)
        model = Likelihood(ONE, tuple(map(Parameter, names.values())), prior=prior, region=ranges)
        yield Joint(statement.span, model, constant)


def _region(stated: list[Term], x: Term, y: Term, sentence: Sentence) -> Sequence[Term]:
    """`x, y > 0`, `0 < x, y < 1` and "the unit square" bound both variables."""
    found = list(stated)
    if x in (each.term for each in sentence.statements):
        found += [substitute(each, {y: x}) for each in stated[:1]]
    for low, high in pairwise(stated):
        if low.args[1:] + high.args[:1] == (x, y) and not letters(add(low.args[0], high.args[1])):
            found += [substitute(low, {x: y}), substitute(high, {y: x})]
    for each in (x, y) if sentence.says("unit-square") else ():
        found += Parameter(each, ZERO, ONE).bounds("<")
    return found


def _is_observable(subject: Term | None) -> bool:
    """An estimator or a mean has a distribution too, but it is not the model."""
    letter = subject.args[0] if subject and subject.op == "index" else subject
    return letter is None or (is_letter(letter) and not undress(letter.name)[0])


def _described(phrase: Phrase) -> list[Law]:
    """Where the words give the family alone, its parameter is the one that is estimated."""
    rows, rest = rows_named(phrase.words("law")), phrase.statements("rest")
    for each in phrase.sentence.cued("shape-first") if rows[0].name == "gamma" else ():
        shape, second = each.term("shape"), each.term("second")
        if shape and second and each.found.start() >= phrase.found.start():
            return [Law(rows[each.words("kind") == "scale"], (shape, second))]
    described = law_in_words(phrase)
    laws = laws_named(described, phrase.sentence.scope.conventions) if described else []
    # The value in "... the mean is λ̂ = 2" is a result, and no part of the model.
    has_results = any(estimated_by(each.first) for each in rest)
    if laws and (not has_results or any(map(letters, laws[0].arguments))):
        return laws
    if rows[0].name == "normal":
        given = labelled_values(phrase, "rest")
        for row, label in zip(rows, ("variance", "standard deviation"), strict=True):
            if label in given and "mean" not in given and is_bayesian(phrase.sentence.frame):
                return [Law(row, (sym("μ"), given[label][0]))]
        # A number may be a known mean or spread.
        is_bare = has_results or not has_cue("numeral", phrase.words("rest"))
        return [law("normal", sym("μ"), power(sym("σ"), TWO))] if is_bare else []
    if rows[0].name == "uniform":
        ranges = (each.term for each in rest if each.term and each.term.op == "tuple")
        return [Law(rows[0], each.args) for each in ranges if len(each.args) == 2]
    return [Law(row, (UNNAMED,)) for row in rows if len(row.parameters) == 1]


def _by_formula(statement: Statement, sentence: Sentence) -> Iterator[Modelled | Belief]:
    """A density `f(x; θ)` or `P(X = x)`, or a bare one, on the range that its sentence gives x."""
    match statement.first:
        case Term() as bare if not statement.links:
            usual = PARAMETERS if belief_in(statement.before) else set(map(sym, "xyt"))
            if len(found := letters(bare) & usual) != 1 or bare.op in ("call", "sym"):
                return
            value, discrete = min(found), False
        case Term("prob", (Term("rel", (_, Term("sym") as value), "="), *_)):
            discrete = True
        case Term("call", (Term("sym", _, "f" | "p" as name), Term("sym") as value, *_)):
            discrete = name == "p"
        case Term("mul", (letter, value)) if letter == PI:
            discrete = False
        case _:
            return
    body, ranges = statement.last, [each.term for each in sentence.statements if each.term]
    stretches = (each.term("range") for each in sentence.cued("function-range"))
    ranges += [rel(value, "∈", each) for each in stretches if each]
    if body and body.op == "cases" and body.args[2::2] in ((), (ZERO,)):
        body, ranges = body.args[0], [body.args[1]]
    if body is None or has_op(body, "prob", "int", "cases"):
        return
    listed = listed_range(sentence, statement, value)
    (low, high), discrete = listed or bounds_on(value, ranges), discrete or bool(listed)
    model = Model(substitute(rewrite(body, as_product), {value: VALUE}), (low, high), discrete)
    if not statement.links and has_op(low, "infinity"):
        return
    whose = belief_in(statement.before) if value in PARAMETERS else None
    if whose and not has_op(low, "infinity"):
        yield Belief(statement.span, (model,), value, whose)
    elif value.name.isascii() and (value in subterms(body) or letters(high) or letters(low)):
        model = replace(model, density=substitute(body, {value: VALUE}))
        yield Modelled(statement.span, (model,), value)


def conditions_in(sentence: Sentence) -> Iterator[Condition]:
    """Hypotheses, and ranges. Those on which a slope has some sign bound no parameter."""
    tested = []
    for label, each in pairwise(sentence.statements):
        name = spelling(label.term) if label.term else ""
        if name[:2] == "H_" and each.term and _is_a_hypothesis(each, label):
            tested.append(each)
            yield Condition(each.span, each.term, name)
    if sentence.says("about-slopes"):
        return
    read = (each for each in sentence.statements if each.term and each not in tested)
    for each in takewhile(lambda it: not (it.first and has_op(it.first, "prime", "diff")), read):
        yield from [Condition(each.span, each.term)] if each.links and each.term else ()
    for phrase in sentence.cued("function-range"):
        match phrase.statements()[0].first, phrase.term("range"):
            case Term("call", (Term("sym"), letter)), Term("tuple") as interval:
                yield Condition(phrase.span("range"), rel(letter, "∈", interval))


def _is_a_hypothesis(statement: Statement, label: Statement) -> bool:
    """It comes straight after its label, and is about a parameter: no statistic, and no level."""
    first, between = statement.first or ONE, statement.before.rpartition(MATH)[2]
    is_next = statement.math is label.math or len(between.split()) <= _MOST_BETWEEN
    is_observed = any(undress(part.name)[0] in ("hat", "bar") for part in subterms(first))
    is_other = is_observed or quantity_named(first) in _OF_A_TEST
    return is_next and not is_other and statement.term is not None and statement.term.op == "rel"
