"""Exported pictures, opened as a reader would: in a tab that has none of the app's fonts or styles."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.browser.test_teaching import download
from tests.driving import LAPTOP, PHONE
from tests.marks import slow

# Each text with its box, and the box of whatever would cut it off. The top and bottom quarters are blank.
READ_TEXTS = """() => [...document.querySelectorAll("text:not([fill=none])")].map((text) => {
  const clip = text.closest("[clip-path^='url(#area']")?.previousSibling.firstChild;
  const shown = clip && text.parentNode.appendChild(clip.cloneNode());
  const [box, room] = [text, shown ?? document.documentElement].map((node) => node.getBoundingClientRect());
  shown?.remove();
  const blank = box.height / 4;
  return [
    text.textContent,
    [box.left, box.top + blank, box.right, box.bottom - blank],
    [room.left, room.top, room.right, room.bottom],
  ];
})"""
LOADED_FONTS = """async () => [...await document.fonts.ready]
  .filter((face) => face.status === "loaded").map((face) => `${face.family} ${face.style}`).sort()"""
SCREEN_TEXTS = "nodes => nodes.flatMap((node) => node.textContent.split(/\\s+/)).filter(Boolean)"


def exported(app, *formats):
    menu = app.menu("Export")
    return [download(app, menu, name) for name in formats]


def opened(app, svg):
    page = app.page
    page.route("**/picture.svg", lambda route: route.fulfill(content_type="image/svg+xml", body=svg))
    page.goto(f"{app.address}/picture.svg")
    page.evaluate(LOADED_FONTS)
    return page


def faults(texts):
    """The texts that are cut off, and the pairs that are printed over each other."""
    names, boxes, rooms = map(np.array, zip(*texts, strict=True))
    cut = (boxes[:, :2] < rooms[:, :2] - 1).any(axis=1) | (boxes[:, 2:] > rooms[:, 2:] + 1).any(axis=1)
    shared = np.minimum(boxes[:, None, 2:], boxes[:, 2:]) - np.maximum(boxes[:, None, :2], boxes[:, :2])
    return [*names[cut].tolist(), *names[np.argwhere(np.triu((shared > 1).all(axis=2), 1))].tolist()]


@pytest.mark.parametrize(
    ("path", "viewport", "scheme", "expected"),
    [
        ("decision-tree?lesson=columns&step=1", LAPTOP, "dark", "gain 0.341"),
        *slow(
            ("evaluation?step=60", LAPTOP, "light", "ROC curve"),
            (
                "gradient-descent?lesson=ravine",
                PHONE,
                "light",
                "Run 1: Learning rate α = 0.02, not standardised",
            ),
            ("gradient-descent?view=surface&step=5", LAPTOP, "dark", "Cost J"),
            ("preprocessing?step=6", PHONE, "dark", "city=Paris"),
            ("arena?view=all-classifiers", PHONE, "light", "Quadratic discriminant"),
        ),
    ],
)
def test_a_picture_holds_all_its_text_clear_and_whole(visit, path, viewport, scheme, expected):
    app = visit(viewport=viewport, color_scheme=scheme).open(path)
    on_screen = app.player.locator(".pl-text").filter(visible=True).evaluate_all(SCREEN_TEXTS)
    svg, png = exported(app, "SVG", "PNG")
    page = opened(app, svg)
    texts = page.evaluate(READ_TEXTS)
    lines = [text for text, *_ in texts]
    assert expected in lines and set(on_screen) <= set(" ".join(lines).split())
    assert faults(texts) == []
    assert "Source Sans normal" in page.evaluate(LOADED_FONTS)

    # The PNG is the same picture, twice as sharp.
    drawn, image = (
        Image.open(io.BytesIO(file)).convert("L") for file in (page.locator(":root").screenshot(), png)
    )
    assert drawn.width > 1000 and image.size == (2 * drawn.width, 2 * drawn.height)
    assert (image.getpixel((0, 0)) < 128) == (scheme == "dark")
    ours, theirs = np.ravel(image.reduce(8)), np.ravel(drawn.reduce(4))
    assert np.corrcoef(ours, theirs)[0, 1] > 0.97


@pytest.mark.slow
def test_a_phone_and_a_laptop_save_the_same_picture(visit):
    laptop, phone = (
        exported(visit(viewport=viewport).open("pca-images?step=3"), "PNG") for viewport in (LAPTOP, PHONE)
    )
    assert laptop == phone


def test_formulas_bring_their_own_font_and_the_page_is_left_as_it_was(tab, app):
    tab.open("pca?step=3")
    before = tab.pixels(), tab.page.locator(".pl-panel").count()
    (svg,) = exported(tab, "SVG")
    assert "Source Serif italic" in opened(app, svg).evaluate(LOADED_FONTS)
    assert (tab.pixels(), tab.page.locator(".pl-panel").count()) == before


def test_a_long_title_wraps_and_a_turned_plot_stays_turned(tab, app):
    tab.open("gradient-descent?view=surface&step=5")
    (still,) = exported(tab, "PNG")
    tab.page.keyboard.press("Escape")
    tab.page.get_by_test_id("stPopoverBody").wait_for(state="detached")
    tab.drag(tab.spot(0.3, 0.5), tab.spot(0.6, 0.5))
    assert exported(tab, "PNG") != [still]

    title = " ".join(f"word{i}" for i in range(40))
    tab.player.evaluate("(root, title) => { root.player.panels[1].panel.title = title; }", title)
    svg = download(tab, tab.page.get_by_test_id("stPopoverBody"), "SVG")
    texts = opened(app, svg).evaluate(READ_TEXTS)
    assert title in " ".join(text for text, *_ in texts) and faults(texts) == []


@pytest.mark.slow
@pytest.mark.parametrize("viewport", [LAPTOP, PHONE, {"width": 360, "height": 640}])
def test_speed_and_full_screen_keep_out_of_the_column_of_community_clouds_badge(visit, viewport):
    app = visit(viewport=viewport)
    for path, labels in {"evaluation": ["Speed", "Full screen"], "data": ["Full screen"]}.items():
        app.open(path)
        for label in labels:
            box = app.player.get_by_label(label).bounding_box()
            assert 0 <= box["x"] <= viewport["width"] - 140 - box["width"], (path, label)
