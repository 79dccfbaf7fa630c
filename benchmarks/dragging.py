"""From the pointer's move to the painted picture, for every slider of every page's first method."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from statistics import mean, median

from playwright.sync_api import Locator, sync_playwright

from benchmarks.pages import EMPTY_APP, PAGES_PER_FLOOR, RUN, TIMER, time_empty_rerun
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.scene.encoding import encode
from tests.driving import LAPTOP, App, launch_chromium, serve

PLAIN_APP = [sys.executable, "-m", "streamlit", "run", "app.py"]
HEADLINE = ["gradient-descent", "svm", "k-means", "hierarchical", "pca"]
WARM_UPS, MOVES = 2, 6
QUICK_MS = 40  # a page whose fit and scene take less is held to a goal


def time_moves(app: App, places: list[tuple[float, float]]) -> float | None:
    """Presses at the first place, takes turns between the two, and lets go where it began."""
    mouse, times = app.page.mouse, []
    mouse.move(*places[0])
    mouse.down()
    for turn in range(1, WARM_UPS + MOVES + 1):
        app.page.evaluate(TIMER, [RUN, "pointermove"])
        mouse.move(*places[turn % 2])
        times.append(app.page.evaluate("window.timed"))
        if times[-1] is None:  # the picture does not depend on it
            break
    mouse.up()
    app.settle()
    return None if None in times else median(times[WARM_UPS:])


def time_slider(app: App, slider: Locator) -> float | None:
    """Between its own stop and the next."""
    slider.scroll_into_view_if_needed()
    box, last, index = slider.bounding_box(), int(slider.get_attribute("max") or 0), int(slider.input_value())
    if not box or not last:
        return None
    thumb = 15
    stops = (index, index + 1 if index < last else index - 1)
    xs = [box["x"] + thumb / 2 + (box["width"] - thumb) * stop / last for stop in stops]
    return time_moves(app, [(x, box["y"] + box["height"] / 2) for x in xs])


def time_point(app: App) -> float | None:
    first = "root => root.player.page.pen && root.player.panels[0].panel.movable?.[0]?.map((axis) => axis[0])"
    if not (point := app.player.evaluate(first)):
        return None
    x, y = app.spot_of(*point)
    return time_moves(app, [(x, y), (x + 12, y + 9)])


def measure(app: App, slug: str) -> dict[str, float]:
    app.page.goto(app.address)
    app.page.evaluate("sessionStorage.clear()")  # or the last page's moved point would follow
    app.open(slug).go_to(-1)
    sidebar = app.page.get_by_test_id("stSidebar")
    for fold in sidebar.locator("summary").filter(has_text="More").all():
        fold.click()
        app.settle()
    timers: dict[str, Callable[[], float | None]] = {
        slider.get_attribute("aria-label") or "": partial(time_slider, app, slider)
        for slider in sidebar.get_by_role("slider").all()
    }
    times = {name: timer() for name, timer in (timers | {"point": partial(time_point, app)}).items()}
    return {name: milliseconds for name, milliseconds in times.items() if milliseconds}


def build_milliseconds(slug: str) -> float:
    times = []
    with suppress(IndexError):  # a page without methods
        for _ in range(3):
            start = time.perf_counter()
            encode(build_scene(catalog.load(slug), Experiment()).scene)
            times.append(1000 * (time.perf_counter() - start))
    return min(times, default=0)


def table(slugs: list[str], command: list[str] | None) -> Iterator[str]:
    yield "| Page | Fit and scene, ms | Median slider | Slowest slider | A point | Goal |"
    yield "|---|--:|--:|---|--:|--:|"
    with sync_playwright() as playwright, serve(EMPTY_APP) as floor_address, serve(command) as address:
        app = App(launch_chromium(playwright).new_page(viewport=LAPTOP), address)
        floors = [time_empty_rerun(app, floor_address)]
        for start in range(0, len(slugs), PAGES_PER_FLOOR):
            measured = {slug: measure(app, slug) for slug in slugs[start : start + PAGES_PER_FLOOR]}
            floors.append(time_empty_rerun(app, floor_address))
            for slug, times in measured.items():
                ratios = {name: value / mean(floors[-2:]) for name, value in times.items()}
                yield row(slug, ratios, through_reruns=bool(command))
    yield f"\nThe empty rerun took {median(floors):.0f} ms (from {min(floors):.0f} to {max(floors):.0f})."


def row(slug: str, ratios: dict[str, float], through_reruns: bool) -> str:
    point, built = ratios.pop("point", None), build_milliseconds(slug)
    slowest = max(ratios, key=ratios.__getitem__, default=None)
    goal = "3×" if through_reruns else "1×" if slug in HEADLINE else "2×" if 0 < built < QUICK_MS else "–"
    cells = [
        slug,
        f"{built:.0f}" if built else "–",
        f"{median(ratios.values()):.1f}×" if ratios else "–",
        f"{ratios[slowest]:.1f}× ({slowest})" if slowest else "–",
        f"{point:.1f}×" if point else "–",
        goal,
    ]
    return f"| {' | '.join(cells)} |"


def report(slugs: list[str]) -> Iterator[str]:
    yield from table(slugs, None)
    yield "\nThrough reruns, with `streamlit run app.py`:\n"
    yield from table([slug for slug in HEADLINE if slug in slugs], PLAIN_APP)
