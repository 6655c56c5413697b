"""An editor that drives `ptxcheck server` through pytest-lsp's client."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from itertools import count

from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, client_capabilities

from bootstrap.commands import ROOT

# It only keeps a broken server from hanging the suite.
PATIENCE_SECONDS = 120


class Editor:
    def __init__(self, client):
        self.client, self.texts, self.registered = client, {}, []
        self._versions, self._published = count(1), asyncio.Queue()
        # Every message, in the order that it came.
        self.history = []

    def receive(self, params):
        self.history.append(params)
        self._published.put_nowait(params)

    def send(self, file, text=None):
        """Open the file, or change its unsaved text. Returns the version."""
        uri, version = file.as_uri(), next(self._versions)
        text = file.read_text(encoding="utf-8") if text is None else text
        if file in self.texts:
            name = lsp.VersionedTextDocumentIdentifier(version, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(name, [change]))
        else:
            item = lsp.TextDocumentItem(uri, "pretext", version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[file] = text
        return version

    async def show(self, file, text=None):
        return await self.published(file, self.send(file, text))

    async def replace(self, file, old, new):
        assert old in self.texts[file]
        return await self.show(file, self.texts[file].replace(old, new))

    async def published(self, file, version=None):
        """The next diagnostics for the file."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                params = await self._published.get()
                if params.uri == file.as_uri() and version in (None, params.version):
                    return list(params.diagnostics)

    def close(self, file):
        del self.texts[file]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(_named(file)))

    def changed_on_disk(self, file):
        event = lsp.FileEvent(file.as_uri(), lsp.FileChangeType.Changed)
        self.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))

    async def hover(self, file, at):
        params = lsp.HoverParams(_named(file), self._position(file, at))
        found = await self.client.text_document_hover_async(params)
        return found and found.contents

    async def actions(self, file, at, only=None):
        place = self._position(file, at)
        context = lsp.CodeActionContext([], only)
        params = lsp.CodeActionParams(_named(file), lsp.Range(place, place), context)
        return await self.client.text_document_code_action_async(params)

    async def apply(self, file, action):
        """For text that is all ASCII."""
        lines = self.texts[file].split("\n")
        for edit in reversed(action.edit.changes[file.as_uri()]):
            start, end, line = edit.range.start, edit.range.end, lines[edit.range.start.line]
            lines[start.line] = line[: start.character] + edit.new_text + line[end.character :]
        return await self.show(file, "\n".join(lines))

    def _position(self, file, text):
        before = self.texts[file][: self.texts[file].index(text)]
        return lsp.Position(before.count("\n"), len(before.rpartition("\n")[2]))


def _named(file):
    return lsp.TextDocumentIdentifier(file.as_uri())


@asynccontextmanager
async def editor_for(*, program=None, client_name="visual-studio-code", encoding=None):
    command = [str(program)] if program else [sys.executable, "-m", "ptxcheck"]
    environment = os.environ | {"PYTHONPATH": "" if program else str(ROOT / "scripts")}
    config = ClientServerConfig([*command, "server"], server_env=environment)
    editor = Editor(client := await config.start())
    features = client.protocol.fm.features
    features[lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = editor.receive
    features[lsp.CLIENT_REGISTER_CAPABILITY] = editor.registered.append
    capabilities = client_capabilities(client_name) if client_name else lsp.ClientCapabilities()
    if encoding:
        capabilities.general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
    try:
        await client.initialize_session(lsp.InitializeParams(capabilities))
        yield editor
        assert not client.messages, "the server showed the user an error"
    finally:
        await client.shutdown_session()
        await client.stop()
    assert client._server.returncode == 0
