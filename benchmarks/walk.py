"""The tests' random walk, longer and from other seeds."""

from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from tests.driving import CUT_OFF, LAPTOP, App, Server, launch_chromium
from tests.proxy import Proxy
from tests.walk import Walk

SEEDS, ACTIONS_EACH, DELAY_SECONDS = (2, 3), 60, 0.12


def report(slugs: list[str]) -> Iterator[str]:
    with Server() as server, Proxy(server, DELAY_SECONDS) as line, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for seed in SEEDS:
            app = App(browser.new_context(viewport=LAPTOP).new_page(), line.address)
            app.quiet_ms = 500
            walk = Walk(app, line, seed)
            walk.take(ACTIONS_EACH)
            errors = [error for error in app.errors if not CUT_OFF.search(error)]
            assert not errors, errors
            yield f"Seed {seed}: the page agreed with the model after each of {len(walk.log)} actions.\n"
            app.page.context.close()
