"""The frame that every topic page shares.

Fragments keep a change cheap: the sidebar reruns itself and the picture, and a menu the toolbar.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.topics import catalog
from playground.topics.controls import Control
from playground.topics.plan import Plan
from playground.topics.staging import stage
from playground.ui.address import enter, write_address
from playground.ui.data_panel import show_data_panel
from playground.ui.parts import show_neighbours, show_title, show_view_switch
from playground.ui.stage import show_stage
from playground.ui.tabs import Tab
from playground.ui.toolbar import show_toolbar
from playground.ui.visitor import Desk
from playground.ui.widgets import action, pick, show_controls


def show(slug: str) -> None:
    desk = enter(slug, catalog.load(slug))
    plan, embedded = desk.plan(), st.context.is_embedded
    header = st.container(key="header", horizontal=True, vertical_alignment="center")
    with header:
        show_title(slug)
        views = {name: view.label for name, view in plan.method.views.items()}
        show_view_switch(desk, f"{slug}:{plan.method_name}:view", views)
    sidebar, place = st.sidebar.container(), st.container(key="run")
    tab = None if embedded else Tab(slug)
    with place:
        _show_run(desk, plan.method_name, sidebar, tab)
    if tab:
        tab.show_reading(plan)
        with header:
            show_toolbar(desk)
        show_neighbours(slug)


@st.fragment
def _show_run(desk: Desk, method_name: str, sidebar: Any, tab: Tab | None) -> None:
    plan = desk.plan()
    if plan.method_name != method_name:
        st.rerun()  # the views and the source are the method's, and lie outside this fragment
    method, on_data = plan.method, not plan.method.own_problem
    labelled = method.needs.target == "classes" if on_data else None
    build = partial(stage, desk.topic, desk.experiment)
    fill = partial(_show_sidebar, desk, sidebar)
    picture = show_stage(
        desk, (desk.slug, desk.experiment), build, sidebar=fill, labelled=labelled, on_data=on_data
    )
    if tab:
        tab.show_run(method, picture)
    write_address(desk)


def _show_sidebar(desk: Desk, place: Any) -> None:
    plan = desk.plan()
    with place:
        if not plan.method.own_problem:
            show_data_panel(desk, plan.method.needs)
        with st.container(key="settings"):
            st.caption("ALGORITHM")
            _show_method_switch(desk, plan)
            _show_settings(desk)


def _show_settings(desk: Desk) -> None:
    def change(name: str, value: Any) -> None:
        desk.experiment = desk.experiment.with_settings(**{name: value})

    def act(changes: Callable[..., Any]) -> None:
        if (picture := desk.visitor.staged[1]) and (trial := picture.staged.current):
            desk.experiment = desk.experiment.with_settings(**changes(trial))

    plan = desk.plan()
    show_controls(f"{desk.slug}:{plan.method_name}", _controls(desk), change)
    for label, changes in plan.method.actions.items():
        st.button(label, width="stretch", on_click=action(act, changes))


def _controls(desk: Desk) -> list[Control]:
    plan, experiment = desk.plan(), desk.experiment
    return [
        control for control in plan.controls(experiment.view_in(plan)) if control.name != experiment.sweep
    ]


def _show_method_switch(desk: Desk, plan: Plan) -> None:
    def switch(name: str) -> None:
        desk.experiment = replace(desk.experiment, setup=replace(desk.experiment.setup, method=name))

    labels = {name: method.label for name, method in desk.topic.methods.items()}
    if len(labels) > 1:
        pick("Method", f"{desk.slug}:method", labels, plan.method_name, switch, label_visibility="collapsed")
