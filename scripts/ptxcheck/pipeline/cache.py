"""What is remembered between runs, and under which keys."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from ptxcheck.document.parts import Part
from ptxcheck.model.document import Block
from ptxcheck.model.finding import Finding
from ptxcheck.model.goal import Outcome
from ptxcheck.pipeline.codec import decode, encode, fingerprint
from ptxcheck.pipeline.store import Store, open_store
from ptxcheck.pipeline.versions import checking_version, deciding_version

T = TypeVar("T")

# An editor asks for the same ones at each keystroke.
_decode_outline = lru_cache(maxsize=256)(decode)


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """Values of one type, from one version of the code."""

    store: Store | None
    kind: Any
    version: str

    def get(self, key: str) -> T | None:
        data = self.store.get(self._versioned(key)) if self.store else None
        decoder = _decode_outline if self.kind is Part else decode
        return None if data is None else decoder(data, self.kind)

    def put(self, key: str, value: T) -> None:
        if self.store:
            self.store.put(self._versioned(key), encode(value))

    def close(self) -> None:
        if self.store:
            self.store.close()

    def _versioned(self, key: str) -> str:
        return fingerprint((self.version, self.kind.__name__, key))


class Cache:
    """With no store, it remembers nothing."""

    def __init__(self, store: Store | None = None) -> None:
        checking, deciding = (checking_version(), deciding_version()) if store else ("", "")
        # By an included file's path and the version.
        self.parts = Shelf[Part](store, Part, checking)
        # What is cited, or cites another section, by its own fingerprint.
        self.blocks = Shelf[Block](store, Block, checking)
        # By the fingerprint of a section.
        self.findings = Shelf[tuple[Finding, ...]](store, tuple[Finding, ...], checking)
        # By the fingerprint of a goal.
        self.outcomes = Shelf[Outcome](store, Outcome, deciding)


@contextmanager
def opened_cache(enabled: bool) -> Iterator[Cache]:
    store = open_store() if enabled else None
    with closing(store) if store else nullcontext():
        yield Cache(store)
