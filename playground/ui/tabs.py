"""The tabs below the player. Each computes only while it is open."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from playground.data import pd
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.scores import reference_check
from playground.experiments.time_limits import check_in_time
from playground.experiments.topic import Method
from playground.oracle.check import Check
from playground.scene.fit_result import FitResult
from playground.ui.encoded_scene import EncodedScene
from playground.ui.glossary_tab import GLOSSARY, show_glossary
from playground.ui.parts import open_tab
from playground.ui.reruns import stop_if_overtaken
from playground.ui.source_tab import show_source
from playground.ui.widgets import escape_markdown
from playground.wording import num, vec

_NUMBERS, _CHECK = "Numbers", "Check against scikit-learn"
_STANDARDISED = (
    "Positions are in the data’s own units. Distances, costs and weights refer to the standardised data, "
    "unless a column says otherwise."
)
VERDICTS = {
    "agrees": (st.success, "check_circle", "The two results agree."),
    "tie or convention": (st.info, "balance", "The two results differ, because of a tie or a convention."),
    "not converged": (st.info, "hourglass", "The two results differ, because this run has not converged."),
    "disagrees": (st.error, "error", "The two results disagree."),
}


class DetailTabs:
    """Shows the row of tabs, and keeps a place for the open one."""

    def __init__(self, slug: str) -> None:
        self.slug, self.opened = slug, open_tab(slug, ["How it works", GLOSSARY, "Source", _NUMBERS, _CHECK])
        self.body = st.container(key="explanation" if self.opened == "How it works" else None)

    def show_reading(self, plan: Plan) -> None:
        """Fills a tab that no hyperparameter changes."""
        if self.opened == "How it works":
            self.body.markdown(catalog.entries()[self.slug].explanation)
        elif self.opened == GLOSSARY:
            with self.body:
                show_glossary(self.slug)
        elif self.opened == "Source":
            with self.body:
                show_source(plan.method)

    @property
    def describes_run(self) -> bool:
        return self.opened in (_NUMBERS, _CHECK)

    def show_run(self, method: Method, picture: EncodedScene, swept_value: str) -> None:
        with self.body:
            if swept_value:
                st.caption(escape_markdown(f"This describes the run with {swept_value}."))
            if not (fit := picture.result.current):
                st.info(escape_markdown(picture.result.error))
            elif self.opened == _NUMBERS:
                if method.numbers_note:
                    st.caption(method.numbers_note)
                if fit.problem.standardized:
                    st.caption(_STANDARDISED)
                st.dataframe(steps_table(method, fit), hide_index=True, placeholder="")
            else:
                show_check(picture, partial(reference_check, method, fit), method.oracle.conventions)


def steps_table(method: Method, fit: FitResult) -> pd.DataFrame:
    return pd.DataFrame(dict(method.numbers(fit)))


def show_check(picture: EncodedScene, make_check: Callable[[], Check], conventions: str) -> None:
    if not picture.check:
        try:
            with st.spinner("Computing the reference result"):
                picture.check = check_in_time(make_check, picture.seconds, stop_if_overtaken)
        except InputError as error:
            picture.check = str(error)
    if isinstance(check := picture.check, str):
        st.warning(escape_markdown(check))
        return
    show, icon, sentence = VERDICTS[check.verdict]
    show(f"**{sentence}** {escape_markdown(check.remark)}", icon=f":material/{icon}:")
    st.dataframe(_comparison(check), hide_index=True)
    st.markdown(conventions)


def _comparison(check: Check) -> dict[str, list[str]]:
    return {
        "Quantity": [measure.name for measure in check.measures],
        "This page": [_brief(measure.ours) for measure in check.measures],
        "Reference": [_brief(measure.theirs) for measure in check.measures],
        "Relative difference": [num(measure.difference, 2) for measure in check.measures],
        "Allowed difference": [num(measure.tolerance, 2) for measure in check.measures],
    }


def _brief(value: Any) -> str:
    values = np.ravel(value)
    if len(values) == 1:
        return num(values[0], 8)
    return vec(values[:4], 5) + (f" … {len(values):,} values" if len(values) > 4 else "")
