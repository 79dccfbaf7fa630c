"""The one browser component: `web/` holds its modules, and this file mounts them in Streamlit."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

WEB_FOLDER = Path(__file__).parent / "web"
PLAYER_KEY = "player"


def plotly_folder() -> Path:
    return Path(str(files("plotly"))) / "package_data"


@cache
def _web_digest() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(WEB_FOLDER.iterdir()))).hexdigest()[
        :10
    ]


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    # A v1 declaration is the way a plain script can serve a folder. Browsers cache what it serves, so the
    # names change with the contents.
    web = declare_component(f"web-{_web_digest()}", path=WEB_FOLDER)
    plotly = declare_component(f"plotly-{version('plotly')}", path=plotly_folder())
    script = (Path(__file__).parent / "mount.js").read_text("utf-8")
    modules = " ".join(path.name for path in WEB_FOLDER.glob("*.js"))
    for blank, text in {"WEB_FOLDER": web.name, "PLOTLY_FOLDER": plotly.name, "ALL_MODULES": modules}.items():
        script = script.replace(blank, text)
    return st.components.v2.component(
        "ml_playground_player",
        html='<div class="pl-host"></div>',
        js=script,
        isolate_styles=False,
    )


def fetch_player() -> None:
    """On a visit's first run, has the browser start loading the player, ahead of the first picture."""
    if "player_fetched" in st.session_state:
        st.empty()  # keeps the rest of the page in its place
    else:
        st.session_state["player_fetched"] = True
        _component()(key="fetch")


def show_player(message: bytes, on_outbox: Callable[[dict[str, Any]], None]) -> None:
    _component()(
        key=PLAYER_KEY,
        data=message,
        on_outbox_change=lambda: on_outbox(st.session_state[PLAYER_KEY]["outbox"]),
    )


def show_actions(key: str, buttons: list[tuple[str, str, str]], **details: str) -> None:
    """Buttons that act on the player in the browser, each as (action, icon, label)."""
    _component()(key=key, data={"buttons": buttons, **details})
