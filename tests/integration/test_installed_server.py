"""The server, from a wheel that is installed outside the checkout."""

import pytest

from support.editor import editor_for
from support.projects import WRONG, write_project


@pytest.mark.asyncio
async def test_it_serves_neovim(installed, tmp_path):
    lesson = write_project(tmp_path, WRONG) / "source/lesson.ptx"
    async with editor_for(
        program=installed.folder / "bin/ptxcheck", client_name="neovim"
    ) as editor:
        (found,) = await editor.show(lesson)
        assert found.code == "step"
        assert "read as" in (await editor.hover(lesson, "54")).value
