"""Letting long work give way to a newer rerun."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def stop_if_overtaken() -> None:
    """Ends this rerun if nobody waits for it any more.

    Streamlit never interrupts a rerun for a fragment's, and has no public way to tell that one is waiting.
    Without the attribute, a change would wait for the present run to finish.
    """
    state = getattr(getattr(get_script_run_ctx(), "script_requests", None), "_state", None)
    if (request := getattr(state, "name", "")) == "RERUN":  # a fragment's, which queues behind this one
        st.rerun()
    elif request == "STOP":
        st.stop()
