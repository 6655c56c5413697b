"""Calls that misbehave in a worker process, which imports them from here."""

import os
import time

from ptxcheck.model.term import num
from ptxcheck.pipeline.stages import decide_goal, find_claims


def act(order):
    """Do as ordered, or return the order and the id of this process."""
    if order == "die":
        os._exit(3)
    if order == "raise":
        raise ValueError("first line\nsecond line")
    if order == "print":
        print("stray output", flush=True)
    if order == "nap":
        time.sleep(0.5)
    if order == "sleep":
        time.sleep(600)
    if order == "read":
        assert os.read(0, 1) == b""
    if order == "grip":
        # One long call into C, during which no other thread can end the process.
        sum(range(10**15))
    hoard = []
    while order in ("spin", "hoard"):
        if order == "hoard" and len(hoard) < 200:
            hoard.append(b"x" * 2**20)
    return order, os.getpid()


def _decide_unless_13(goal, order):
    if repr(num(13)) in repr(goal):
        act(order)
    return decide_goal(goal)


def die_on_13(goal):
    return _decide_unless_13(goal, "die")


def raise_on_13(goal):
    return _decide_unless_13(goal, "raise")


def refuse_to_read_13(unit):
    if "= 13" in repr(unit):
        act("raise")
    return find_claims(unit)


def prepare():
    os.environ["PREPARED"] = "yes"


def fail_to_prepare():
    raise ImportError


def is_prepared(_):
    return "PREPARED" in os.environ
