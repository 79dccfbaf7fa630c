"""The home page."""

import streamlit as st


def show_home() -> None:
    st.title("ML Playground")
