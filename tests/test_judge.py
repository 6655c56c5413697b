import pytest

from ptxcheck.judge import judge, settle
from ptxcheck.model.claim import Basis, Claim, Origin, Route, Verdict, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.goal import Goal, Outcome, Status, Witness
from ptxcheck.model.source import Span

STATED = Route(Goal())
GUESSED = guess(Goal(), Basis.PREVIOUS)
PROVED = Outcome(Status.PROVED)
REFUTED = Outcome(Status.REFUTED, witness=Witness("t = 2", "4", "5"))
UNDECIDED = Outcome(Status.UNDECIDED, "different-letters")


def claim(*routes, line=7, **fields):
    return Claim("step", Span("notes.ptx", line, 1, line, 9), "false", routes, **fields)


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [
        ([REFUTED, PROVED], Verdict.PROVED),
        ([REFUTED, UNDECIDED], Verdict.WRONG),
        ([UNDECIDED, REFUTED], Verdict.UNCHECKED),
        ([REFUTED, Outcome(Status.DOUBTFUL, "truncated")], Verdict.UNCHECKED),
        ([REFUTED, Outcome(Status.DOUBTFUL, "general-term")], Verdict.SUSPECT),
        ([REFUTED, Outcome(Status.UNDECIDED, "rounded-values")], Verdict.UNCHECKED),
        ([REFUTED, Outcome(Status.UNDECIDED, "partial-domain")], Verdict.WRONG),
        ([REFUTED, Outcome(Status.UNDECIDED, "timeout")], Verdict.UNCHECKED),
    ],
)
def test_only_a_stated_route_fails_a_claim(outcomes, verdict):
    assert judge(claim(STATED, GUESSED), outcomes).verdict == verdict


def test_a_claim_records_the_route_that_passed_it():
    assert judge(claim(STATED, GUESSED), [REFUTED, PROVED]).basis == Basis.PREVIOUS


def test_a_fact_from_an_earlier_problem_earns_no_mark_against_a_refutation():
    step = claim(STATED, Route(Goal(), origin=Origin.BORROWED))
    assert judge(step, [REFUTED, PROVED]).verdict == Verdict.UNCHECKED
    assert judge(step, [UNDECIDED, PROVED]).verdict == Verdict.PROVED


def test_the_witness_names_both_lines():
    step = claim(STATED, against=Span("notes.ptx", 6, 1, 6, 9))
    assert judge(step, [REFUTED]).witness == "at t = 2, line 6 is 4 and line 7 is 5"


def test_one_slip_gives_one_finding():
    claims = [claim(STATED, line=line, slip="table") for line in (3, 4)]
    first, second = settle(claims, [[REFUTED], [REFUTED]])
    assert (first.verdict, second.reason) == (Verdict.WRONG, "after-a-slip")


def test_one_place_keeps_its_most_telling_verdict():
    claims = [claim(doubts=doubt(Cause.NOT_ASSERTED)), claim(STATED), claim(STATED)]
    (finding,) = settle(claims, [[], [PROVED], [REFUTED]])
    assert finding.verdict == Verdict.WRONG
