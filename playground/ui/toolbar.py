"""Lessons, compare, sweep, share and export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.saving import to_csv
from playground.topics import catalog
from playground.topics.cleaning import CleaningTopic
from playground.topics.experiment import Experiment
from playground.topics.staging import sweepable
from playground.topics.topic import Topic
from playground.ui.export.code import notebook, script
from playground.ui.export.offline import offline_page
from playground.ui.message import lesson_card
from playground.ui.navigation import page_of
from playground.ui.player import show_actions
from playground.ui.sharing import links
from playground.ui.sharing.menu import show_share
from playground.ui.tabs import steps_table
from playground.ui.visitor import Desk
from playground.ui.widgets import closing, literal, menu


def tools_of(topic: Topic) -> list[str]:
    offered = {
        "Lessons": topic.lessons,
        "Compare": topic.methods or isinstance(topic, CleaningTopic),
        "Sweep": topic.methods,
    }
    return [*(label for label, present in offered.items() if present), "Share", "Export"]


@st.fragment
def show_toolbar(desk: Desk, downloads: Callable[[Desk], None] | None = None) -> None:
    """`downloads` takes the place of a run's, on a page that has no run."""
    experiment = desk.experiment
    if slug := st.session_state.pop("opened_topic", None):
        st.switch_page(page_of(slug))
    tools: dict[str, tuple[str, object, Callable[[Desk], None]]] = {
        "Lessons": ("school", experiment.lesson, _lessons),
        "Compare": ("compare", experiment.pinned, _compare),
        "Sweep": ("tune", experiment.sweep, _sweep),
        "Share": ("share", False, show_share),
        "Export": ("download", False, partial(_export, downloads or _run_downloads)),
    }
    with st.container(key="toolbar", horizontal=True, horizontal_alignment="right", gap="xxsmall"):
        for label in tools_of(desk.topic):
            icon, active, show = tools[label]
            opened = menu(label, icon, label, type="primary" if active else "tertiary")
            if opened.open:
                with opened, st.container(width=340):
                    show(desk)
    desk.visitor.acted = False


def _switch_lesson(desk: Desk, lesson: str) -> None:
    if lesson:
        desk.open(Experiment.of_lesson(desk.topic, lesson), 0)
    else:
        desk.leave_lesson()


def _lessons(desk: Desk) -> None:
    st.caption("Each lesson sets the data and the settings. Your own come back when you leave it.")
    for name, lesson in desk.topic.lessons.items():
        current = name == desk.experiment.lesson
        st.button(
            literal(lesson.title),
            icon=":material/replay:" if current else ":material/play_lesson:",
            type="tertiary",
            on_click=closing("Lessons", _switch_lesson, desk, name),
        )
    if desk.experiment.lesson:
        st.button("Leave the lesson", width="stretch", on_click=closing("Lessons", _switch_lesson, desk, ""))


def _compare(desk: Desk) -> None:
    def pin(pinned: bool) -> None:
        setup = replace(desk.experiment.setup, source=desk.source) if pinned else None
        desk.experiment = replace(desk.experiment, pinned=setup, sweep="")

    st.caption("Pin this run as A. Then change any setting, or the data, to see it beside the new run, B.")
    label = "Pin B as the new A" if desk.experiment.pinned else "Pin this run as A"
    failed = bool(desk.visitor.staged[1].error)
    st.button(
        label,
        icon=":material/keep:",
        width="stretch",
        disabled=failed,
        on_click=closing("Compare", pin, True),
    )
    if desk.experiment.pinned:
        st.button("Stop comparing", width="stretch", on_click=closing("Compare", pin, False))
    if desk.topic.methods and (method := desk.plan().method).entrants:
        kind = "classifiers" if method.needs.target else "clusterers"
        query = {"view": kind} | links.source_query(desk.source)
        st.page_link(
            page_of("arena"), label=f"All {kind} at once", icon=":material/grid_view:", query_params=query
        )


def _sweep(desk: Desk) -> None:
    def sweep(name: str) -> None:
        desk.experiment = replace(desk.experiment, sweep=name, pinned=None)
        desk.open_at(None)

    controls = sweepable(desk.plan())
    st.caption(
        "Make one setting the timeline: a fit for each of its values, beside the scores."
        if controls
        else "With the present choices, there is no numeric setting to sweep."
    )
    for control in controls:
        on_click = closing("Sweep", sweep, control.name)
        st.button(control.setting.label, icon=":material/linear_scale:", type="tertiary", on_click=on_click)
    if desk.experiment.sweep:
        st.button("Stop sweeping", width="stretch", on_click=closing("Sweep", sweep, ""))


def _export(downloads: Callable[[Desk], None], desk: Desk) -> None:
    st.caption("The picture as it is now")
    show_actions("picture", [("png", "image", "PNG"), ("svg", "shapes", "SVG")], name=desk.slug)
    downloads(desk)


def _run_downloads(desk: Desk) -> None:
    slug, method, trial = desk.slug, desk.plan().method, desk.visitor.staged[1].staged.current
    if trial is None:
        return
    title, name = catalog.entries()[slug].title, slug.replace("-", "_")
    st.caption("The whole run")
    show_animation_download(desk)
    show_download("Steps (CSV)", "table", lambda: to_csv(steps_table(method, trial)), f"{slug}-steps.csv")
    st.caption("Code with the data in it, for this package and for scikit-learn")
    show_download("Python script", "code", lambda: script(title, method, trial), f"{name}_run.py")
    show_download("Jupyter notebook", "book_2", lambda: notebook(title, method, trial), f"{name}_run.ipynb")


def show_animation_download(desk: Desk) -> None:
    picture = desk.visitor.staged[1]
    card = lesson_card(desk.topic, desk.experiment, picture)
    page = partial(offline_page, catalog.entries()[desk.slug].title, picture, card)
    show_download("Animation (HTML, plays offline)", "slideshow", page, f"{desk.slug}.html")


def show_download(label: str, icon: str, content: Any, name: str) -> None:
    st.download_button(label, content, name, icon=f":material/{icon}:", on_click="ignore", width="stretch")
