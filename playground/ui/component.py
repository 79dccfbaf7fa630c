"""The one Streamlit component, which mounts the code of `playground.player` in the page."""

import hashlib
import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from playground.player import MOUNT_SCRIPT, plotly_folder, web_folder

OnOutbox = Callable[[dict[str, Any]], None]

PLAYER_KEY, PREVIEW_KEY = "player", "preview"


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    # A v1 declaration is the way a plain script can serve a folder. Browsers cache what it serves, so the
    # names change with the contents.
    paths = sorted(web_folder().iterdir())
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:10]
    web = declare_component(f"web-{digest}", path=web_folder())
    plotly = declare_component(f"plotly-{version('plotly')}", path=plotly_folder())
    script = MOUNT_SCRIPT.read_text("utf-8")
    modules = " ".join(path.name for path in paths if path.suffix == ".js")
    for blank, text in {"WEB_FOLDER": web.name, "PLOTLY_FOLDER": plotly.name, "ALL_MODULES": modules}.items():
        script = script.replace(blank, text)
    return st.components.v2.component(
        "ml_playground_player",
        html='<div class="pl-host"></div>',
        js=script,
        isolate_styles=False,
    )


@dataclass(frozen=True)
class TabLink:
    """This rerun's connection to the tab."""

    session_id: str
    report: dict[str, Any] | None  # the latest that the tab has sent
    place: Any  # for a request
    container: Any  # which takes no space on the page

    def ask_for(self, wanted: Sequence[tuple[str, int]], max_bytes: int) -> None:
        data = {"role": "wanted", "wanted": wanted, "max_bytes": max_bytes, "turn": secrets.token_hex(4)}
        with self.place:
            _component()(key="wanted", data=data)


def connect_tab() -> None:
    """Comes first on every page, so that the browser loads the player ahead of the first picture."""
    session_id = st.session_state.setdefault("session_id", secrets.token_hex(8))
    with (container := st.container(key="connection")):
        data = {"role": "tab", "session": session_id}
        state = _component()(key="tab", data=data, on_report_change=lambda: None)
        st.session_state["tab_link"] = TabLink(session_id, state.get("report"), st.empty(), container)


def tab_link() -> TabLink:
    return st.session_state["tab_link"]


def show_player(message: bytes, on_outbox: OnOutbox) -> dict[str, Any] | None:
    """Gives the latest outbox."""
    return _with_outbox(PLAYER_KEY, message, on_outbox).get("outbox")


def show_slider(slider: dict[str, Any], on_outbox: OnOutbox) -> None:
    """Its changes come with the player's events, or from the slider itself until the page has a player."""
    # As text, since Streamlit would import pandas to see whether a list is a table.
    _with_outbox(f"slider-{slider['key']}", {"role": "slider", "json": json.dumps(slider)}, on_outbox)


def _with_outbox(key: str, data: Any, on_outbox: OnOutbox) -> Any:
    def on_change() -> None:
        # Streamlit also calls this when the outbox has gone, as after Back or Forward to another page.
        if outbox := st.session_state[key].get("outbox"):
            on_outbox(outbox)

    return _component()(key=key, data=data, on_outbox_change=on_change)


def preview_request() -> str:
    return (st.session_state.get(PREVIEW_KEY) or {}).get("request") or ""


def show_preview_channel(answer: str) -> None:
    _component()(key=PREVIEW_KEY, data={"role": "preview", "answer": answer}, on_request_change=lambda: None)


def show_actions(key: str, buttons: list[tuple[str, str, str]], **details: Any) -> None:
    """Buttons that act in the browser, each as (action, icon, label)."""
    _component()(key=key, data={"role": "actions", "buttons": buttons, **details})


def show_save_button(label: str, name: str, content: Callable[[], str]) -> None:
    """A download whose `content` is made after the click, and so after every change that came before it."""
    request = (st.session_state.get("save") or {}).get("request")
    data = {"role": "save", "label": label, "name": name, "request": request}
    _component()(key="save", data=data | {"content": request and content()}, on_request_change=lambda: None)


def show_file_picker(
    label: str, target: str, max_bytes: int, extensions: Sequence[str] = (), most: int = 1, keep: bool = False
) -> None:
    """The files stay in the tab, which sends an event that names them and `target`.

    With `keep`, the tab stores them for as long as it is open.
    """
    limits = {"max_bytes": max_bytes, "extensions": extensions, "most": most}
    data = {"role": "files", "label": label, "target": target, "keep": keep, **limits}
    _component()(key=f"files-{target}", data=data)
