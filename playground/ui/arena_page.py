"""The arena page."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from playground.data.saving import to_csv
from playground.topics import catalog
from playground.topics.arena import KINDS, TOPIC, Contest, stage_arena
from playground.topics.experiment import Experiment
from playground.topics.topic import Setup
from playground.ui.address import enter
from playground.ui.navigation import page_of
from playground.ui.parts import view_of
from playground.ui.sharing.links import address_query
from playground.ui.toolbar import show_download
from playground.ui.visitor import Desk
from playground.ui.workbench import show_explanation, show_workbench

_VIEWS = {kind: kind.capitalize() for kind in KINDS}


def show(slug: str) -> None:
    desk = enter(slug, TOPIC)
    needs = KINDS[view_of(desk, _VIEWS)]
    show_workbench(
        desk,
        partial(stage_arena, desk.source, needs, _address),
        needs=needs,
        labelled=bool(needs.target),
        views=_VIEWS,
        tabs={"How it works": show_explanation, "Numbers": _show_scores},
        downloads=_downloads,
    )
    if address := st.session_state.pop("following_link", None):
        st.switch_page(page_of(address[0]), query_params=address[1])


def _address(slug: str, setup: Setup) -> str:
    return f"{slug}?{urlencode(address_query(catalog.load(slug), Experiment(setup)))}"


def _show_scores(desk: Desk) -> None:
    if isinstance(contest := desk.visitor.staged[1].staged, Contest):
        st.dataframe(contest.scores.round(3), hide_index=True, placeholder="")


def _downloads(desk: Desk) -> None:
    if isinstance(contest := desk.visitor.staged[1].staged, Contest):
        show_download("Scores (CSV)", "table", lambda: to_csv(contest.scores), "arena.csv")
