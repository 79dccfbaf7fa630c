"""Makes the home page's thumbnails and the README's pictures from the real app: `make pictures`."""

import io
import sys
from urllib.parse import urlencode

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from playground.experiments import catalog
from tests.driving import LAPTOP, ROOT, App, launch_chromium, serve

THUMBNAIL_SIZE = (392, 280)
ANIMATED = {"k-means": {"n_clusters": 4}, "svm": {}, "gradient-descent": {}}
FRAMES = 14


def screenshot(app: App, **options: object) -> Image.Image:
    return Image.open(io.BytesIO(app.page.screenshot(**options))).convert("RGB")  # type: ignore[arg-type]


def thumbnail(app: App, slug: str) -> None:
    app.open(slug).go_to(-1).page.wait_for_timeout(300)
    plots = app.player.evaluate("root => root.player.panels.map((panel) => Boolean(panel.area))")
    if app.player.locator("[data-layout=grid]").count():
        box = app.player.locator(".pl-stage").bounding_box()
    else:
        panel = plots.index(True)
        (left, top), (right, bottom) = app.spot(0, 0, panel), app.spot(1, 1, panel)
        box = {"x": left + 1, "y": top, "width": right - left - 1, "height": bottom - top - 1}
    picture = ImageOps.pad(screenshot(app, clip=box), THUMBNAIL_SIZE, Image.Resampling.LANCZOS, color="white")
    picture.save(catalog.entries()[slug].thumbnail, quality=70, method=6)


def animation(app: App) -> None:
    frames, milliseconds = [], []
    for slug, query in ANIMATED.items():
        app.open(f"{slug}?{urlencode(query)}").page.wait_for_timeout(500)
        for step in sorted({round((app.steps - 1) * (i / (FRAMES - 1)) ** 2) for i in range(FRAMES)}):
            frames.append(screenshot(app.go_to(step)))
            milliseconds.append(380)
        milliseconds[-1] = 1500
    frames[0].save(
        ROOT / "docs" / "playground.webp",
        save_all=True,
        append_images=frames[1:],
        duration=milliseconds,
        quality=75,
    )


def main(slugs: list[str]) -> None:
    with serve() as address, sync_playwright() as playwright:
        app = App(launch_chromium(playwright).new_page(viewport=LAPTOP), address)
        for slug in slugs or catalog.entries():
            thumbnail(app, slug)
        if not slugs:
            animation(app)


if __name__ == "__main__":
    main(sys.argv[1:])
