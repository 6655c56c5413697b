"""Small PreTeXt projects, written where a test wants them."""

MANIFEST = """<project ptx-version="2"><targets>
<target name="web" format="html" {web}/><target name="tex" format="latex"/>
</targets></project>"""
MAIN = """<pretext xmlns:xi="http://www.w3.org/2001/XInclude">
<docinfo><macros>{macros}</macros></docinfo>
<article xml:id="notes"><title>Notes</title><xi:include href="lesson.ptx"/></article></pretext>"""
PUBLICATION = """<publication>
<source><directories external="../assets" generated="../generated"/>{source}</source>
<common><chunking level="1"/>{common}</common>
<html><css theme="default-modern"/><knowl example="no" example-solution="no"/></html>
</publication>"""

RIGHT = "<p><m>7 \\cdot 8 = 56</m></p>"
WRONG = "<p><m>7 \\cdot 8 = 54</m></p>"
UNREAD = "<p><m>7 \\cdot 8 = 50 + <fillin/></m></p>"


def example(title, body):
    return f"<example><title>{title}</title>\n{body}\n</example>\n"


def write_project(folder, body, *, settings="", macros="", web="", source="", common=""):
    """A project whose source/lesson.ptx has `body` from line 2. `settings=None` opts out."""
    files = {
        "project.ptx": MANIFEST.format(web=web),
        "source/main.ptx": MAIN.format(macros=macros),
        "publication/publication.ptx": PUBLICATION.format(source=source, common=common),
        "assets/.keep": "",
        "ptxcheck.toml": settings,
    }
    for name, text in files.items():
        if text is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    write_lesson(folder, body)
    return folder


def write_lesson(folder, body):
    lesson = f'<section xml:id="lesson"><title>Lesson</title>\n{body}\n</section>\n'
    (folder / "source/lesson.ptx").write_text(lesson, encoding="utf-8")
