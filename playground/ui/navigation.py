"""The navigation bar, and the style that all pages share."""

import importlib
from pathlib import Path
from typing import Any

import streamlit as st

from playground.experiments import catalog
from playground.server.process import note_visit
from playground.ui.component import connect_tab

_INSIDE = "navigation_running"
# A Material icon in the tab would be fetched from another host.
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="4.5" cy="4.5" r="3.5" '
    'fill="#1f7fc4"/>'
    '<path d="M9 9h6v6H9z" fill="#e69f00"/><path d="M1 15 15 1" stroke="#888" stroke-width="1.5"/></svg>'
)


def run_app(root: Path) -> None:
    """`root` holds app.py and pages/."""
    st.set_page_config(layout="wide", initial_sidebar_state=290)
    st.html(Path(__file__).with_name("app.css"))
    connect_tab()
    note_visit()
    page = _navigation(root)
    st.session_state[_INSIDE] = True
    page.run()


def _navigation(root: Path) -> Any:
    st.set_page_config(page_icon=_ICON)  # after the tab's part, since it imports NumPy and Pillow
    home = st.Page(_show_home, title="ML Playground", icon=":material/home:", default=True)
    groups: dict[str, list[Any]] = {"": [home]}
    pages = st.session_state["pages"] = {"": home}
    for slug, entry in catalog.entries().items():
        script = root / "pages" / f"{slug}.py"
        pages[slug] = st.Page(script, title=entry.title, icon=f":material/{entry.icon}:", url_path=slug)
        groups.setdefault(entry.group, []).append(pages[slug])
    return st.navigation(groups, position="hidden" if st.context.is_embedded else "top")


def page_of(slug: str) -> Any:
    return st.session_state["pages"][slug]


def show_page(script: str, frame: str = "playground.ui.topic_page") -> None:
    """What a page script calls. `frame` names the module that shows the page.

    That is imported late, so that the browser fetches the player while the page's modules load.
    """
    if st.session_state.pop(_INSIDE, False):
        slug = Path(script).stem
        importlib.import_module("playground.ui.course.state").switch_state(slug)
        importlib.import_module(frame).show(slug)
    else:  # a fresh server whose first visit is a deep link runs that page without app.py, until this call
        _navigation(Path(script).parent.parent)
        st.rerun()


def _show_home() -> None:
    importlib.import_module("playground.ui.home.page").show_home()
