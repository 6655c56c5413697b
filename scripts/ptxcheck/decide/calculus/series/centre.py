"""The point that a power series is centred at."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ptxcheck.decide.folding import minus
from ptxcheck.model.term import ZERO, Term
from ptxcheck.model.trees import letters, subterms


def centre_of(terms: Iterable[Term], variable: Term) -> Term:
    """The c of most of the powers of x - c in the terms."""
    centres: Counter[Term] = Counter()
    for part in (part for term in terms for part in subterms(term)):
        match part:
            case Term("pow", (base, _)) if base == variable:
                centres[ZERO] += 1
            case Term("add", (first, shift)) if first == variable and first not in letters(shift):
                centres[minus(shift)] += 1
    return centres.most_common(1)[0][0] if centres else ZERO
