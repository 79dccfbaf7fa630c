"""The app, with a websocket beside it through which pictures follow a drag: `streamlit run serve.py`."""

import streamlit as st

from playground.ui.live_route import live_route

app = st.App("app.py", routes=[live_route()])
