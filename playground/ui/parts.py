"""Small parts that all kinds of page use."""

import html
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from playground.topics import catalog
from playground.ui.navigation import page_of
from playground.ui.visitor import Desk
from playground.ui.widgets import bound, literal, mark_acted


def show_title(slug: str) -> None:
    st.html(f'<h1 class="page-title">{html.escape(catalog.entries()[slug].title)}</h1>', width="content")


def view_of(desk: Desk, views: Mapping[str, str]) -> str:
    return desk.experiment.view if desk.experiment.view in views else next(iter(views))


def show_view_switch(desk: Desk, key: str, views: Mapping[str, str]) -> None:
    """`views` maps names to labels."""

    def switch(view: str) -> None:
        desk.experiment = replace(desk.experiment, view=view)

    if len(views) > 1:
        widget = partial(st.segmented_control, required=True, label_visibility="collapsed")
        labels = {name: literal(label) for name, label in views.items()}
        bound(widget, "View", key, view_of(desk, views), switch, options=list(views), format_func=labels.get)


def open_tab(slug: str, names: list[str]) -> str:
    """Shows a row of tabs. Not `st.tabs`, which the browser renders anew three times in every rerun."""
    return st.segmented_control(
        "Below the player",
        names,
        default=names[0],
        required=True,
        key=f"tabs-{slug}",
        on_change=mark_acted,
        wrap=False,
        label_visibility="collapsed",
    )


def show_neighbours(slug: str) -> None:
    """Links along the suggested order; the last page leads back to the first."""
    entries = list(catalog.entries().values())
    position = [entry.slug for entry in entries].index(slug)
    following = entries[(position + 1) % len(entries)]
    with st.container(horizontal=True, horizontal_alignment="distribute" if position else "right"):
        if position:
            previous = entries[position - 1]
            st.page_link(
                page_of(previous.slug), label=f"Back: {previous.title}", icon=":material/arrow_back:"
            )
        label = f"Next: {following.title}"
        st.page_link(
            page_of(following.slug), label=label, icon=":material/arrow_forward:", icon_position="right"
        )
