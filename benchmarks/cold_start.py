"""From starting a server to its first picture, against the empty app's first line of text."""

import compileall
import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.pages import EMPTY_APP
from tests.driving import LAPTOP, ROOT, launch_chromium, serve

STARTS = 5
HEADLINE_PAGES = ("gradient-descent", "svm", "k-means", "hierarchical", "pca")
TEXT, PICTURE, AXES = "[data-testid=stMarkdown]", "[data-step]", "[data-run]"

# The time of day at which each selector first matched and that frame was on screen.
WATCHER = """window.shown = {};
new MutationObserver(() => {
  for (const selector of %s) {
    if (selector in shown || !document.querySelector(selector)) continue;
    shown[selector] = null;
    requestAnimationFrame(() => setTimeout(() => { shown[selector] = Date.now() / 1000; }));
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-step", "data-run"] });"""


def seconds_until(browser: Browser, command: list[str] | None, path: str, *selectors: str) -> list[float]:
    page = browser.new_page(viewport=LAPTOP)  # a new context, so the browser's cache is cold too
    page.add_init_script(WATCHER % list(selectors))
    start = time.time()
    with serve(command) as address:
        page.goto(f"{address}/{path}")
        page.wait_for_function("selector => shown[selector]", arg=selectors[-1], polling=200)
        shown = page.evaluate("shown")
        page.close()
    return [shown[selector] - start for selector in selectors]


def report(slugs: list[str]) -> Iterator[str]:
    compileall.compile_dir(ROOT / "playground", quiet=1)  # as pip has done for Streamlit
    yield "| Page | Empty app, s | First picture, s | × empty (budget 2×) | With Plotly's axes, s | × empty |"
    yield "|---|--:|--:|--:|--:|--:|"
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for slug in [slug for slug in slugs if slug in HEADLINE_PAGES] or slugs:
            starts = [
                seconds_until(browser, EMPTY_APP, "", TEXT)
                + seconds_until(browser, None, slug, PICTURE, AXES)
                for _ in range(STARTS)
            ]
            floor, *ours = (median(times) for times in zip(*starts, strict=True))
            yield (
                f"| {slug} | {floor:.2f} | " + " | ".join(f"{t:.2f} | {t / floor:.1f}×" for t in ours) + " |"
            )
