"""Looking at built pages in Chromium, with MathJax and axe-core from node_modules."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from bootstrap.commands import ROOT

NODE_MODULES = ROOT / "node_modules"
MATHJAX_FILE = re.compile(
    r"https://cdn\.jsdelivr\.net/npm/(@mathjax/[\w-]+|mathjax)(?:@[^/]*)?/(.*)"
)


def serve_mathjax(page):
    def answer(route):
        package, file = MATHJAX_FILE.match(route.request.url).groups()
        route.fulfill(path=NODE_MODULES / package / file)

    page.route(MATHJAX_FILE, answer)


def serve_pretext_scripts(page):
    """What a PreTeXt page asks for and its build does not hold."""
    serve_mathjax(page)
    page.route(
        "**/lunr.min.js", lambda route: route.fulfill(path=NODE_MODULES / "lunr/lunr.min.js")
    )
    page.route("**/favicon.ico", lambda route: route.fulfill(body=""))


def errors_of(page):
    """A list that gathers the page's errors, bar the outside requests that the test refuses."""
    errors = []

    def note(message):
        if message.type == "error" and "net::ERR_FAILED" not in message.text:
            errors.append(f"{message.text} {message.location['url']}")

    page.on("console", note)
    page.on("pageerror", lambda error: errors.append(str(error)))
    return errors


def serious_violations(page, selector):
    page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    violations = page.evaluate("selector => axe.run(selector).then(r => r.violations)", selector)
    return [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


_MISPLACED = """(buttons) => buttons.flatMap((button) => {
  if (!button.checkVisibility()) return [];
  const faults = [], explanation = button.nextElementSibling;
  button.scrollIntoView({block: "center", behavior: "instant"});
  const box = button.getBoundingClientRect();
  const y = box.top + box.height / 2;
  if (![box.left + 3, box.right - 3].every((at) => document.elementFromPoint(at, y) === button))
    faults.push("is covered or cut off");
  const display = button.closest("ptxcheck-display"), number = button.ariaLabel.match(/\\d+/);
  if (display && !display.hasAttribute("aligned")) faults.push("is not beside its row");
  else if (display && number && display.children.length > 2) {
    const rows = [...display.querySelectorAll("mjx-itable")].find((t) => t.children.length > 1);
    const row = rows.children[number[0] - 1].getBoundingClientRect();
    if (y < row.top || y > row.bottom) faults.push("is beside another row");
  }
  button.click();
  const note = explanation.getBoundingClientRect();
  if (!note.width || note.left < 0 || note.top < 0 || note.right > innerWidth
      || note.bottom > innerHeight) faults.push("has its explanation cut off");
  explanation.hidePopover();
  return faults.map((fault) => `${button.ariaLabel} in ${button.closest("[id]")?.id} ${fault}`);
})"""


def misplaced_marks(page):
    """What is amiss with each visible mark: it must be in reach, and its explanation in view."""
    return page.locator("ptxcheck-badge > button").evaluate_all(_MISPLACED)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """PreTeXt's pages load modules and knowls, which a browser does not do from disk."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
