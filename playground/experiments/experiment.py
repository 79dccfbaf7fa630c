"""An experiment is all that a link or a saved file restores on one page."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from playground.data.source import Source
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup, Topic
from playground.scene.prediction import QUERY, OptionalQuery

# Links from release 0.1 carry this share in lessons that now train on every point. Their texts hold for both.
LINKED_TEST_SHARE = 0.2


@dataclass(frozen=True)
class Experiment:
    setup: Setup = field(default_factory=Setup)
    view: str = ""
    pinned: Setup | None = None  # run 1 of a comparison
    sweep: str = ""  # the setting that is the timeline
    lesson: str = ""
    title: str = ""  # a lecturer's own, with `prompt`
    prompt: str = ""
    # The numbers of the panels on show, such as "1,3". Equality ignores it, so it causes no refit.
    panels: str = field(default="", compare=False)

    @classmethod
    def of_lesson(cls, topic: Topic, name: str) -> Self:
        lesson = topic.lessons[name]
        return cls(lesson.setup, lesson.view, lesson.against, lesson.sweep, name, panels=lesson.panels)

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, setup=replace(self.setup, settings={**self.setup.settings, **changes}))

    def with_source(self, source: Source | None) -> Self:
        return replace(self, setup=replace(self.setup, source=source))

    def view_in(self, plan: Plan) -> str:
        return self.view if self.view in plan.method.views else next(iter(plan.method.views))

    def follows_lesson(self, topic: Topic) -> bool:
        """Are these still the lesson's runs, so that its explanation is true?"""
        if self.lesson not in topic.lessons:
            return False
        original = self.of_lesson(topic, self.lesson)
        if not topic.methods:  # nothing is fitted, so there is no plan to compare
            ours, theirs = (replace(e.setup, source=e.setup.source or topic.source) for e in (self, original))
            return ours == theirs and not self.pinned
        return self.sweep == original.sweep and all(
            _follows(topic, ours, theirs) if ours and theirs else ours is theirs
            for ours, theirs in ((self.setup, original.setup), (self.pinned, original.pinned))
        )


def _follows(topic: Topic, ours: Setup, lesson: Setup) -> bool:
    plan = Plan.of(topic, ours)
    if plan.method.requirements.test_share == 0 and ours.settings.get("test_share") == LINKED_TEST_SHARE:
        lesson = replace(lesson, settings={"test_share": LINKED_TEST_SHARE, **lesson.settings})
    if isinstance(plan.options, OptionalQuery):  # asking for a prediction changes no run
        lesson = replace(lesson, settings={**lesson.settings, QUERY: plan.options.query})
    return plan.same_as(Plan.of(topic, lesson))
