"""From starting a server to its first picture, against the empty app's first line of text."""

import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.pages import EMPTY_APP
from tests.driving import LAPTOP, launch_chromium, serve

STARTS = 3


def seconds_until(browser: Browser, command: list[str] | None, path: str, selector: str) -> float:
    times = []
    for _ in range(STARTS):
        page = browser.new_page(viewport=LAPTOP)  # a new context, so the browser's cache is cold too
        start = time.perf_counter()
        with serve(command) as address:
            page.goto(f"{address}/{path}")
            page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
            times.append(time.perf_counter() - start)
            page.close()
    return median(times)


def report(slugs: list[str]) -> Iterator[str]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        floor = seconds_until(browser, EMPTY_APP, "", "[data-testid=stMarkdown]")
        ours = seconds_until(browser, None, slugs[0], "[data-run]")
    yield f"`{slugs[0]}`: {ours:.1f} s. The empty app: {floor:.1f} s. **{ours / floor:.1f}×** (budget 2×)."
