"""The frame that every topic page shares.

Fragments keep a change cheap: the sidebar reruns itself and the picture, and a menu the toolbar.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.experiments.building import build_scene
from playground.experiments.plan import Plan
from playground.ui.controls import show_controls
from playground.ui.course.card import below_course_card
from playground.ui.data_panel import show_data_panel
from playground.ui.events import current_fit
from playground.ui.parts import show_neighbours, show_title, show_view_switch
from playground.ui.previews import answer_through_reruns
from playground.ui.scene_view import show_scene
from playground.ui.sliders import SETTINGS, setting_controls
from playground.ui.state.arrival import enter
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_session
from playground.ui.sweeps import run_on_screen, value_on_screen
from playground.ui.tabs import DetailTabs
from playground.ui.toolbar import show_toolbar
from playground.ui.widgets import action, show_choice


def show(slug: str) -> None:
    page = enter(slug).page(slug)
    plan, embedded = page.plan(), st.context.is_embedded
    header = st.container(key="header", horizontal=True, vertical_alignment="center")
    with header:
        show_title(slug)
        views = {name: view.label for name, view in plan.method.views.items()}
        show_view_switch(page, f"{slug}:{plan.method_name}:view", views)
    sidebar, place = st.sidebar.container(), below_course_card(page).container(key="run")
    tab = None if embedded else DetailTabs(slug)
    with place:
        _show_run(page, plan.method_name, sidebar, tab)
    answer_through_reruns()
    if tab:
        tab.show_reading(plan)
        with header:
            show_toolbar(page)
        show_neighbours(page)


@st.fragment
def _show_run(page: PageState, method_name: str, sidebar: Any, tab: DetailTabs | None) -> None:
    plan = page.plan()
    if plan.method_name != method_name:
        st.rerun()  # the views and the source are the method's, and lie outside this fragment
    method, on_data = plan.method, not plan.method.make_problem
    labelled = method.requirements.target == "classes" if on_data else None
    build = partial(build_scene, page.topic)
    fill = partial(_show_sidebar, page, sidebar)
    watched = bool(tab and tab.describes_run)
    show_scene(
        page, page.experiment, build, sidebar=fill, labelled=labelled, on_data=on_data, watched=watched
    )
    if tab and watched:
        tab.show_run(method, run_on_screen(page), value_on_screen(page))


def _show_sidebar(page: PageState, place: Any) -> None:
    plan = page.plan()
    with place:
        if not plan.method.make_problem:
            show_data_panel(page, plan.method.requirements)
        with st.container(key="settings"):
            st.caption("ALGORITHM")
            _show_method_switch(page, plan)
            _show_settings(page)


def _show_settings(page: PageState) -> None:
    def change(name: str, value: Any) -> None:
        page.change_settings(**{name: value})

    def act(changes: Mapping[str, Any] | Callable[..., Any]) -> None:
        page.change_settings(
            **(changes(current_fit(current_session(), page)) if callable(changes) else changes)
        )

    plan = page.plan()
    show_controls(f"{SETTINGS}:{page.slug}:{plan.method_name}", setting_controls(page), change)
    for label, changes in plan.method.actions.items():
        if label not in plan.hidden_in(page.experiment.view_in(plan)):
            st.button(label, width="stretch", on_click=action(act, changes))


def _show_method_switch(page: PageState, plan: Plan) -> None:
    def switch(name: str) -> None:
        page.experiment = replace(page.experiment, setup=replace(page.experiment.setup, method=name))

    labels = {name: method.label for name, method in page.topic.methods.items()}
    if len(labels) > 1:
        show_choice(
            "Method", f"{page.slug}:method", labels, plan.method_name, switch, label_visibility="collapsed"
        )
