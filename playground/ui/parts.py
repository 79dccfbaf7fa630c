"""Small parts that all kinds of page use."""

import html

import streamlit as st

from playground.topics import catalog
from playground.ui.navigation import page_of


def show_title(slug: str) -> None:
    st.html(f'<h1 class="page-title">{html.escape(catalog.entries()[slug].title)}</h1>', width="content")


def show_neighbours(slug: str) -> None:
    """Links along the suggested order; the last page leads back to the first."""
    entries = list(catalog.entries().values())
    position = [entry.slug for entry in entries].index(slug)
    following = entries[(position + 1) % len(entries)]
    with st.container(horizontal=True, horizontal_alignment="distribute" if position else "right"):
        if position:
            previous = entries[position - 1]
            st.page_link(
                page_of(previous.slug), label=f"Back: {previous.title}", icon=":material/arrow_back:"
            )
        label = f"Next: {following.title}"
        st.page_link(
            page_of(following.slug), label=label, icon=":material/arrow_forward:", icon_position="right"
        )
