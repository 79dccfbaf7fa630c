"""The page for the data alone."""

from functools import partial

import streamlit as st

from playground.data.problem import DataRequirements
from playground.topics.preparation.data.views import VIEWS, build_view
from playground.topics.preparation.overview import summary
from playground.ui.custom_page import show_custom_page, show_explanation
from playground.ui.data_table import show_table, show_table_download
from playground.ui.state.arrival import enter
from playground.ui.state.page_state import PageState


def show(slug: str) -> None:
    page = enter(slug).page(slug)
    tabs = {"Table": show_table, "Summary": _show_summary, "How it works": show_explanation}
    downloads = partial(show_table_download, width="stretch")
    show_custom_page(
        page,
        lambda experiment, _: build_view(experiment.setup.source or page.default_source, experiment.view),
        requirements=DataRequirements(),
        expanded=True,
        labelled=True,
        views=VIEWS,
        tabs=tabs,
        downloads=downloads,
    )


def _show_summary(page: PageState) -> None:
    st.dataframe(summary(page.source.frame), placeholder="")
