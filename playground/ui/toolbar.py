"""Lessons, compare, sweep, share and export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.saving import to_csv
from playground.experiments import catalog
from playground.experiments.building import sweepable
from playground.experiments.cleaning_settings import CleaningTopic
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Topic
from playground.ui.component import show_actions
from playground.ui.export.code import notebook, script
from playground.ui.navigation import page_of
from playground.ui.page_text import page_text
from playground.ui.sharing import links
from playground.ui.sharing.menu import show_share
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_scene
from playground.ui.sweeps import run_on_screen, value_on_screen
from playground.ui.tabs import steps_table
from playground.ui.widgets import escape_markdown, lazy_popover, menu_action


def tools_of(topic: Topic) -> list[str]:
    offered = {
        "Lessons": topic.lessons,
        "Compare": topic.methods or isinstance(topic, CleaningTopic),
        "Sweep": topic.methods,
    }
    return [*(label for label, present in offered.items() if present), "Share", "Export"]


@st.fragment
def show_toolbar(page: PageState, downloads: Callable[[PageState], None] | None = None) -> None:
    """`downloads` takes the place of a run's, on a page that has no run."""
    experiment = page.experiment
    tools: dict[str, tuple[str, object, Callable[[PageState], None]]] = {
        "Lessons": ("school", experiment.lesson, _lessons),
        "Compare": ("compare", experiment.pinned, _compare),
        "Sweep": ("tune", experiment.sweep, _sweep),
        "Share": ("share", False, show_share),
        "Export": ("download", False, partial(_export, downloads or _run_downloads)),
    }
    with st.container(key="toolbar", horizontal=True, horizontal_alignment="right", gap="xxsmall"):
        for label in tools_of(page.topic):
            icon, active, show = tools[label]
            opened = lazy_popover(label, icon, label, type="primary" if active else "tertiary")
            if opened.open:
                with opened, st.container(width=340):
                    show(page)


def _switch_lesson(page: PageState, lesson: str) -> None:
    if lesson:
        page.open(Experiment.of_lesson(page.topic, lesson), 0)
    else:
        page.leave_lesson()


def _lessons(page: PageState) -> None:
    st.caption("Each lesson sets the data and the settings. Your own are restored when you leave it.")
    for name, lesson in page.topic.lessons.items():
        current = name == page.experiment.lesson
        st.button(
            escape_markdown(lesson.title),
            icon=":material/replay:" if current else ":material/play_lesson:",
            type="tertiary",
            on_click=menu_action("Lessons", _switch_lesson, page, name),
        )
    if page.experiment.lesson:
        st.button(
            "Leave the lesson", width="stretch", on_click=menu_action("Lessons", _switch_lesson, page, "")
        )


def _compare(page: PageState) -> None:
    def pin(pinned: bool) -> None:
        setup = replace(page.experiment.setup, source=page.source) if pinned else None
        page.experiment = replace(page.experiment, pinned=setup, sweep="", panels="")

    st.caption("Pin this run to keep it as Run 1. Then change a setting or the data to see Run 2 beside it.")
    label = "Pin Run 2 as the new Run 1" if page.experiment.pinned else "Pin this run"
    failed = bool(current_scene().error)
    st.button(
        label,
        icon=":material/keep:",
        width="stretch",
        disabled=failed,
        on_click=menu_action("Compare", pin, True),
    )
    if page.experiment.pinned:
        st.button("Stop comparing", width="stretch", on_click=menu_action("Compare", pin, False))
    if page.topic.methods and (method := page.plan().method).arena_presets:
        kind = "classifiers" if method.requirements.target else "clusterers"
        names = "classifiers" if method.requirements.target else "clustering methods"
        query = {"view": kind} | links.source_query(page.source, page.library.data)
        st.page_link(
            page_of("arena"), label=f"Compare all {names}", icon=":material/grid_view:", query_params=query
        )


def _sweep(page: PageState) -> None:
    def sweep(name: str) -> None:
        page.experiment = replace(page.experiment, sweep=name, pinned=None, panels="")
        page.open_at(None)

    controls = sweepable(page.plan())
    st.caption(
        "Choose a setting. The model is trained once for each of its values, and a plot compares the scores."
        if controls
        else "A sweep needs a setting that is a number, and there is none at the moment."
    )
    for control in controls:
        on_click = menu_action("Sweep", sweep, control.name)
        st.button(control.setting.label, icon=":material/linear_scale:", type="tertiary", on_click=on_click)
    if page.experiment.sweep:
        st.button("Stop sweeping", width="stretch", on_click=menu_action("Sweep", sweep, ""))


def _export(downloads: Callable[[PageState], None], page: PageState) -> None:
    st.caption("The current picture")
    show_actions("picture", [("png", "image", "PNG"), ("svg", "shapes", "SVG")], name=page.slug)
    downloads(page)


def _run_downloads(page: PageState) -> None:
    slug, method, fit = page.slug, page.plan().method, run_on_screen(page).result.current
    if fit is None:
        return
    title, name = catalog.entries()[slug].title, slug.replace("-", "_")
    value = value_on_screen(page)
    st.caption("The whole sweep" if value else "The whole run")
    show_animation_download(page)
    if value:
        st.caption(escape_markdown(f"The run with {value}"))
    show_download("Steps (CSV)", "table", lambda: to_csv(steps_table(method, fit)), f"{slug}-steps.csv")
    st.caption("Code that repeats this run, with this package and with scikit-learn. It includes the data.")
    show_download("Python script", "code", lambda: script(title, method, fit), f"{name}_run.py")
    show_download("Jupyter notebook", "book_2", lambda: notebook(title, method, fit), f"{name}_run.ipynb")


def show_animation_download(page: PageState) -> None:
    scene = current_scene()
    title, text = catalog.entries()[page.slug].title, page_text(page.topic, page.experiment, scene)
    content = partial(scene.offline_page, title, panels=page.experiment.panels, **text)
    show_download("Animation (HTML, plays offline)", "slideshow", content, f"{page.slug}.html")


def show_download(label: str, icon: str, content: Any, name: str) -> None:
    st.download_button(label, content, name, icon=f":material/{icon}:", on_click="ignore", width="stretch")
