"""A table, cleaned a stage at a time."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from playground.data.cleaning.messy import messy_source
from playground.data.cleaning.pipeline import STAGES, Cleaning
from playground.data.columns import numeric_columns
from playground.data.problem import Needs, Problem
from playground.data.saving import to_csv
from playground.data.source import uploaded
from playground.errors import InputError
from playground.topics import catalog
from playground.topics.cleaning_lessons import lessons
from playground.topics.staging import Staged, unfitted
from playground.topics.topic import Topic
from playground.ui.address import enter, write_address
from playground.ui.data_panel import show_data_panel
from playground.ui.navigation import in_app
from playground.ui.parts import show_neighbours, show_title
from playground.ui.preprocessing.bench import Bench, bench_at
from playground.ui.preprocessing.sidebar import show_stages
from playground.ui.stage import picture_of, show_notice, show_picture
from playground.ui.visitor import visitor
from playground.ui.widgets import action, bound, closing, menu
from playground.views.cleaning import VIEWS, cleaning_scene, plot_of

SLUG = "preprocessing"
_TOPIC = Topic(messy_source(), {}, {})
_PREVIEW_CELLS = 100_000


def show_preprocessing_page(script: str) -> None:
    if not in_app(script):
        return
    bench = _enter()
    desk, outcome = bench.desk, bench.outcome()
    cleaning = outcome if isinstance(outcome, Cleaning) else None
    with st.sidebar:
        show_data_panel(desk, Needs())
        with st.container(key="settings"):
            show_stages(bench, cleaning)
    with st.container(key="header", horizontal=True, vertical_alignment="center"):
        show_title(SLUG)
        options = {"format_func": VIEWS.get, "required": True, "label_visibility": "collapsed"}
        switch = partial(setattr, bench, "view")
        bound(
            st.segmented_control, "View", "cleaning:view", bench.view, switch, options=list(VIEWS), **options
        )
        _show_toolbar(bench, cleaning)
    show_notice()
    picture = picture_of((SLUG, desk.source, bench.choices, bench.view), lambda _: _staged(bench))
    show_picture(desk, picture, labelled=None, lesson=_lesson_card(bench, cleaning))
    _show_tabs(cleaning)
    show_neighbours(SLUG)
    _write_address(bench)


def _enter() -> Bench:
    """The shared address code knows only lessons that have an algorithm, so these are opened here."""
    who, query = visitor(), st.query_params.to_dict()
    bench = bench_at(who.desk(SLUG, _TOPIC))
    if query.get("lesson") in lessons() and (who.page != SLUG or (query != who.query and not who.acted)):
        bench.desk.follow_own_data()
        bench.open_lesson(query["lesson"])
        who.page, who.query, who.described = SLUG, query, query
    enter(SLUG, _TOPIC)
    if bench.lesson and bench.desk.source.origin != lessons()[bench.lesson].source.origin:
        bench.lesson = ""
    return bench


def _write_address(bench: Bench) -> None:
    who, query = bench.desk.visitor, {"lesson": bench.lesson}
    if not bench.lesson:
        write_address(bench.desk)
    elif who.described != query:
        st.query_params.from_dict(query)
        who.query = who.described = query
    who.acted = False


def _staged(bench: Bench) -> Staged:
    outcome, source = bench.outcome(), bench.desk.source
    if isinstance(outcome, InputError):
        return unfitted(None, str(outcome))
    scene = cleaning_scene(outcome, plot_of(outcome, source.x, source.y), bench.view)
    return Staged(scene, Problem(np.empty((0, 2))))


def _lesson_card(bench: Bench, cleaning: Cleaning | None) -> dict[str, Any] | None:
    if not bench.lesson:
        return None
    lesson, source = lessons()[bench.lesson], bench.desk.source
    unchanged = (source, bench.choices) == (lesson.source, lesson.choices)
    plot = plot_of(cleaning, source.x, source.y) if cleaning and unchanged else None
    if plot is None:
        changed = f"You have changed the setup, so now it is your experiment. {lesson.next_try}"
        return {"before": [(f"{lesson.title}.", changed)], "after": []}
    return {
        "before": [(f"{lesson.title}. Predict:", lesson.predict), ("Watch:", lesson.watch)],
        "after": [("What happened:", lesson.explain(plot).text), ("Try next:", lesson.next_try)],
    }


def _use_everywhere(bench: Bench, cleaning: Cleaning) -> None:
    """The result becomes the visitor's data, while this page keeps the table that it was made from."""
    desk, second, table = bench.desk, bench.choices.second, cleaning.result
    before = desk.source
    name = before.name.removeprefix("Cleaned: ")
    result = uploaded(f"Cleaned: {name}", table, private=before.private or bool(second and second.private))
    if {before.x, before.y} <= set(numeric_columns(table)):
        result = replace(result, x=before.x, y=before.y)
    label = before.label if before.label in table else None
    desk.visitor.adopt(replace(result, label=label, standardize=False))
    desk.followed = desk.visitor.own
    st.session_state["cleaning:used"] = True


def _show_toolbar(bench: Bench, cleaning: Cleaning | None) -> None:
    if st.session_state.pop("cleaning:used", False):
        st.toast("The other pages now use the cleaned table.", icon=":material/check:")
    with st.container(key="toolbar", horizontal=True, horizontal_alignment="right", gap="xxsmall"):
        opened = menu("Lessons", "school", "Lessons", type="primary" if bench.lesson else "tertiary")
        if opened.open:
            with opened:
                for name, lesson in lessons().items():
                    start = closing("Lessons", bench.open_lesson, name)
                    st.button(lesson.title, icon=":material/play_lesson:", type="tertiary", on_click=start)
                if bench.lesson:
                    st.button(
                        "Leave the lesson", width="stretch", on_click=closing("Lessons", bench.leave_lesson)
                    )
        if cleaning:
            download = partial(to_csv, cleaning.result)
            st.download_button(
                "Download CSV", download, "cleaned.csv", icon=":material/download:", on_click="ignore"
            )
            use = action(_use_everywhere, bench, cleaning)
            st.button("Use on every page", icon=":material/done_all:", type="primary", on_click=use)


def _show_tabs(cleaning: Cleaning | None) -> None:
    explanation, tables = st.tabs(
        ["How it works", "Before and after"], key="cleaning:tabs", on_change="rerun"
    )
    if explanation.open:
        explanation.container(key="explanation").markdown(catalog.entries()[SLUG].explanation)
    if tables.open and cleaning:
        stage = tables.selectbox("Stage", STAGES[1:], format_func=str.capitalize, width=240)
        previous = STAGES[STAGES.index(stage) - 1]
        for column, title, name in zip(
            tables.columns(2), ("Before", "After"), (previous, stage), strict=True
        ):
            table = cleaning.tables[name]
            shown = table.head(_PREVIEW_CELLS // table.shape[1])
            column.caption(title if len(shown) == len(table) else f"{title}: the first {len(shown):,} rows")
            column.dataframe(shown.set_axis(shown.index + 1), placeholder="")
