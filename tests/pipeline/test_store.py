"""The store gives back what it was given, or nothing."""

import random
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from ptxcheck.model.goal import Equal, Outcome, Repair, Status, Witness
from ptxcheck.model.term import add, num, sym
from ptxcheck.pipeline import store
from ptxcheck.pipeline.codec import decode, encode, fingerprint
from ptxcheck.pipeline.store import Store


def put(folder, entries, secret=b"ours"):
    with closing(Store(folder, secret)) as opened:
        for key, value in entries.items():
            opened.put(key, value)


def get(folder, *keys):
    with closing(Store(folder, b"ours")) as opened:
        return [opened.get(key) for key in keys]


def database_in(folder):
    (file,) = folder.glob("*.sqlite")
    return file


def test_a_database_from_somebody_else_is_not_believed(tmp_path):
    put(tmp_path / "ours", {"step": b"refuted"})
    put(tmp_path / "theirs", {"step": b"proved"}, secret=b"theirs")
    assert get(tmp_path / "ours", "step") == [b"refuted"]
    assert get(tmp_path / "theirs", "step") == [None]
    put(tmp_path / "again", {"step": b"proved"}, secret=b"theirs")
    shutil.copy(database_in(tmp_path / "again"), database_in(tmp_path / "ours"))
    assert get(tmp_path / "ours", "step") == [None]


def test_an_altered_or_moved_entry_is_a_miss(tmp_path):
    put(tmp_path, {"a": b"refuted", "b": b"proved"})
    with closing(sqlite3.connect(database_in(tmp_path))) as database, database:
        database.execute("UPDATE entries SET value = ? WHERE key = 'a'", [zlib.compress(b"proved")])
        database.execute("UPDATE entries SET key = 'c' WHERE key = 'b'")
    assert get(tmp_path, "a", "c") == [None, None]


@pytest.mark.parametrize("seed", range(20))
def test_damage_gives_misses_and_heals(tmp_path, seed):
    entries = {str(n): b"value %d" % n for n in range(200)}
    put(tmp_path, entries)
    data, chance = bytearray(database_in(tmp_path).read_bytes()), random.Random(seed)
    for _ in range(10 * seed):
        data[chance.randrange(len(data))] = chance.randrange(256)
    database_in(tmp_path).write_bytes(data if seed else b"not a database")

    for key, value in zip(entries, get(tmp_path, *entries), strict=True):
        assert value in (entries[key], None)
    put(tmp_path, {"new": b"value"})
    put(tmp_path, {"new": b"value"})
    assert get(tmp_path, "new") == [b"value"]


def test_a_locked_database_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_LOCK_SECONDS", 0.01)
    put(tmp_path, {"a": b"1"})
    with closing(sqlite3.connect(database_in(tmp_path))) as other:
        other.execute("BEGIN EXCLUSIVE")
        put(tmp_path, {"b": b"2"})
    assert get(tmp_path, "a", "b") == [b"1", None]


def test_the_oldest_entries_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 100_000)
    for n in range(60):
        put(tmp_path, {str(n): random.Random(n).randbytes(10_000)})
    assert database_in(tmp_path).stat().st_size < 150_000
    assert get(tmp_path, "0", "59") == [None, random.Random(59).randbytes(10_000)]


def test_an_outcome_comes_back_with_its_types():
    repair = Repair(add(sym("λ"), num(1)), num("0.50"))
    outcome = Outcome(Status.REFUTED, witness=Witness("λ = 2", "3", "4"), repair=repair)
    assert repr(decode(encode(outcome), Outcome)) == repr(outcome)


def test_goals_that_differ_in_any_way_have_different_keys():
    half = num("0.5")
    goals = [Equal(half, half), Equal(half, num("0.50")), Equal(half, half, approximate=True)]
    assert len({fingerprint(goal) for goal in goals}) == 3
    assert fingerprint(Equal(num("0.5"), num("0.5"))) == fingerprint(goals[0])
