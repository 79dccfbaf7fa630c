"""What the preprocessing page remembers about one visitor."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from playground.data.cleaning.choices import Choices
from playground.data.cleaning.pipeline import STAGES, Cleaning, clean
from playground.data.source import Source
from playground.errors import InputError
from playground.topics.cleaning_lessons import lessons, opening_choices
from playground.ui.visitor import Desk


@dataclass
class Bench:
    desk: Desk
    view: str = "table"
    lesson: str = ""
    before_lesson: tuple[Any, ...] = ()
    made: tuple[Any, Any] = (None, None)  # a table, and the choices made for it
    _outcome: tuple[Any, Any] = (None, None)

    @property
    def choices(self) -> Choices:
        """Choices name columns and values, so they hold only for the table that they were made on."""
        origin, choices = self.made
        return choices if origin == self.desk.source.origin else opening_choices(self.desk.source)

    def change(self, stage: str, **changes: Any) -> None:
        """Alter the choices, and show the stage at which that tells."""
        self.made = (self.desk.source.origin, replace(self.choices, **changes))
        self.desk.open_at(STAGES.index(stage))

    def outcome(self) -> Cleaning | InputError:
        source = self.desk.source
        what = (source.origin, source.label, self.choices)
        if self._outcome[0] != what:
            try:
                self._outcome = (what, clean(source.frame, source.label, self.choices))
            except InputError as error:
                self._outcome = (what, error)
        return self._outcome[1]

    def open_lesson(self, name: str) -> None:
        lesson = lessons()[name]
        if not self.lesson:
            self.before_lesson = (self.desk.experiment.setup.source, self.made, self.view)
        self.lesson, self.view, self.made = name, lesson.view, (lesson.source.origin, lesson.choices)
        self.desk.show(lesson.source)
        self.desk.open_at(0)

    def leave_lesson(self) -> None:
        source: Source | None
        source, self.made, self.view = self.before_lesson
        self.lesson = ""
        self.desk.show(source)
        self.desk.open_at(None)


def bench_at(desk: Desk) -> Bench:
    if "bench" not in st.session_state:
        st.session_state["bench"] = Bench(desk)
    return st.session_state["bench"]
