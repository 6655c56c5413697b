"""Bytes by key, kept between runs in SQLite. Whatever goes wrong here costs only time.

Entries are signed with a secret that is kept apart from them, so a damaged entry is a miss, and so
is a forged one in a cache folder that somebody else could write to.
"""

from __future__ import annotations

import hmac
import os
import secrets
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from ptxcheck.model.limits import MEGABYTE

FOLDER_VARIABLE = "PTXCHECK_CACHE"
MAX_BYTES = 256 * MEGABYTE

_SECRET_BYTES = 32
_WRITES_AT_ONCE = 2000
_LOCK_SECONDS = 2.0


class Store:
    def __init__(self, folder: Path, secret: bytes) -> None:
        self._secret = secret
        # A database that somebody else made is never even opened.
        self.file = folder / f"{self._sign('file', b'').hex()[:16]}.sqlite"
        self._unwritten: dict[str, bytes] = {}
        self._database: sqlite3.Connection | None = None
        with self._tolerating_failure():
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self.file, timeout=_LOCK_SECONDS)
            self._database.execute("PRAGMA synchronous = OFF")
            self._database.execute(
                "CREATE TABLE IF NOT EXISTS entries (key TEXT UNIQUE, signature BLOB, value BLOB)"
            )

    def __reduce__(self) -> tuple[type[Store], tuple[Path, bytes]]:
        """A worker that is sent the store opens it for itself."""
        return Store, (self.file.parent, self._secret)

    def get(self, key: str) -> bytes | None:
        if self._database is None:
            return None
        with self._tolerating_failure():
            query = "SELECT CAST(signature AS BLOB), CAST(value AS BLOB) FROM entries WHERE key = ?"
            for signature, value in self._database.execute(query, (key,)).fetchall():
                if value and signature == self._sign(key, value):
                    return zlib.decompress(value)
        return None

    def put(self, key: str, value: bytes) -> None:
        self._unwritten[key] = zlib.compress(value, 1)
        if len(self._unwritten) >= _WRITES_AT_ONCE:
            self._write()

    def close(self) -> None:
        self._write()
        self._disconnect()

    def _write(self) -> None:
        rows = [(key, self._sign(key, value), value) for key, value in self._unwritten.items()]
        self._unwritten.clear()
        if rows and self._database is not None:
            with self._tolerating_failure(), self._database as transaction:
                _make_room(transaction)
                transaction.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)

    def _sign(self, key: str, value: bytes) -> bytes:
        return hmac.digest(self._secret, key.encode() + b"\0" + value, "sha256")

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    @contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        """After a failure the run goes on without the store. A damaged file is started afresh."""
        try:
            yield
        except OSError:
            self._disconnect()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self._disconnect()
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NOT_DAMAGE:
                with suppress(OSError):
                    self.file.unlink()


_NOT_DAMAGE = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
)


def _make_room(database: sqlite3.Connection) -> None:
    """Drop the older half of the entries once the limit is reached. Their pages are used again."""
    (used,) = database.execute(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ).fetchone()
    if used > MAX_BYTES:
        database.execute(
            "DELETE FROM entries WHERE rowid <= (SELECT CAST(avg(rowid) AS INTEGER) FROM entries)"
        )


def open_store() -> Store | None:
    """The user's store, or None if there is nowhere to keep its secret."""
    folder = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_cache_path("ptxcheck")
    try:
        return Store(Path(folder), _secret(platformdirs.user_state_path("ptxcheck") / "secret"))
    except OSError:
        return None


def _secret(file: Path) -> bytes:
    if file.exists() and len(secret := file.read_bytes()) == _SECRET_BYTES:
        return secret
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    secret = secrets.token_bytes(_SECRET_BYTES)
    file.write_bytes(secret)
    return secret
