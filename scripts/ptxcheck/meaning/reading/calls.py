"""Call or product: the one pass that decides what `a(b + c)` means, and records why."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Premise
from ptxcheck.model.formula import Chain, Side
from ptxcheck.model.term import ZERO, Term, pred
from ptxcheck.model.trees import is_call_or_product, letters, map_args, subterms

_FUNCTION_LETTERS = frozenset("fghFGH")
_CALL, _PRODUCT = 0, 1


def resolve_calls(chain: Chain, scope: Scope) -> tuple[Chain, tuple[Premise, ...]]:
    """A choice that nothing settles stays, and the decider tries both readings."""
    terms = [side.term for side in chain.sides if side.term is not None]
    if not any(is_call_or_product(part) for term in terms for part in subterms(term)):
        return chain, ()
    resolver = _Resolver(terms, scope)
    sides = tuple(resolver.side(side) for side in chain.sides)
    return replace(chain, sides=sides), tuple(resolver.reasons.values())


def _application(choice: Term) -> Term | None:
    """The `f(x)` inside the call reading, which may be under a power or a factorial."""
    return next((part for part in subterms(choice.args[_CALL]) if part.op == "call"), None)


def _bare_letters(term: Term) -> Iterable[Term]:
    """The letters that stand as values, with no bracket after them."""
    if is_call_or_product(term):
        yield from _bare_letters(term.args[_CALL])
    elif term.op in ("sym", "word", "index"):
        yield term
    else:
        for part in term.args[1:] if term.op == "call" else term.args:
            yield from _bare_letters(part)


class _Resolver:
    def __init__(self, terms: list[Term], scope: Scope) -> None:
        self.terms = terms
        self.scope = scope
        self.bare = {letter for term in terms for letter in _bare_letters(term)}
        self.primed = {
            subject_of(part) for term in terms for part in subterms(term) if part.op == "prime"
        }
        self.reasons: dict[Term, Premise] = {}

    def side(self, side: Side) -> Side:
        if side.term is None:
            return side
        parts = tuple((self._term(part, side), span) for part, span in side.parts)
        return replace(side, term=self._term(side.term, side), parts=parts)

    def _term(self, term: Term, side: Side) -> Term:
        application = _application(term) if is_call_or_product(term) else None
        if application is not None and (settled := self._settle(term, application)):
            reading, why = settled
            letter = (
                subject_of(application)
                if application.args[0].op != "index"
                else application.args[0]
            )
            kind = "function" if reading == _CALL else "factor"
            self.reasons.setdefault(letter, Premise(pred(kind, letter), side.span, why))
            return self._term(term.args[reading], side)
        return map_args(term, lambda part: self._term(part, side))

    def _settle(self, choice: Term, application: Term) -> tuple[int, str] | None:
        function, *arguments = application.args
        letter = function.args[0] if function.op == "inverse" else function
        simple = all(argument.op in ("sym", "num", "index") for argument in arguments)
        if any(letter in _bare_letters(argument) for argument in arguments):
            return _PRODUCT, "it occurs inside its own bracket"
        if self._known_function(letter):
            # A quantity that varies, such as y or κ, is also a factor of a bracket after it.
            may_be_factor = arguments[-1].op == "add" and letter.name not in _FUNCTION_LETTERS
            is_plain = choice in self.terms or self._takes_its_variable(letter, arguments)
            if may_be_factor and not (is_plain and choice.args[_CALL] == application):
                return None
            return _CALL, "the text has made it a function"
        if choice.args[_CALL] == application and self._stands_as_a_name(choice, simple):
            return _CALL, "it stands alone, as a name does"
        if letter in self.primed:
            # In `y' = y(1 - x)` the letter is a quantity, which may be a factor.
            return (_CALL, "it has a derivative") if simple or letter not in self.bare else None
        if letter in self.bare:
            may_be_both = simple and (self._was_function(letter) or arguments[0].op != "num")
            return None if may_be_both else (_PRODUCT, "it also stands with no bracket")
        if letter.name in _FUNCTION_LETTERS:
            return _CALL, "it is a usual letter for a function"
        if self._has_number(letter):
            return _PRODUCT, "the text has given it a value"
        return None

    def _stands_as_a_name(self, choice: Term, simple: bool) -> bool:
        """It opens the chain, alone or under a limit, and takes plain letters or one vector."""
        first = self.terms[0].args[0] if self.terms[0].op == "lim" else self.terms[0]
        # As a product, the `0 = y(0)` of a starting value would always hold.
        first = self.terms[1] if first == ZERO and self.terms[1:] else first
        return choice == first and (simple or choice.args[_CALL].args[-1].op == "matrix")

    def _known_function(self, letter: Term) -> bool:
        subject = subject_of(letter)
        for fact in self.scope.firm_definitions(subject):
            head = fact.definition.head if fact.definition else fact.term
            head = head.args[0] if head.op == "lim" else head
            if head.op == "call" and letter in subterms(head.args[0]):
                return True
        return any(fact.term.args[0] == letter for fact in self.scope.firm_facts("function"))

    def _takes_its_variable(self, letter: Term, arguments: list[Term]) -> bool:
        """The bracket has no letter, or it has the function's own, as in `p(x + h)`."""
        facts = self.scope.firm_definitions(subject_of(letter))
        own = {part for fact in facts if fact.definition for part in fact.definition.parameters}
        present = letters(arguments[-1])
        return not own or not present or not own.isdisjoint(present)

    def _was_function(self, letter: Term) -> bool:
        facts = self.scope.definitions(subject_of(letter))
        heads = (fact.definition.head for fact in facts if fact.definition)
        return any(head.op in ("call", "prime", "diff") for head in heads)

    def _has_number(self, letter: Term) -> bool:
        return any(
            fact.definition.head == letter and not any(_bare_letters(fact.definition.body))
            for fact in self.scope.firm_definitions(subject_of(letter))
            if fact.definition is not None
        )
