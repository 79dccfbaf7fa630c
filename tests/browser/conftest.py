import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.driving import CUT_OFF, LAPTOP, App, Server, launch_chromium, serve
from tests.proxy import Proxy


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        if chromium is None:
            unavailable("No Chromium was found or could be installed. Put one on PATH, or set CHROMIUM.")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def address(browser):
    with serve() as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """Makes new visitors, and afterwards checks that none saw an error or reached another host."""
    apps = []

    def new_visitor(address=address, **context):
        context = browser.new_context(**{"viewport": LAPTOP, **context})
        apps.append(App(context.new_page(), address))
        return apps[-1]

    yield new_visitor
    for app in apps:
        app.page.context.close()
    for app in apps:
        assert not app.errors
        hosts = {urlsplit(url).hostname for url in app.requests if url.startswith("http")}
        assert hosts <= {"127.0.0.1"}


@pytest.fixture(scope="session")
def _spare_server(browser):
    with Server() as server:
        yield server


@pytest.fixture
def line(_spare_server):
    """A slow connection to a server that the test may restart."""
    with Proxy(_spare_server, delay=0.12) as proxy:
        yield proxy


@pytest.fixture
def far(line, visit):
    """A visitor on that connection. Failed requests are what the test asked for."""
    app = visit(line.address)
    app.quiet_ms = 500
    yield app
    app.errors = [error for error in app.errors if not CUT_OFF.search(error)]


@pytest.fixture
def app(visit):
    return visit()
