"""Every page as a card, from easy to hard, and the search."""

import base64
from collections.abc import Iterable
from functools import cache
from itertools import groupby

import streamlit as st

from playground.experiments import catalog
from playground.experiments.catalog import PageInfo
from playground.experiments.search import search
from playground.ui.navigation import page_of
from playground.ui.widgets import escape_markdown
from playground.wording import count

MAX_QUERY_LENGTH = 80
_LEVELS = {
    1: ("First steps", "The course visits these pages. Begin with them if the subject is new to you."),
    2: ("Core topics", "Most first courses in machine learning teach these methods."),
    3: ("Advanced topics", "These use more mathematics. First see the pages that each one builds on."),
}


@st.fragment
def show_gallery() -> None:
    with st.container(key="topics"):
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
            st.header("All topics, from easy to hard", anchor=False, width="content")
            query = st.text_input(
                "Search the topics",
                key="search",
                type="search",
                live=True,
                placeholder="Search, such as “confusion matrix”",
                label_visibility="collapsed",
                width=380,
            ).strip()[:MAX_QUERY_LENGTH]
        if query:
            _show_results(query)
        else:
            for level, pages in groupby(catalog.learning_order(), key=lambda page: page.level):
                st.markdown("### {}\n{}".format(*_LEVELS[level]), anchors=False)
                _show_cards(pages)


def _show_results(query: str) -> None:
    pages, quoted = search(query), f"“{escape_markdown(query)}”"
    if pages:
        st.markdown(f"Found {count(len(pages), 'page')} for {quoted}.")
        _show_cards(pages)
    else:
        st.markdown(f"No page was found for {quoted}. Check the spelling, or try fewer words.")


def _show_cards(pages: Iterable[PageInfo]) -> None:
    pages = list(pages)
    with st.container(key=f"gallery-{pages[0].slug}", horizontal=True):
        for page in pages:
            st.page_link(page_of(page.slug), label=_card(page.slug))


@cache
def _card(slug: str) -> str:
    """A link's label can hold only simple Markdown, which app.css lays out."""
    page = catalog.entries()[slug]
    picture = base64.b64encode(page.thumbnail.read_bytes() if page.thumbnail.exists() else b"").decode()
    title = f"{catalog.learning_order().index(page) + 1}. {page.title}"
    card = (
        f"![](data:image/webp;base64,{picture}) **{escape_markdown(title)}** {escape_markdown(page.summary)}"
    )
    earlier = ", ".join(catalog.entries()[name].title for name in page.builds_on)
    return f"{card} *Builds on: {escape_markdown(earlier)}*" if earlier else card
