"""A page in the machine's own Chromium that can reach nothing outside."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright


def is_local(url):
    parts = urlsplit(url)
    return parts.scheme in ("file", "data") or parts.hostname in ("localhost", "127.0.0.1")


@contextmanager
def offline_page(**options):
    """A route that a test adds comes before the one that aborts outside requests."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(**options)
        page.route(lambda url: not is_local(url), lambda route: route.abort())
        yield page
        browser.close()
