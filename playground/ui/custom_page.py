"""The frame of the pages that fit no single algorithm: data, preprocessing and the arena."""

from collections.abc import Callable, Mapping

import streamlit as st

from playground.data.problem import DataRequirements
from playground.experiments import catalog
from playground.ui.course.card import below_course_card
from playground.ui.data_panel import show_data_panel
from playground.ui.glossary_tab import GLOSSARY, show_glossary
from playground.ui.parts import open_tab, show_neighbours, show_title, show_view_switch
from playground.ui.previews import answer_through_reruns
from playground.ui.scene_view import show_scene
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Builder
from playground.ui.toolbar import show_toolbar


def show_custom_page(
    page: PageState,
    build: Builder,
    *,
    requirements: DataRequirements,
    expanded: bool = False,
    labelled: bool | None,
    views: Mapping[str, str],
    tabs: Mapping[str, Callable[[PageState], None]],
    downloads: Callable[[PageState], None],
) -> None:
    """`requirements` and `expanded` are the data panel's. `views` maps names to labels.

    `downloads` fills the end of the Export menu.
    """
    header = st.container(key="header", horizontal=True, vertical_alignment="center")
    with header:
        show_title(page.slug)
        show_view_switch(page, f"{page.slug}:view", views)
    experiment, side = page.experiment, st.sidebar.container()

    def fill_sidebar() -> None:
        with side:
            show_data_panel(page, requirements, expanded=expanded)

    with below_course_card(page).container(key="run"):
        inputs = (experiment.setup, experiment.pinned, experiment.view)
        show_scene(page, inputs, build, sidebar=fill_sidebar, labelled=labelled)
    answer_through_reruns()
    if not st.context.is_embedded:
        tabs = {**tabs, GLOSSARY: lambda page: show_glossary(page.slug)}
        opened = open_tab(page.slug, list(tabs))
        with st.container():
            tabs[opened](page)
        with header:
            show_toolbar(page, downloads)
        show_neighbours(page)


def show_explanation(page: PageState) -> None:
    st.container(key="explanation").markdown(catalog.entries()[page.slug].explanation)
