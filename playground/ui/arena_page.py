"""The arena page."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from playground.data.saving import to_csv
from playground.topics import catalog
from playground.topics.arena import KINDS, Contest, stage_arena
from playground.topics.experiment import Experiment
from playground.topics.topic import Setup
from playground.ui.parts import view_of
from playground.ui.sharing.links import address_query
from playground.ui.state.arrival import enter
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_picture
from playground.ui.toolbar import show_download
from playground.ui.workbench import show_explanation, show_workbench

_VIEWS = {kind: kind.capitalize() for kind in KINDS}


def show(slug: str) -> None:
    page = enter(slug).page(slug)
    needs = KINDS[view_of(page, _VIEWS)]
    show_workbench(
        page,
        partial(stage_arena, page.source, needs, partial(_address, page)),
        needs=needs,
        labelled=bool(needs.target),
        views=_VIEWS,
        tabs={"How it works": show_explanation, "Numbers": _show_scores},
        downloads=_downloads,
    )


def _address(page: PageState, slug: str, setup: Setup) -> str:
    return f"{slug}?{urlencode(address_query(catalog.load(slug), Experiment(setup), page.library.data))}"


def _show_scores(page: PageState) -> None:
    if isinstance(contest := current_picture().staged, Contest):
        st.dataframe(contest.scores.round(3), hide_index=True, placeholder="")


def _downloads(page: PageState) -> None:
    if isinstance(contest := current_picture().staged, Contest):
        show_download("Scores (CSV)", "table", lambda: to_csv(contest.scores), "arena.csv")
