"""The floor: one widget and one line of output."""

import streamlit as st

st.write(f"Value {st.select_slider('Setting', range(100))}")
