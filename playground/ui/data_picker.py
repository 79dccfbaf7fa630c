"""The menu of data: thumbnails of the generators, the real sets, and ways to bring one's own."""

import base64
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np
import streamlit as st

from playground.data.drawing import blank_canvas
from playground.data.generators import SHAPES, GeneratorSettings
from playground.data.points import select_points
from playground.data.problem import bounds_around
from playground.data.reading.limits import MAX_BYTES, MEGABYTE
from playground.data.real import REAL_DATASETS
from playground.data.source import Source, generated, real
from playground.errors import InputError
from playground.scene.colors import CLASS_COLORS
from playground.ui.component import show_file_picker
from playground.ui.files import DATA, PICKER_MENU, take_table
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_session
from playground.ui.state.tables import Upload
from playground.ui.widgets import escape_markdown, menu_action
from playground.wording import count

_GROUPED = ("blobs", "anisotropic", "densities")  # these keep the number of groups when picked


def show_picker(page: PageState) -> None:
    with st.container(key="shapes", horizontal=True, gap="xxsmall"):
        for name, shape in SHAPES.items():
            st.button(
                f"![]({_thumbnail(name)}) {shape.label}",
                key=f"shape:{name}",
                on_click=menu_action(PICKER_MENU, _choose_shape, page, name),
            )
    with st.container(horizontal=True, gap="xsmall"):
        for name, found in REAL_DATASETS.items():
            st.button(found.label, on_click=menu_action(PICKER_MENU, _choose, page, partial(real, name)))
        st.button(
            "Empty canvas",
            icon=":material/draw:",
            on_click=menu_action(PICKER_MENU, _choose, page, blank_canvas),
        )
    if made := page.library.made:
        with st.container(horizontal=True, gap="xsmall"):
            for listing in made:
                st.button(
                    escape_markdown(f"{listing.name[:30]} ({count(listing.rows, 'row')})"),
                    key=f"made:{listing.table_id}",
                    icon=":material/history:",
                    on_click=menu_action(PICKER_MENU, _choose, page, partial(page.library.load, listing)),
                )
    upload, paste = st.columns(2)
    with upload:
        show_file_picker("Upload CSV, TSV, text, Excel or ARFF", DATA, MAX_BYTES, keep=True)
        st.caption("Your data is kept until you close this tab.")
        show_forget_button(PICKER_MENU)
    with paste, st.form("paste_form", border=False):
        st.text_area("Or paste from a spreadsheet", key="paste", height=68)
        st.form_submit_button("Use the pasted table", on_click=partial(_on_paste, page))


def show_forget_button(menu: str) -> None:
    st.button(
        "Forget my data",
        key=f"forget:{menu}",
        icon=":material/delete:",
        type="tertiary",
        help="Deletes your uploads, drawings and settings from this tab. This cannot be undone.",
        on_click=menu_action(menu, current_session().forget),
    )


def _choose(page: PageState, make: Callable[[], Source]) -> None:
    current_session().failed_upload = None
    page.choose(make())


def _choose_shape(page: PageState, name: str) -> None:
    """The page's usual size, and the noise that the user set, carry over to the new shape."""
    recipes = [
        s.origin for s in (page.source, page.default_source) if isinstance(s.origin, GeneratorSettings)
    ]
    recipe = recipes[0] if recipes else GeneratorSettings()
    usual = page.default_source.origin
    groups = (
        usual.classes
        if isinstance(usual, GeneratorSettings) and usual.shape in _GROUPED and name in _GROUPED
        else 2
    )
    noise = GeneratorSettings().noise if recipe == usual else recipe.noise
    recipe = GeneratorSettings(name, recipe.n, noise, groups, seed=recipe.seed)
    _choose(page, lambda: replace(generated(name), origin=recipe))


def _on_paste(page: PageState) -> None:
    if text := st.session_state["paste"]:
        menu_action(PICKER_MENU, _take_text, page, text)()


def _take_text(page: PageState, text: str) -> None:
    if len(content := text.encode()) > MAX_BYTES:
        raise InputError(
            f"The pasted text is over the limit of {MAX_BYTES // MEGABYTE} MB. Paste a part of it."
        )
    items = page.library.data.items
    file_id = items.put(content)
    take_table(
        current_session(), page, Upload("Pasted table", file_id, items.get(file_id), {"encoding": "utf-8"})
    )


@cache
def _thumbnail(name: str) -> str:
    points = select_points(generated(name, n=100, noise=0.1, classes=3 if name in _GROUPED else 2))
    left, right, bottom, top = bounds_around(points.X)
    pixels = np.round((points.X - [left, top]) / [right - left, bottom - top] * [140, 100]).astype(int)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 140 100" stroke-linecap="round">'
    for code in np.unique(points.codes):
        dots = "".join(f"M{x} {y}h0" for x, y in pixels[points.codes == code])
        svg += f'<path stroke="{CLASS_COLORS[code]}" stroke-width="6" d="{dots}"/>'
    svg += "</svg>"
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
