"""Keeps the address bar and the visitor's experiment in step."""

import streamlit as st

from playground.errors import InputError
from playground.topics.topic import Topic
from playground.ui.sharing import links
from playground.ui.visitor import FAILED, Desk, visitor


def enter(slug: str, topic: Topic) -> Desk:
    """The visitor's desk for this page, set from the address if they came by a link or by Back."""
    who = visitor()
    desk = who.desk(slug, topic)
    query = st.query_params.to_dict()
    arriving = who.page != slug
    if arriving:
        for other in who.desks.values():
            other.forget_plan()
        who.page, who.notice = slug, ""
        who.uploads.pop(FAILED, None)
        desk.open_at(0 if desk.experiment.lesson else None)
    desk.follow_own_data()
    if query if arriving else query != who.query and not who.acted:
        open_link(desk, query)
        # Rewriting a link as soon as it opens would trap the Back button.
        who.query, who.described = query, links.address_query(topic, desk.experiment)
    elif arriving:
        who.query = who.described = {}
    return desk


def open_link(desk: Desk, query: dict[str, str]) -> None:
    who = desk.visitor
    at_hand = who.latest(drawn=query.get("data") == links.DRAWN)
    try:
        opened = links.open_query(desk.topic, query, at_hand)
    except InputError as error:
        who.notice = str(error)
        return
    desk.open(opened.experiment, opened.step)
    if opened.absent == links.DRAWN:
        who.recall = "needed"
    elif opened.absent == links.PINNED:
        who.notice = "Run A was on other data, which this address does not hold, so only B is shown."
    elif opened.absent:
        who.notice = (
            "This address was made with uploaded data, which never goes into a link. "
            "Upload the file again, or open a saved experiment under Share."
        )


def write_address(desk: Desk) -> None:
    who = desk.visitor
    who.acted = False
    query = links.address_query(desk.topic, desk.experiment)
    if query != who.described and who.recall != "needed":
        st.query_params.from_dict(query)
        who.query = who.described = query
