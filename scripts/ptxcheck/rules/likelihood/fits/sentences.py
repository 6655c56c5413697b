"""What a fit reports besides its estimates: its height, its curvature and its intervals."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Claim
from ptxcheck.rules.likelihood.fits.errors import error_claims
from ptxcheck.rules.likelihood.fits.heights import height_claims, names_a_height
from ptxcheck.rules.likelihood.fits.matrices import matrix_claims
from ptxcheck.rules.likelihood.fits.wald import wald_intervals
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("fit")
def fit(sentence: Sentence) -> Iterator[Claim]:
    r"""What is quoted from a fit agrees with a new fit of the same model to the same data.

    That is the maximized log-likelihood, the Hessian, standard errors, Wald intervals, AIC and BIC.
    A fit that does not converge, lies on a boundary or is not identified leaves them unchecked.

    Wrong:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.
        A 90% Wald interval for <m>\lambda</m> is <m>(3.04, 6.96)</m>.</p>

    Right:
        <p>The log-likelihood is <m>\ell(\lambda) = 25 \ln\lambda - 5\lambda</m>.
        A 95% Wald interval for <m>\lambda</m> is <m>(3.04, 6.96)</m>.</p>
    """
    is_ours = is_about(sentence.frame, "about-likelihood") or any(
        map(names_a_height, sentence.statements)
    )
    if not is_ours or sentence.frame.tag == "cell" or sentence.says("other-model"):
        return
    if sentence.voice == Voice.AUTHOR or not sentence.says("tentative"):
        claims = chain(height_claims(sentence), error_claims(sentence), matrix_claims(sentence))
        # With nothing to fit, such a value is one of the problem's givens.
        yield from (each for each in claims if each.routes)
    yield from wald_intervals(sentence)
