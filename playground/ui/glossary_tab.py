"""The whole glossary, with the present page's terms and symbols first."""

import re
from collections.abc import Iterable
from functools import cache

import streamlit as st

from playground.experiments import catalog, glossary
from playground.experiments.glossary import Entry
from playground.experiments.term_marks import Wording, term_marks
from playground.ui.widgets import escape_markdown, lazy_expander

GLOSSARY = "Glossary"


def show_glossary(slug: str) -> None:
    own, terms, symbols = _lists(slug)
    with st.container(key="explanation"):
        st.caption(
            "In the player, a word or symbol with a dotted line under it has a definition. "
            "To see it, point at it, tap it, or press G."
        )
        st.markdown(own, unsafe_allow_html=True)
        for title, text in (("All other terms", terms), ("All other symbols", symbols)):
            if (fold := lazy_expander(title, f"glossary:{title}")).open:
                fold.markdown(text, unsafe_allow_html=True)


@cache
def _lists(slug: str) -> tuple[str, str, str]:
    """Markdown for this page's entries, the other terms and the other symbols."""
    page, meanings = catalog.entries()[slug], glossary.meanings(slug)
    text = Wording(f"{page.introduction}\n{page.explanation}", "")
    used = {meanings[form] for form in term_marks(text, meanings, (), ())["forms"]}
    own: list[Entry] = []
    others: list[Entry] = []
    for entry in glossary.entries():
        listed = any(place.partition("/")[0] == slug for place in entry.pages)
        (own if listed or (entry in used and not entry.is_symbol) else others).append(entry)
    sections = {
        "Terms on this page": _list((entry for entry in own if not entry.is_symbol), slug),
        "Symbols on this page": _list((entry for entry in own if entry.is_symbol), slug),
    }
    return (
        "\n\n".join(f"### {title}\n\n{items}" for title, items in sections.items() if items),
        _list((entry for entry in others if not entry.is_symbol), slug),
        _list((entry for entry in others if entry.is_symbol), slug),
    )


def _list(entries: Iterable[Entry], slug: str) -> str:
    return "\n".join(
        f"- <strong>{_typeset(entry.name)}</strong>{_where(entry, slug)}: {escape_markdown(entry.definition)}"
        for entry in sorted(entries, key=lambda entry: entry.name.casefold())
    )


def _typeset(name: str) -> str:
    if script := re.fullmatch(r"(.*)([_^])\{(.*)\}", name):
        tag = "sub" if script[2] == "_" else "sup"
        return f"{escape_markdown(script[1])}<{tag}>{escape_markdown(script[3])}</{tag}>"
    return escape_markdown(name)


def _where(entry: Entry, slug: str) -> str:
    """The methods and views of this page on which the entry holds, or else its pages."""
    places = [place.partition("/") for place in entry.pages]
    if parts := [part for page, _, part in places if page == slug]:
        labels: dict[str, str] = {}
        for name, method in catalog.load(slug).methods.items():
            labels |= {key: view.label for key, view in method.views.items()} | {name: method.label}
        names = [labels[part] for part in parts if part in labels]
    else:
        names = [catalog.entries()[page].title for page, _, _ in places]
    return f" ({escape_markdown('; '.join(dict.fromkeys(names)))})" if names else ""
