"""Loading the app is most of a test's cost, so take the cheapest that serves.

`tab` is already loaded and shared between tests. `app` is a new visitor. `visit` makes more visitors, or one
with another screen. `far` is on a slow connection. All prefer reduced motion, so a page opens at its last
step and does not play; `MOTION` turns that off.
"""

import os
from contextlib import ExitStack
from functools import cache
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.shared_tab import SharedTab
from tests.driving import CUT_OFF, LAPTOP, TIMEOUT_MS, App, Server, launch_chromium, serve
from tests.proxy import Proxy

MOTION = {"reduced_motion": "no-preference"}
CONTEXT = {
    "viewport": LAPTOP,
    "reduced_motion": "reduce",
    "permissions": ["clipboard-read", "clipboard-write"],
}
# Tabs share a process and its compiled scripts, and live too briefly for an optimising compiler to pay.
ECONOMY = ["--process-per-site", "--js-flags=--no-opt --no-maglev --single-threaded-gc --no-flush-bytecode"]

expect.set_options(timeout=TIMEOUT_MS)


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def assert_no_error_and_no_other_host(app):
    assert not app.errors
    assert {urlsplit(url).hostname for url in app.requests if url.startswith("http")} <= {"127.0.0.1"}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright, ECONOMY)
        if chromium is None:
            unavailable("No Chromium was found or could be installed. Put one on PATH, or set CHROMIUM.")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def address(browser):
    with serve() as address:
        yield address


@pytest.fixture(scope="session")
def _context_of(browser):
    """The browser profile of each test's first visitor, second visitor and so on. It keeps its cache."""
    return cache(lambda number: browser.new_context(**CONTEXT))


@pytest.fixture
def visit(browser, address, _context_of):
    """Makes new visitors. With `own_storage` or another option of a context, the profile is new too."""
    apps = []

    def new_visitor(
        address=address, viewport=LAPTOP, color_scheme=None, reduced_motion=None, own_storage=False, **options
    ):
        if own_storage or options:
            context = opened.enter_context(browser.new_context(**CONTEXT | options))
        else:
            context = _context_of(len(apps))
        page = opened.enter_context(context.new_page())
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        apps.append(App(page, address))
        return apps[-1]

    with ExitStack() as opened:
        yield new_visitor
    for app in apps:
        assert_no_error_and_no_other_host(app)


@pytest.fixture
def app(visit):
    return visit()


@pytest.fixture(scope="session")
def _shared_tab(address, _context_of):
    return cache(lambda: SharedTab(_context_of(0).new_page(), address))


@pytest.fixture
def tab(_shared_tab, request):
    """For tests of what a page does once it is open. It is replaced if a test fails or makes data."""
    tab, failures = _shared_tab(), request.session.testsfailed
    tab.reset()
    yield tab
    if request.session.testsfailed > failures or tab.errors or "data.id" in tab.query:
        tab.page.close()
        _shared_tab.cache_clear()
    assert_no_error_and_no_other_host(tab)


@pytest.fixture(scope="session")
def _line(browser):
    with Server() as server, Proxy(server, delay=0.12) as proxy:
        yield proxy


@pytest.fixture
def line(_line):
    """A slow connection to a server that the test may restart. Its address stays, for the browser's cache."""
    server = _line.server
    yield _line
    _line.server = server
    _line.mend()


@pytest.fixture
def far(line, visit):
    """A visitor on that connection. Failed requests are what the test asked for."""
    app = visit(line.address)
    app.quiet_ms = 500
    yield app
    app.page.close()
    app.errors = [error for error in app.errors if not CUT_OFF.search(error)]
