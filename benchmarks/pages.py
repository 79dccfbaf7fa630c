"""Change to paint, bytes sent and playback, in Chromium, for every page in the catalog."""

import sys
from collections.abc import Iterator
from statistics import mean, median
from typing import NamedTuple

from playwright.sync_api import Locator, sync_playwright

from playground.data.generators import GeneratorSettings
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.settings import Number
from tests.driving import LAPTOP, App, launch_chromium, serve

EMPTY_APP = [sys.executable, "-m", "streamlit", "run", "benchmarks/empty_app.py"]
WARM_UPS, CHANGES, LARGE_CHANGES = 3, 9, 3
PAGES_PER_FLOOR = 3
NOISES = [0.1, 0.35, 0.15, 0.45]  # far enough apart that no click lands on the narrow slider's thumb
TIMES_EMPTY = {
    **dict.fromkeys(["neural-network", "feature-selection", "bagging", "combining", "cross-validation"], 12),
    **dict.fromkeys(["pca-images", "reinforcement"], 12),
    "embeddings": 25,
}
UNSEEN_SEED = 59  # of the data; pages were designed and tuned on others

# From the input event until `probe` gives something new, and then until that frame is on screen.
TIMER = """([probe, input]) => {
  const read = new Function(`return ${probe}`), before = read();
  window.timed = new Promise((resolve) => {
    let start;
    const observer = new MutationObserver(() => {
      if (read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    const begin = (event) => { start = event.timeStamp; };
    addEventListener(input, begin, { capture: true, once: true });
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


class Timing(NamedTuple):
    milliseconds: float  # the median
    size: int  # the most bytes sent


class Figures(NamedTuple):
    slug: str
    setting: Timing | None
    data: Timing | None
    fps: float | None  # None for a still picture


def time_clicks(app: App, probe: str, widget: Locator, shares: list[float], changes: int) -> Timing:
    """Clicks that take turns at these shares of a widget's width."""
    times, sizes = [], []
    for turn in range(WARM_UPS + changes):
        widget.scroll_into_view_if_needed()
        box = widget.bounding_box()
        assert box
        app.page.evaluate(TIMER, [probe, "pointerup"])
        app.received.clear()
        across = 1 + shares[turn % len(shares)] * (box["width"] - 2)
        app.page.mouse.click(box["x"] + across, box["y"] + box["height"] / 2)
        times.append(app.page.evaluate("window.timed"))
        app.idle().page.wait_for_timeout(100)
        sizes.append(sum(app.received))
    return Timing(median(time for time in times[WARM_UPS:] if time), max(sizes[WARM_UPS:]))


def track_of(app: App, slider: str) -> Locator:
    """The app's own slider, or Streamlit's in the empty app."""
    theirs = app.page.locator(f'[role=group][aria-label="{slider}"]').last.locator("> *").first
    return theirs if theirs.count() else app.page.get_by_role("slider", name=slider, exact=True)


def time_changes(
    app: App, probe: str, label: str, stops: int, position: int, changes: int = CHANGES
) -> Timing:
    """Clicks on a slider's track, alternately either side of its value."""
    near = sorted(range(stops), key=lambda stop: abs(stop - position))[1:4]
    return time_clicks(
        app, probe, track_of(app, label), [stop / (stops - 1) for stop in (*near, position)], changes
    )


def time_empty_rerun(app: App, address: str) -> float:
    app.page.goto(address)
    app.page.get_by_text("Value 0").wait_for()
    return time_changes(app.idle(), OUTPUT, "Setting", 100, 50).milliseconds


def slider_to_change(plan: Plan) -> tuple[str, int, int] | None:
    """The first slider in view: its label, its number of stops and its position."""
    for _, setting, value, _ in plan.controls(next(iter(plan.method.views))):
        if (
            isinstance(setting, Number)
            and not setting.advanced
            and len(setting.slider_values) > 2
            and value in setting.slider_values
        ):
            return setting.label, len(setting.slider_values), setting.slider_values.index(value)
    return None


