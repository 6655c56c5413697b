"""Small PreTeXt sources for the tests of loading and caching."""

from ptxcheck.model.document import Block, Math, Words

XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'
MANIFEST = '<project ptx-version="2"><targets><target name="web"/></targets></project>'


def write_files(folder, files):
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def include(href, attributes=""):
    return f'<xi:include href="{href}" {attributes}/>'


def section(body):
    return f"<section {XI}>\n{body}\n</section>\n"


def article(body, head=""):
    return f"<pretext {XI}>{head}<article>\n{body}\n</article></pretext>\n"


def docinfo(macros):
    return f"<docinfo {XI}><macros>{macros}</macros></docinfo>"


def nodes_in(node):
    yield node
    if isinstance(node, Block):
        for child in node.children:
            yield from nodes_in(child)


def formulas(document):
    return [row for node in nodes_in(document.root) if isinstance(node, Math) for row in node.rows]


def prose(document):
    return [node.source for node in nodes_in(document.root) if isinstance(node, Words)]
