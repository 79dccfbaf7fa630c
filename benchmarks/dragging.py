"""From the pointer's move to the painted picture, for every slider of every page's first method."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import copysign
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
MOVES = 5
PAUSE_MS = 100  # at each stop of a slow drag, during which the next stop is fetched


def time_moves(app: App, places: list[tuple[float, float]], pause_ms: int = 0) -> float | None:
    """Presses at the first place, moves on each time that the picture is painted, and goes back."""
    mouse, times = app.page.mouse, []
    mouse.move(*places[0])
    mouse.down()
    for place in places[1:]:
        app.page.wait_for_timeout(pause_ms)
        app.page.evaluate(TIMER, [RUN, "pointermove"])
        mouse.move(*place)
        times.append(app.page.evaluate("window.timed"))
        if times[-1] is None:  # the picture does not depend on it
            break
    mouse.move(*places[0])
    mouse.up()
    app.settle()
    return None if None in times else median(times)


def time_slider(app: App, slider: Locator, pause_ms: int = 0) -> float | None:
    """A stop at a time towards the farther end, so that no value comes twice."""
    slider.scroll_into_view_if_needed()
    box, last, index = slider.bounding_box(), int(slider.get_attribute("max") or 0), int(slider.input_value())
    if not box or not last:
        return None
    thumb = 15
    stops = range(index, last + 1) if 2 * index < last else range(index, -1, -1)
    xs = [box["x"] + thumb / 2 + (box["width"] - thumb) * stop / last for stop in stops[: MOVES + 1]]
    return time_moves(app, [(x, box["y"] + box["height"] / 2) for x in xs], pause_ms)


def time_point(app: App) -> float | None:
    first = "root => root.player.page.pen && root.player.panels[0].panel.movable?.[0]?.map((axis) => axis[0])"
    if not (point := app.player.evaluate(first)):
        return None
    (x, y), (to_x, to_y) = app.spot_of(*point), app.spot(0.5, 0.5)
    dx, dy = copysign(8, to_x - x), copysign(6, to_y - y)
    return time_moves(app, [(x + i * dx, y + i * dy) for i in range(2 * MOVES + 1)])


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
    if timers:
        main = sidebar.locator(".st-key-settings").get_by_role("slider")
        main = main if main.count() else sidebar.get_by_role("slider")
        timers["slowly"] = partial(time_slider, app, main.first, PAUSE_MS)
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
    yield "| Page | Fit and scene, ms | Median slider | Slowest slider | First setting, slowly | A point |"
    yield "|---|--:|--:|---|--:|--:|"
    with sync_playwright() as playwright, serve(EMPTY_APP) as floor_address, serve(command) as address:
        app = App(launch_chromium(playwright).new_page(viewport=LAPTOP), address)
        floors = [time_empty_rerun(app, floor_address)]
        for start in range(0, len(slugs), PAGES_PER_FLOOR):
            measured = {slug: measure(app, slug) for slug in slugs[start : start + PAGES_PER_FLOOR]}
            floors.append(time_empty_rerun(app, floor_address))
            for slug, times in measured.items():
                ratios = {name: value / mean(floors[-2:]) for name, value in times.items()}
                yield row(slug, ratios)
    yield f"\nThe empty rerun took {median(floors):.0f} ms (from {min(floors):.0f} to {max(floors):.0f})."


def row(slug: str, ratios: dict[str, float]) -> str:
    point, slowly, built = ratios.pop("point", None), ratios.pop("slowly", None), build_milliseconds(slug)
    slowest = max(ratios, key=ratios.__getitem__, default=None)
    cells = [
        slug,
        f"{built:.0f}" if built else "–",
        f"{median(ratios.values()):.1f}×" if ratios else "–",
        f"{ratios[slowest]:.1f}× ({slowest})" if slowest else "–",
        f"{slowly:.1f}×" if slowly else "–",
        f"{point:.1f}×" if point else "–",
    ]
    return f"| {' | '.join(cells)} |"


def report(slugs: list[str]) -> Iterator[str]:
    yield from table(slugs, None)
    yield "\nThrough reruns, with `streamlit run app.py`:\n"
    yield from table([slug for slug in HEADLINE if slug in slugs], PLAIN_APP)
