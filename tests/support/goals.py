"""Goals written in LaTeX, for the tests of `decide`."""

from ptxcheck.decide.dispatch import decide
from ptxcheck.latex.read import read_term
from ptxcheck.model.goal import Context, Definition, Equal, Holds
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, rewrite


def term(latex):
    """The term, with f, g and F read as functions and other letters as factors."""

    def settle(part):
        if part.op != "choice" or not part.name.startswith("call:"):
            return part
        return part.args[0 if part.name.removeprefix("call:") in ("f", "g", "F") else 1]

    return rewrite(read_term(latex), settle)


def definition(latex):
    head, body = term(latex).args
    places = head.args[1:] if head.op in ("call", "index") else ()
    return Definition(head, body, tuple(sorted(letters(Term("tuple", places)))))


def context(let=(), assume=(), **conventions):
    return Context(
        tuple(map(definition, let)),
        tuple(map(term, assume)),
        type(Context().conventions)(**conventions),
    )


def link(latex, *, identity=False, **facts):
    """The outcome for `left = right` or `left \\approx right`."""
    relation = term(latex)
    return decide(Equal(*relation.args, context(**facts), relation.name == "≈", identity))


def holds(latex, **facts):
    return decide(Holds(term(latex), context(**facts)))


def summary(outcome):
    """The reason if there is one, or else the status."""
    return outcome.reason or outcome.status.value
