"""The frame of the pages that fit no single algorithm: data, preprocessing and the arena."""

from collections.abc import Callable, Mapping

import streamlit as st

from playground.data.problem import Needs
from playground.topics import catalog
from playground.topics.staging import Progress, Staged
from playground.ui.address import write_address
from playground.ui.data_panel import show_data_panel
from playground.ui.parts import open_tab, show_neighbours, show_title, show_view_switch
from playground.ui.stage import show_stage
from playground.ui.toolbar import show_toolbar
from playground.ui.visitor import Desk


def show_workbench(
    desk: Desk,
    build: Callable[[Progress], Staged],
    *,
    needs: Needs,
    roomy: bool = False,
    labelled: bool | None,
    views: Mapping[str, str],
    tabs: Mapping[str, Callable[[Desk], None]],
    downloads: Callable[[Desk], None],
) -> None:
    """`needs` and `roomy` are the data panel's. `views` maps names to labels, and `downloads` ends the
    Export menu.
    """
    header = st.container(key="header", horizontal=True, vertical_alignment="center")
    with header:
        show_title(desk.slug)
        show_view_switch(desk, f"{desk.slug}:view", views)
    experiment, side = desk.experiment, st.sidebar.container()

    def fill_sidebar() -> None:
        with side:
            show_data_panel(desk, needs, roomy=roomy)

    with st.container(key="run"):
        what = (desk.slug, experiment.setup, experiment.pinned, experiment.view)
        show_stage(desk, what, build, sidebar=fill_sidebar, labelled=labelled)
    if not st.context.is_embedded:
        opened = open_tab(desk.slug, list(tabs))
        with st.container():
            tabs[opened](desk)
        with header:
            show_toolbar(desk, downloads)
        show_neighbours(desk.slug)
    write_address(desk)


def show_explanation(desk: Desk) -> None:
    st.container(key="explanation").markdown(catalog.entries()[desk.slug].explanation)
