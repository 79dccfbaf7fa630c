"""The navigation bar, and the style that all pages share."""

import gc
import importlib
import os
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import streamlit as st
from threadpoolctl import threadpool_limits

from playground.topics import catalog
from playground.topics.allocator import use_one_heap
from playground.ui.player import fetch_player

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
    fetch_player()
    st.set_page_config(page_icon=_ICON)  # after the fetch, since it imports NumPy and Pillow
    groups: dict[str, list[Any]] = {
        "": [st.Page(_show_home, title="ML Playground", icon=":material/home:", default=True)]
    }
    pages = st.session_state["pages"] = {}
    for slug, entry in catalog.entries().items():
        script = root / "pages" / f"{slug}.py"
        pages[slug] = st.Page(script, title=entry.title, icon=f":material/{entry.icon}:", url_path=slug)
        groups.setdefault(entry.group, []).append(pages[slug])
    page = st.navigation(groups, position="hidden" if st.context.is_embedded else "top")
    st.session_state[_INSIDE] = True
    page.run()


def page_of(slug: str) -> Any:
    return st.session_state["pages"][slug]


def show_page(script: str, frame: str = "playground.ui.frame") -> None:
    """What a page script calls. `frame` names the module that shows the page."""
    if st.session_state.pop(_INSIDE, False):
        _imported(frame).show(Path(script).stem)
    else:  # a fresh server whose first visit is a deep link runs that page without app.py
        run_app(Path(script).parent.parent)


def _show_home() -> None:
    _imported("playground.ui.home").show_home()


@cache
def _imported(name: str) -> ModuleType:
    """Imported late, so that the browser fetches the player while the page's modules load."""
    # The matrices are small, and visitors' threads would only fight over the cores. The variables reach
    # the libraries that are not loaded yet.
    threadpool_limits(1)
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    use_one_heap()
    module = importlib.import_module(name)
    # The imported modules live for ever; scanning them made each full collection pause for 0.15 s.
    gc.freeze()
    return module
