"""Small parts that all kinds of page use."""

import html
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from playground.experiments import catalog
from playground.ui.course.state import CoursePage
from playground.ui.navigation import page_of
from playground.ui.state.page_state import PageState
from playground.ui.widgets import bound_widget, escape_markdown


def show_title(slug: str) -> None:
    st.html(f'<h1 class="page-title">{html.escape(catalog.entries()[slug].title)}</h1>', width="content")


def view_of(page: PageState, views: Mapping[str, str]) -> str:
    return page.experiment.view if page.experiment.view in views else next(iter(views))


def show_view_switch(page: PageState, key: str, views: Mapping[str, str]) -> None:
    """`views` maps names to labels."""

    def switch(view: str) -> None:
        page.experiment = replace(page.experiment, view=view, panels="")

    if len(views) > 1:
        labels = {name: escape_markdown(label) for name, label in views.items()}
        style: dict[str, Any] = {"required": True, "label_visibility": "collapsed", "format_func": labels.get}
        bound_widget(
            st.segmented_control, "View", key, view_of(page, views), switch, options=list(views), **style
        )


def open_tab(slug: str, names: list[str]) -> str:
    """Shows a row of tabs. Not `st.tabs`, which the browser renders anew three times in every rerun."""
    return st.segmented_control(
        "Below the player",
        names,
        default=names[0],
        required=True,
        key=f"tabs-{slug}",
        wrap=False,
        label_visibility="collapsed",
    )


def show_neighbours(page: PageState) -> None:
    """Links along the gallery's order; the last page leads back to the first. The course has its own."""
    if isinstance(page, CoursePage):
        return
    entries = catalog.learning_order()
    position = [entry.slug for entry in entries].index(page.slug)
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
