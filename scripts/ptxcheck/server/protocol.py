"""The messages of the protocol, and the one thread that checks."""

from __future__ import annotations

import asyncio
import gc
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from ptxcheck import __version__
from ptxcheck.document.boundary import real_path
from ptxcheck.document.files import overlaid
from ptxcheck.model.errors import Stale
from ptxcheck.model.limits import STEADY_COLLECTION
from ptxcheck.server import actions
from ptxcheck.server.diagnostics import Places, diagnostics_of, error_diagnostic
from ptxcheck.server.hover import findings_at, hover_text
from ptxcheck.server.snapshot import Snapshot

# The file that is being edited is checked at once. The others wait for a pause in the typing.
PAUSE_SECONDS = 0.3
WATCHED = ("**/*.{ptx,xml,tex}", "**/ptxcheck.toml", "**/ptxcheck-baseline.json")

T = TypeVar("T")
Diagnostics = dict[str, list[lsp.Diagnostic]]


class Server(LanguageServer):
    def __init__(self) -> None:
        # In applying a partial change, pygls ends lines at characters where editors do not.
        super().__init__("ptxcheck", __version__, lsp.TextDocumentSyncKind.Full)
        self.snapshot = Snapshot({})
        self.checker = ThreadPoolExecutor(1)
        # The editor's name for each open file.
        self.uris: dict[Path, str] = {}
        # What the editor was last sent.
        self._shown: Diagnostics = {}

    def supports(self, capability: str) -> Any:
        with suppress(AttributeError):
            return attrgetter(capability)(self.client_capabilities)

    def file_at(self, uri: str) -> Path | None:
        return next((file for file, known in self.uris.items() if known == uri), None)

    async def ask(self, work: Callable[[Snapshot, Places], T]) -> T | None:
        """Do some work on the present text, in its turn. None if an edit has overtaken it."""
        snapshot, places = self.snapshot, Places(self.workspace.position_codec, self.uris)

        def run() -> T | None:
            with suppress(Stale), overlaid(snapshot.texts):
                return None if snapshot.stale.is_set() else work(snapshot, places)
            return None

        answer = await asyncio.get_running_loop().run_in_executor(self.checker, run)
        return None if snapshot.stale.is_set() else answer

    async def refresh(self, edited: str = "") -> None:
        # pygls would keep the finished future of every notification.
        pending = self.protocol._request_futures
        self.protocol._request_futures = {key: e for key, e in pending.items() if not e.done()}
        documents = [d for d in self.workspace.text_documents.values() if d.uri.startswith("file:")]
        files = {real_path(Path(each.path)): each for each in documents}
        self.uris = {file: each.uri for file, each in files.items()}
        texts = {file: each.source for file, each in files.items()}
        self.snapshot = snapshot = self.snapshot.after_change(texts)
        if (file := self.file_at(edited)) and (found := await self.ask(partial(_diagnose, file))):
            self._publish(edited, found[edited])
        await asyncio.sleep(PAUSE_SECONDS)
        if snapshot.stale.is_set() or (found := await self.ask(partial(_diagnose, None))) is None:
            return
        for uri in found | self._shown:
            if found.get(uri, []) != self._shown.get(uri):
                self._publish(uri, found.get(uri, []))
        self._shown = found

    def _publish(self, uri: str, diagnostics: list[lsp.Diagnostic]) -> None:
        document = self.workspace.text_documents.get(unquote(uri))
        version = document.version if document else None
        self._shown[uri] = diagnostics
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics, version)
        )


def _diagnose(file: Path | None, snapshot: Snapshot, places: Places) -> Diagnostics:
    """Of one open file or of all, and of any file that keeps them from being checked."""
    results = {each: snapshot.result_for(each) for each in ([file] if file else snapshot.texts)}
    found = {places.uri(f): [*diagnostics_of(r, places).values()] for f, r in results.items()}
    for error in {str(each): each for each in snapshot.errors.values()}.values():
        if error.file:
            diagnostic = error_diagnostic(error, error.file, places)
            found.setdefault(places.uri(error.file), []).append(diagnostic)
    return found


def serve() -> None:
    """Talk to an editor over the standard streams, until it says to exit or closes them."""
    logging.getLogger("pygls").setLevel(logging.ERROR)
    gc.set_threshold(*STEADY_COLLECTION)
    gc.freeze()
    server = Server()
    server.feature(lsp.INITIALIZED)(_watch_files)
    for method in ("didOpen", "didChange", "didClose"):
        server.feature(f"textDocument/{method}")(_on_document)
    server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_on_disk)
    server.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)
    kinds = lsp.CodeActionOptions([actions.QUICK_FIX, actions.FIX_ALL])
    server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, kinds)(_code_actions)
    try:
        # pygls closes the stream that it is given, and the command still flushes its own.
        server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    finally:
        server.snapshot.stale.set()
        server.checker.shutdown(cancel_futures=True)


def _watch_files(ls: Server, _: lsp.InitializedParams) -> None:
    if ls.supports("workspace.did_change_watched_files.dynamic_registration"):
        watched = lsp.DidChangeWatchedFilesRegistrationOptions(
            [*map(lsp.FileSystemWatcher, WATCHED)]
        )
        request = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, watched)
        ls.client_register_capability(lsp.RegistrationParams([request]))


async def _on_document(ls: Server, params: Any) -> None:
    await ls.refresh(params.text_document.uri)


async def _on_disk(ls: Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    """The saving of an open file changes nothing, and must not overtake any work."""
    if not all(ls.file_at(change.uri) for change in params.changes):
        await ls.refresh()


async def _hover(ls: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    if (file := ls.file_at(params.text_document.uri)) is None:
        return None
    formats = ls.supports("text_document.hover.content_format") or ()

    def explain(snapshot: Snapshot, places: Places) -> lsp.Hover | None:
        result = snapshot.result_for(file)
        cursor = places.span(file, lsp.Range(params.position, params.position))
        if findings := findings_at(cursor, result):
            return lsp.Hover(hover_text(findings, result, lsp.MarkupKind.Markdown in formats))
        return None

    return await ls.ask(explain)


async def _code_actions(ls: Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction] | None:
    if (file := ls.file_at(params.text_document.uri)) is None:
        return None
    # Repairing a whole file is slow, so that is offered only when it is asked for.
    kinds = params.context.only or [actions.QUICK_FIX]

    def offer(snapshot: Snapshot, places: Places) -> list[lsp.CodeAction]:
        offered: list[lsp.CodeAction] = []
        if actions.QUICK_FIX in kinds:
            offered += actions.quick_fixes(places.span(file, params.range), snapshot, places)
        if any(map(actions.FIX_ALL.startswith, kinds)):
            offered += actions.fix_all(file, snapshot, places)
        return offered

    return await ls.ask(offer)
