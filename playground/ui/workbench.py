"""The frame of the pages that fit no single algorithm: data, preprocessing and the arena."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import streamlit as st

from playground.topics import catalog
from playground.topics.staging import Progress, Staged
from playground.ui.address import write_address
from playground.ui.data_panel import show_ways_on
from playground.ui.message import lesson_card
from playground.ui.parts import show_neighbours, show_title
from playground.ui.stage import picture_of, show_notice, show_picture
from playground.ui.toolbar import show_toolbar
from playground.ui.visitor import Desk
from playground.ui.widgets import bound, mark_acted


def view_of(desk: Desk, views: Mapping[str, str]) -> str:
    return desk.experiment.view if desk.experiment.view in views else next(iter(views))


def show_workbench(
    desk: Desk,
    build: Callable[[Progress], Staged],
    *,
    labelled: bool | None,
    views: Mapping[str, str],
    tabs: Mapping[str, Callable[[Desk], None]],
    downloads: Callable[[Desk], None],
) -> None:
    """All but the sidebar. `views` maps names to labels, and `downloads` ends the Export menu."""
    header = st.container(key="header", horizontal=True, vertical_alignment="center")
    with header:
        show_title(desk.slug)
        if views:
            _show_view_switch(desk, views)
    notices, experiment = show_notice(), desk.experiment
    picture = picture_of((desk.slug, experiment.setup, experiment.pinned, experiment.view), build)
    if picture.staged.error:
        with notices:
            show_ways_on(desk)
    show_picture(desk, picture, labelled=labelled, lesson=lesson_card(desk.topic, experiment, picture.staged))
    if not st.context.is_embedded:
        bar = st.tabs(list(tabs), key=f"{desk.slug}:tabs", on_change=mark_acted)
        with st.container():
            for tab, show in zip(bar, tabs.values(), strict=True):
                if tab.open:
                    show(desk)
        with header:
            show_toolbar(desk, downloads)
        show_neighbours(desk.slug)
    write_address(desk)


def show_explanation(desk: Desk) -> None:
    st.container(key="explanation").markdown(catalog.entries()[desk.slug].explanation)


def _show_view_switch(desk: Desk, views: Mapping[str, str]) -> None:
    def switch(view: str) -> None:
        desk.experiment = replace(desk.experiment, view=view)

    widget, key = st.segmented_control, f"{desk.slug}:view"
    style = {"format_func": views.get, "required": True, "label_visibility": "collapsed"}
    bound(widget, "View", key, view_of(desk, views), switch, options=list(views), **style)
