"""Change to paint, bytes sent and playback, in Chromium, for every page in the catalog."""

import sys
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import sync_playwright

from playground.data.generators import Recipe
from playground.settings import Number
from playground.topics import catalog
from playground.topics.plan import Plan
from playground.topics.topic import Setup
from tests.driving import LAPTOP, App, launch_chromium, serve

EMPTY_APP = [sys.executable, "-m", "streamlit", "run", "benchmarks/empty_app.py"]
WARM_UPS, CHANGES, LARGE_CHANGES = 3, 9, 3
PAGES_PER_FLOOR = 3
TIMES_EMPTY = {
    **dict.fromkeys(["neural-network", "feature-selection", "bagging", "combining", "cross-validation"], 12),
    **dict.fromkeys(["pca-images", "reinforcement"], 12),
    "embeddings": 25,
}
UNSEEN_SEED = 71  # of the data; pages were designed on others

# From the input event until `probe` gives something new, and then until that frame is on screen.
TIMER = """(probe) => {
  const read = new Function(`return ${probe}`), before = read();
  window.timed = new Promise((resolve) => {
    let start;
    const observer = new MutationObserver(() => {
      if (read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    const begin = (event) => { start = event.timeStamp; };
    addEventListener("pointerup", begin, { capture: true, once: true });
    const changes = { subtree: true, attributeFilter: ["data-run"], childList: true, characterData: true };
    observer.observe(document.body, changes);
    setTimeout(() => resolve(null), 8000);
  });
}"""
RUN = "document.querySelector('[data-testid=player]').dataset.run"
OUTPUT = "document.querySelector('[data-testid=stMarkdown]').textContent"

# Every frame shows a different step, which is the most that playback can ask for.
PLAYBACK = """(root) => new Promise((resolve) => {
  const { player } = root, start = performance.now();
  let frames = 0;
  const next = () => {
    player.transport.settle((frames += 1) % (player.transport.last + 1));
    player.paint();
    const elapsed = performance.now() - start;
    if (elapsed < 1000) requestAnimationFrame(next); else resolve((1000 * (frames - 1)) / elapsed);
  };
  requestAnimationFrame(next);
})"""


def time_changes(
    app: App, probe: str, label: str, stops: int, position: int, changes: int = CHANGES
) -> tuple[float, float]:
    """Median milliseconds and bytes of clicks on a slider's track, alternately either side of its value."""
    slider = app.page.locator(f'[role=group][aria-label="{label}"]').last
    near = sorted(range(stops), key=lambda stop: abs(stop - position))[1:4]
    times, sizes = [], []
    for turn in range(WARM_UPS + changes):
        slider.scroll_into_view_if_needed()
        box = slider.locator("> *").first.bounding_box()
        assert box
        share = [*near, position][turn % (len(near) + 1)] / (stops - 1)
        app.page.evaluate(TIMER, probe)
        app.received.clear()
        app.page.mouse.click(box["x"] + 1 + share * (box["width"] - 2), box["y"] + box["height"] / 2)
        times.append(app.page.evaluate("window.timed"))
        app.idle().page.wait_for_timeout(100)
        sizes.append(sum(app.received))
    return median(time for time in times[WARM_UPS:] if time), max(sizes[WARM_UPS:])


def slider_to_change(plan: Plan) -> tuple[str, int, int]:
    """The first slider in view, else the data's noise: its label, its number of stops and its position."""
    for _, setting, value, _ in plan.controls(next(iter(plan.method.views))):
        if (
            isinstance(setting, Number)
            and not setting.rare
            and len(setting.offer) > 2
            and value in setting.offer
        ):
            return setting.label, len(setting.offer), setting.offer.index(value)
    assert isinstance(plan.source.origin, Recipe)
    return "Noise", 21, round(plan.source.origin.noise * 20)


def measure(app: App, slug: str, n: int | None) -> tuple[str, float, float, float] | None:
    plan = Plan.of(catalog.load(slug), Setup())
    recipe, query = plan.source.origin, ""
    if isinstance(recipe, Recipe) and not plan.method.own_problem:
        values = vars(recipe) | {
            "seed": UNSEEN_SEED,
            "n": n or recipe.n,
            "standardize": str(plan.source.standardize).lower(),
        }
        query = f"data={recipe.shape}&" + "&".join(f"data.{name}={value}" for name, value in values.items())
    elif n:
        return None
    app.open(f"{slug}?{query}").go_to(-1)
    milliseconds, size = time_changes(app, RUN, *slider_to_change(plan), LARGE_CHANGES if n else CHANGES)
    return slug, milliseconds, size, app.player.evaluate(PLAYBACK)


def row(slug: str, milliseconds: float, size: float, fps: float, floor: float, n: int | None) -> str:
    budget = TIMES_EMPTY.get(slug, 5) * (5 if n else 1)
    too_large = not n and size > (1.5e6 if slug == "pca-images" else 400e3)
    missed = [
        name
        for name, miss in (
            ("time", milliseconds > budget * floor),
            ("size", too_large),
            ("fps", fps < (30 if n else 50)),
        )
        if miss
    ]
    verdict = "missed: " + ", ".join(missed) if missed else "met"
    timing = f"{milliseconds:.0f} | {milliseconds / floor:.1f}× | {budget}×"
    return f"| {slug} | {timing} | {size / 1000:.0f} | {fps:.0f} | {verdict} |"


def report(slugs: list[str], n: int | None = None) -> Iterator[str]:
    """Lines of Markdown. With `n`, pages get that many points instead of their default."""
    with sync_playwright() as playwright, serve(EMPTY_APP) as floor_address, serve() as address:
        browser = launch_chromium(playwright)
        app = App(browser.new_page(viewport=LAPTOP), address)
        floors, measured = [], []
        for position, slug in enumerate(slugs):
            # The machine's speed drifts, so the floor is taken again and again, just as a page is.
            if position % PAGES_PER_FLOOR == 0:
                app.page.goto(floor_address)
                app.page.get_by_text("Value 0").wait_for()
                floors.append(time_changes(app.idle(), OUTPUT, "Setting", 100, 50)[0])
            measured.append(measure(app, slug, n))
    floor = median(floors)
    yield f"The empty rerun took {floor:.0f} ms (from {min(floors):.0f} to {max(floors):.0f}).\n"
    yield "| Page | Change to paint, ms | × empty | Budget | Sent, KB | Playback, fps | |"
    yield "|---|--:|--:|--:|--:|--:|---|"
    yield from (row(*figures, floor, n) for figures in measured if figures)
