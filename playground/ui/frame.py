"""The frame that every topic page shares."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from playground.topics import catalog
from playground.topics.plan import Plan
from playground.topics.staging import stage
from playground.ui.address import enter, write_address
from playground.ui.data_panel import show_data_panel, show_ways_on
from playground.ui.message import lesson_card
from playground.ui.navigation import in_app
from playground.ui.parts import show_neighbours, show_title
from playground.ui.stage import picture_of, show_notice, show_picture
from playground.ui.tabs import show_tabs
from playground.ui.toolbar import show_toolbar
from playground.ui.visitor import Desk
from playground.ui.widgets import action, bound, literal, pick, show_controls
from playground.views.trial import Trial


def show_topic(script: str) -> None:
    """The whole page for the topic that the page script is named after."""
    if not in_app(script):
        return
    slug = Path(script).stem
    desk = enter(slug, catalog.load(slug))
    plan = Plan.of(desk.topic, desk.experiment.setup)
    with st.sidebar:
        if not plan.method.own_problem:
            show_data_panel(desk, plan.method.needs)
        settings_area = st.container(key="settings")
        settings_area.caption("ALGORITHM")
    _show_run(desk, settings_area)
    if not st.context.is_embedded:
        show_neighbours(slug)


# A changed hyperparameter reruns only this: not the navigation, and not the data panel.
@st.fragment
def _show_run(desk: Desk, settings_area: Any) -> None:
    topic, experiment = desk.topic, desk.experiment
    plan = Plan.of(topic, experiment.setup)
    header = st.container(key="header", horizontal=True, vertical_alignment="center")
    show_notice()
    picture = picture_of((desk.slug, experiment), lambda progress: stage(topic, experiment, progress))
    with header:
        show_title(desk.slug)
        _show_view_switch(desk, plan)
        if picture.staged.error and not plan.method.own_problem:
            show_ways_on(desk)
        if not st.context.is_embedded:
            show_toolbar(desk, plan, picture)
    with settings_area:
        _show_settings(desk, plan, picture.staged.current)
    labelled = None if plan.method.own_problem else plan.method.needs.target == "classes"
    show_picture(desk, picture, labelled=labelled, lesson=lesson_card(topic, experiment, picture.staged))
    if not st.context.is_embedded:
        show_tabs(desk.slug, plan, picture.staged)
    write_address(desk)


def _show_view_switch(desk: Desk, plan: Plan) -> None:
    def switch(view: str) -> None:
        desk.experiment = replace(desk.experiment, view=view)

    views = plan.method.views
    if len(views) > 1:
        bound(
            st.segmented_control,
            "View",
            f"{desk.slug}:{plan.method_name}:view",
            desk.experiment.view_in(plan),
            switch,
            options=list(views),
            format_func=lambda name: literal(views[name].label),
            required=True,
            label_visibility="collapsed",
        )


def _show_settings(desk: Desk, plan: Plan, trial: Trial | None) -> None:
    def choose_method(name: str) -> None:
        desk.experiment = replace(desk.experiment, setup=replace(desk.experiment.setup, method=name))
        if (
            bool(methods[name].own_problem) != bool(plan.method.own_problem)
            or methods[name].needs != plan.method.needs
        ):
            st.rerun()  # the data panel is outside this fragment

    def change(name: str, value: Any) -> None:
        desk.experiment = desk.experiment.with_settings(**{name: value})

    def act(changes: Any) -> None:
        desk.experiment = desk.experiment.with_settings(**changes(trial))

    methods = desk.topic.methods
    if len(methods) > 1:
        labels = {name: method.label for name, method in methods.items()}
        pick(
            "Method",
            f"{desk.slug}:method",
            labels,
            plan.method_name,
            choose_method,
            label_visibility="collapsed",
        )
    controls = [c for c in plan.controls(desk.experiment.view_in(plan)) if c.name != desk.experiment.sweep]
    show_controls(f"{desk.slug}:{plan.method_name}", controls, change)
    for label, changes in plan.method.actions.items():
        st.button(label, width="stretch", disabled=trial is None, on_click=action(act, changes))
