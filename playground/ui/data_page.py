"""The page for the data alone."""

from functools import partial

import streamlit as st

from playground.data.problem import Needs
from playground.topics.data import TOPIC, stage_data
from playground.ui.address import enter
from playground.ui.data_table import show_table, show_table_download
from playground.ui.visitor import Desk
from playground.ui.workbench import show_explanation, show_workbench
from playground.views.overview import summary


def show(slug: str) -> None:
    desk = enter(slug, TOPIC)
    tabs = {"Table": show_table, "Summary": _show_summary, "How it works": show_explanation}
    downloads = partial(show_table_download, width="stretch")
    show_workbench(
        desk,
        lambda _: stage_data(desk.source),
        needs=Needs(),
        roomy=True,
        labelled=True,
        views={},
        tabs=tabs,
        downloads=downloads,
    )


def _show_summary(desk: Desk) -> None:
    st.dataframe(summary(desk.source.frame), placeholder="")
