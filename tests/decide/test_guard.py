from contextlib import suppress

from ptxcheck.decide.symbolic.guard import guarded


def spin():
    while True:
        pass


def test_a_result_comes_back():
    assert guarded(lambda: 7) == 7


def test_endless_work_is_cut_off_and_the_next_is_not():
    assert guarded(spin, seconds=0.01) is None
    assert guarded(lambda: 7) == 7


def test_work_that_swallows_the_alarm_is_cut_off_again():
    def stubborn():
        with suppress(BaseException):
            spin()
        spin()

    assert guarded(stubborn, seconds=0.01) is None


def test_an_inner_guard_runs_on_the_outer_clock():
    assert guarded(lambda: (guarded(spin, seconds=1000), "finished"), seconds=0.01) is None
