"""The menu of data: thumbnails of the generators, the real sets, and ways to bring one's own."""

import base64
from dataclasses import replace
from functools import cache

import numpy as np
import streamlit as st

from playground.data.drawing import blank_canvas
from playground.data.generators import SHAPES, Recipe
from playground.data.points import select_points
from playground.data.problem import frame_around
from playground.data.reading import MAX_BYTES
from playground.data.real import REAL_SETS
from playground.data.source import generated, real
from playground.ui.uploads import Upload, take_upload
from playground.ui.visitor import Desk
from playground.ui.widgets import action, closing, literal
from playground.views.colors import CLASS_COLORS
from playground.wording import count

PICKER = "data_picker"
_GROUPED = ("blobs", "anisotropic", "densities")  # these keep the number of groups when picked


def show_picker(desk: Desk) -> None:
    with st.container(key="shapes", horizontal=True, gap="xxsmall"):
        for name, shape in SHAPES.items():
            st.button(
                f"![]({_thumbnail(name)}) {shape.label}",
                key=f"shape:{name}",
                on_click=closing(PICKER, _choose_shape, desk, name),
            )
    with st.container(horizontal=True, gap="xsmall"):
        for name, found in REAL_SETS.items():
            st.button(found.label, on_click=closing(PICKER, lambda name: desk.choose(real(name)), name))
        st.button(
            "Empty canvas", icon=":material/draw:", on_click=closing(PICKER, desk.choose, blank_canvas())
        )
    if desk.visitor.made:
        with st.container(horizontal=True, gap="xsmall"):
            for i, made in enumerate(desk.visitor.made):
                label = literal(f"{made.name[:30]} ({count(len(made.frame), 'row')})")
                st.button(
                    label,
                    key=f"made:{i}",
                    icon=":material/history:",
                    on_click=closing(PICKER, desk.choose, made),
                )
    upload, paste = st.columns(2)
    upload.file_uploader(
        "Upload CSV, TSV, text, Excel or ARFF",
        key="upload",
        max_upload_size=MAX_BYTES // 10**6,
        on_change=action(_take_file, desk),
    )
    paste.text_area("Or paste from a spreadsheet", key="paste", height=68, on_change=action(_take_text, desk))


def _choose_shape(desk: Desk, name: str) -> None:
    """The page's usual size, and the noise that the user set, carry over to the new shape."""
    recipes = [s.origin for s in (desk.source, desk.default_source) if isinstance(s.origin, Recipe)]
    recipe = recipes[0] if recipes else Recipe()
    usual = desk.default_source.origin
    groups = (
        usual.classes if isinstance(usual, Recipe) and usual.shape in _GROUPED and name in _GROUPED else 2
    )
    noise = Recipe().noise if recipe == usual else recipe.noise
    desk.choose(replace(generated(name), origin=Recipe(name, recipe.n, noise, groups, seed=recipe.seed)))


def _take_file(desk: Desk) -> None:
    if file := st.session_state["upload"]:
        st.session_state[PICKER] = False
        take_upload(desk, Upload(file.name, file.getvalue()))


def _take_text(desk: Desk) -> None:
    if text := st.session_state["paste"]:
        st.session_state[PICKER] = False
        take_upload(desk, Upload("Pasted table", text.encode()))


@cache
def _thumbnail(name: str) -> str:
    points = select_points(generated(name, n=100, noise=0.1, classes=3 if name in _GROUPED else 2))
    left, right, bottom, top = frame_around(points.X)
    pixels = np.round((points.X - [left, top]) / [right - left, bottom - top] * [140, 100]).astype(int)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 140 100" stroke-linecap="round">'
    for code in np.unique(points.codes):
        dots = "".join(f"M{x} {y}h0" for x, y in pixels[points.codes == code])
        svg += f'<path stroke="{CLASS_COLORS[code]}" stroke-width="6" d="{dots}"/>'
    svg += "</svg>"
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
