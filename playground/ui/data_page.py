"""The page for the data alone."""

import streamlit as st

from playground.data.problem import Needs
from playground.data.source import Source, generated
from playground.errors import InputError
from playground.topics import catalog
from playground.topics.plan import points_of, problem_of
from playground.topics.staging import Staged, unfitted
from playground.topics.topic import Topic
from playground.ui.address import enter, write_address
from playground.ui.data_panel import show_data_panel
from playground.ui.data_table import show_table
from playground.ui.navigation import in_app
from playground.ui.parts import show_neighbours, show_title
from playground.ui.stage import picture_of, show_notice, show_picture
from playground.ui.toolbar import show_data_toolbar
from playground.views.overview import overview_scene

SLUG = "data"
_TOPIC = Topic(generated("blobs", classes=3), {}, {})


def show_data_page(script: str) -> None:
    if not in_app(script):
        return
    desk = enter(SLUG, _TOPIC)
    with st.sidebar:
        show_data_panel(desk, Needs(), roomy=True)
    with st.container(key="header", horizontal=True, vertical_alignment="center"):
        show_title(SLUG)
        show_data_toolbar(desk)
    show_notice()
    show_picture(desk, picture_of((SLUG, desk.source), lambda _: _staged(desk.source)), labelled=True)
    table, summary, explanation = st.tabs(
        ["Table", "Summary", "How it works"], key="data:tabs", on_change="rerun"
    )
    if table.open:
        with table:
            show_table(desk)
    if summary.open:
        frame = desk.source.frame
        facts = {"missing": frame.isna().sum(), "distinct": frame.nunique()}
        numbers = frame.select_dtypes("number").agg(["min", "median", "mean", "max"]).T
        summary.dataframe(frame.count().to_frame("values").assign(**facts).join(numbers), placeholder="")
    if explanation.open:
        explanation.container(key="explanation").markdown(catalog.entries()[SLUG].explanation)
    show_neighbours(SLUG)
    write_address(desk)


def _staged(source: Source) -> Staged:
    try:
        problem = problem_of(source, points_of(source, Needs()), Needs())
    except InputError as error:
        return unfitted(None, str(error))
    return Staged(overview_scene(problem), problem)