def measure(app: App, slug: str, n: int | None) -> Figures | None:
    topic, changes = catalog.load(slug), LARGE_CHANGES if n else CHANGES
    plan = Plan.of(topic, Setup()) if topic.methods else None
    source = topic.default_source("")
    recipe = (
        source.origin
        if isinstance(source.origin, GeneratorSettings) and not (plan and plan.method.make_problem)
        else None
    )
    if n and not recipe:
        return None
    query = ""
    if recipe:
        values = vars(recipe) | {
            "seed": UNSEEN_SEED,
            "n": n or recipe.n,
            "standardize": str(source.standardize).lower(),
        }
        query = f"data={recipe.shape}&" + "&".join(f"data.{name}={value}" for name, value in values.items())
    app.open(f"{slug}?{query}").go_to(-1)
    app.player.evaluate("root => { root.player.live.ask = () => {}; }")  # a press would bring a preview
    assert not app.page.locator(".st-key-notice").count(), f"{slug} refused its link"
    setting = data = None
    if plan and (slider := slider_to_change(plan)):
        setting = time_changes(app, RUN, *slider, changes)
    elif slug == "preprocessing":  # it has no slider in view
        scaling = app.page.get_by_role("radiogroup", name="Scaling")
        setting = time_clicks(app, RUN, scaling, [0.15, 0.85, 0.5], changes)
    fps = median(app.player.evaluate(PLAYBACK) for _ in range(3)) if app.steps > 1 else None
    if recipe:
        data = time_clicks(app.go_to(-1), RUN, track_of(app, "Noise"), NOISES, changes)
    return Figures(slug, setting, data, fps)


def row(figures: Figures, floor: float, n: int | None) -> str:
    slug, setting, data, fps = figures
    budget = TIMES_EMPTY.get(slug, 5) * (5 if n else 1)
    size = max(timing.size for timing in (setting, data) if timing)
    misses = {
        "setting": setting and setting.milliseconds > budget * floor,
        "data": data and data.milliseconds > budget * floor,
        "size": not n and size > (1.5e6 if slug == "pca-images" else 400e3),
        "fps": fps is not None and fps < (30 if n else 50),
    }
    missed = ", ".join(name for name, miss in misses.items() if miss)
    times = [
        f"{t.milliseconds / floor:.1f}× ({t.milliseconds:.0f} ms)" if t else "–" for t in (setting, data)
    ]
    cells = [
        slug,
        *times,
        f"{budget}×",
        f"{size / 1000:.0f}",
        "–" if fps is None else f"{fps:.0f}",
        f"missed: {missed}" if missed else "met",
    ]
    return f"| {' | '.join(cells)} |"


def report(slugs: list[str], n: int | None = None) -> Iterator[str]:
    """Lines of Markdown. With `n`, pages get that many points instead of their default."""
    with sync_playwright() as playwright, serve(EMPTY_APP) as floor_address, serve() as address:
        browser = launch_chromium(playwright)
        app = App(browser.new_page(viewport=LAPTOP), address)
        floors, rows = [time_empty_rerun(app, floor_address)], []
        for start in range(0, len(slugs), PAGES_PER_FLOOR):
            measured = [measure(app, slug, n) for slug in slugs[start : start + PAGES_PER_FLOOR]]
            floors.append(time_empty_rerun(app, floor_address))
            # The machine's speed drifts, so a page is set against the floors just before and after it.
            rows += [row(figures, mean(floors[-2:]), n) for figures in measured if figures]
    yield f"The empty rerun took {median(floors):.0f} ms (from {min(floors):.0f} to {max(floors):.0f}).\n"
    yield "| Page | A setting | The data | Budget | Sent, KB | Playback, fps | |"
    yield "|---|--:|--:|--:|--:|--:|---|"
    yield from rows
