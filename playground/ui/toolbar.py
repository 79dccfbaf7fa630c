"""Lessons, compare, sweep, share and export."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.reading import MAX_BYTES
from playground.data.saving import to_csv
from playground.errors import InputError
from playground.topics import catalog
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.staging import sweepable
from playground.ui.export.code import notebook, script
from playground.ui.export.offline import offline_page
from playground.ui.message import Picture, lesson_card
from playground.ui.navigation import page_of
from playground.ui.player import show_actions
from playground.ui.sharing import files, links
from playground.ui.sharing.document import TEXT_LIMITS
from playground.ui.tabs import steps_table
from playground.ui.visitor import Desk
from playground.ui.widgets import action, bound, closing, literal, menu


@st.fragment
def show_toolbar(desk: Desk) -> None:
    experiment, plan, picture = desk.experiment, desk.plan(), desk.visitor.staged[1]
    if slug := st.session_state.pop("opened_topic", None):
        st.switch_page(page_of(slug))
    tools = (
        ("Lessons", "school", bool(experiment.lesson), _lessons),
        ("Compare", "compare", bool(experiment.pinned), _compare),
        ("Sweep", "tune", bool(experiment.sweep), _sweep),
        ("Share", "share", False, _share),
        ("Export", "download", False, _export),
    )
    _show_menus([(*tool, partial(show, desk, plan, picture)) for *tool, show in tools])
    desk.visitor.acted = False


def show_data_toolbar(desk: Desk) -> None:
    """For pages that show data but no single run."""
    _show_menus(
        [
            ("Share", "share", False, partial(_link, desk)),
            ("Export", "download", False, partial(_picture, desk)),
        ]
    )


def _show_menus(tools: list[Any]) -> None:
    with st.container(key="toolbar", horizontal=True, horizontal_alignment="right", gap="xxsmall"):
        for label, icon, active, show in tools:
            opened = menu(label, icon, label, type="primary" if active else "tertiary")
            if opened.open:
                with opened, st.container(width=340):
                    show()


def _link(desk: Desk) -> None:
    try:
        query = links.link_query(desk.topic, desk.experiment)
    except InputError as error:
        st.info(literal(error))
        return
    show_actions("link", [("link", "link", "Copy link"), ("embed", "code", "Copy embed code")], query=query)


def _picture(desk: Desk) -> None:
    st.caption("The picture as it is now")
    show_actions("picture", [("png", "image", "PNG"), ("svg", "shapes", "SVG")], name=desk.slug)


def _switch_lesson(desk: Desk, lesson: str) -> None:
    if lesson:
        desk.open(Experiment.of_lesson(desk.topic, lesson), 0)
    else:
        desk.leave_lesson()


def _lessons(desk: Desk, plan: Plan, picture: Picture) -> None:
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


def _compare(desk: Desk, plan: Plan, picture: Picture) -> None:
    def pin(pinned: bool) -> None:
        setup = replace(desk.experiment.setup, source=desk.source) if pinned else None
        desk.experiment = replace(desk.experiment, pinned=setup, sweep="")

    st.caption("Pin this run as A. Then change any setting, or the data, to see it beside the new run, B.")
    label = "Pin B as the new A" if desk.experiment.pinned else "Pin this run as A"
    failed = bool(picture.staged.error)
    st.button(
        label,
        icon=":material/keep:",
        width="stretch",
        disabled=failed,
        on_click=closing("Compare", pin, True),
    )
    if desk.experiment.pinned:
        st.button("Stop comparing", width="stretch", on_click=closing("Compare", pin, False))
    if plan.method.entrants:
        kind = "classifiers" if plan.method.needs.target else "clusterers"
        query = {"view": kind} | links.source_query(desk.source)
        st.page_link(
            page_of("arena"), label=f"All {kind} at once", icon=":material/grid_view:", query_params=query
        )


def _sweep(desk: Desk, plan: Plan, picture: Picture) -> None:
    def sweep(name: str) -> None:
        desk.experiment = replace(desk.experiment, sweep=name, pinned=None)
        desk.open_at(None)

    controls = sweepable(plan)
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


def _share(desk: Desk, plan: Plan, picture: Picture) -> None:
    def word(name: str, text: str) -> None:
        desk.experiment = replace(desk.experiment, **{name: text[: TEXT_LIMITS[name]]})  # type: ignore[arg-type]
        st.rerun()

    experiment = desk.experiment
    _link(desk)
    st.caption("To make your own lesson, add a title and a prompt. Both go into the link and the file.")
    for name, widget in (("title", st.text_input), ("prompt", st.text_area)):
        bound(
            widget,
            name.capitalize(),
            f"share:{name}",
            getattr(experiment, name),
            partial(word, name),
            max_chars=TEXT_LIMITS[name],
        )
    try:
        _download(
            "Save experiment", "save", files.save(desk.slug, experiment), f"{desk.slug}.experiment.json"
        )
    except InputError as error:
        st.info(literal(error))
    st.file_uploader(
        "Open a saved experiment",
        type="json",
        key="experiment_file",
        max_upload_size=MAX_BYTES // 10**6,
        on_change=action(_open_file, desk),
    )


def _open_file(desk: Desk) -> None:
    if file := st.session_state["experiment_file"]:
        st.session_state["Share"] = False
        slug, experiment = files.load(file.getvalue())
        desk.visitor.desk(slug, catalog.load(slug)).open(experiment, None)
        if slug != desk.slug:
            st.session_state["opened_topic"] = slug
        st.rerun()


def _export(desk: Desk, plan: Plan, picture: Picture) -> None:
    slug, trial = desk.slug, picture.staged.current
    title = catalog.entries()[slug].title
    _picture(desk)
    if trial is None:
        return
    card = lesson_card(desk.topic, desk.experiment, picture.staged)
    st.caption("The whole run")
    _download(
        "Animation (HTML, plays offline)",
        "slideshow",
        lambda: offline_page(title, picture, card),
        f"{slug}.html",
    )
    _download("Steps (CSV)", "table", lambda: to_csv(steps_table(plan.method, trial)), f"{slug}-steps.csv")
    st.caption("Code with the data in it, for this package and for scikit-learn")
    name = slug.replace("-", "_")
    _download("Python script", "code", lambda: script(title, plan.method, trial), f"{name}_run.py")
    _download("Jupyter notebook", "book_2", lambda: notebook(title, plan.method, trial), f"{name}_run.ipynb")


def _download(label: str, icon: str, content: Any, name: str) -> None:
    st.download_button(label, content, name, icon=f":material/{icon}:", on_click="ignore", width="stretch")
