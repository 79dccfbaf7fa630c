"""The tabs below the player. Each computes only while it is open."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from playground.data import pd
from playground.errors import InputError
from playground.oracle.check import Check
from playground.topics import catalog
from playground.topics.plan import Plan
from playground.topics.staging import Staged
from playground.topics.topic import Method
from playground.ui.parts import open_tab
from playground.ui.widgets import literal
from playground.views.trial import Trial
from playground.wording import num, vec

VERDICTS = {
    "agrees": (st.success, "check_circle", "The two agree."),
    "tie or convention": (st.info, "balance", "The two differ, by a tie or a convention."),
    "not converged": (st.info, "hourglass", "The two differ, because this run has not converged."),
    "disagrees": (st.error, "error", "The two disagree."),
}


class Tab:
    """Shows the row of tabs, and keeps a place for the open one."""

    def __init__(self, slug: str) -> None:
        self.slug, self.opened = slug, open_tab(slug, ["How it works", "Source", *_OF_THE_RUN])
        self.body = st.container(key="explanation" if self.opened == "How it works" else None)

    def show_reading(self, plan: Plan) -> None:
        """Fills a tab that no hyperparameter changes."""
        if self.opened == "How it works":
            self.body.markdown(catalog.entries()[self.slug].explanation)
        elif self.opened == "Source":
            for module in (inspect.getmodule(type(plan.algorithm)), *plan.method.also_source):
                assert module
                self.body.caption(f"`{module.__name__}`")
                self.body.code(inspect.getsource(module), line_numbers=True)

    def show_run(self, method: Method, staged: Staged) -> None:
        if show := _OF_THE_RUN.get(self.opened):
            with self.body:
                if staged.current:
                    show(method, staged.current)
                else:
                    st.info(literal(staged.error))


def steps_table(method: Method, trial: Trial) -> pd.DataFrame:
    return pd.DataFrame(dict(method.numbers(trial)))


def _show_numbers(method: Method, trial: Trial) -> None:
    st.dataframe(steps_table(method, trial), hide_index=True, placeholder="")


def _show_check(method: Method, trial: Trial) -> None:
    problem, run, oracle = trial.problem, trial.run, method.oracle
    y = problem.y if run.algorithm.target else None
    show_check(partial(oracle.check, run, problem.X, y), oracle.conventions)


_OF_THE_RUN = {"Numbers": _show_numbers, "Check against scikit-learn": _show_check}


def show_check(make_check: Callable[[], Check], conventions: str) -> None:
    try:
        with st.spinner("Fitting the reference"):
            check = make_check()
    except InputError as error:
        st.warning(literal(error))
        return
    show, icon, sentence = VERDICTS[check.verdict]
    show(f"**{sentence}** {literal(check.remark)}", icon=f":material/{icon}:")
    st.dataframe(_comparison(check), hide_index=True)
    st.markdown(conventions)


def _comparison(check: Check) -> dict[str, list[str]]:
    return {
        "Quantity": [measure.name for measure in check.measures],
        "This page": [_brief(measure.ours) for measure in check.measures],
        "Reference": [_brief(measure.theirs) for measure in check.measures],
        "Relative difference": [num(measure.difference, 2) for measure in check.measures],
        "Allowed": [num(measure.tolerance, 2) for measure in check.measures],
    }


def _brief(value: Any) -> str:
    values = np.ravel(value)
    if len(values) == 1:
        return num(values[0], 8)
    return vec(values[:4], 5) + (f" … {len(values):,} values" if len(values) > 4 else "")
