"""The message that the player receives: the scene, and the page's state around it."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from typing import Any

from playground.oracle.check import Check
from playground.server import run_cache
from playground.server.sizes import bytes_held
from playground.topics.clock import built_again
from playground.topics.experiment import Experiment
from playground.topics.staging import Progress, Staged
from playground.topics.topic import Topic
from playground.views.encoding import encode, framed


class Picture:
    """A staged scene, encoded once however many reruns send it."""

    def __init__(self, key: Any, staged: Staged, seconds: float, build: Callable[[Progress], Staged]) -> None:
        self.key = key  # all that it depends on
        self._staged: Staged | None = staged
        self.problem, self.error = staged.problem, staged.error  # every rerun needs these, so they stay
        self.swept = staged.swept
        self.single: Picture | None = None  # in a sweep, the run at one value
        self.seconds, self._build = seconds, build  # the processor time that it took, and what made it
        self.check: Check | str = ""  # once made, or why it could not be

    @property
    def staged(self) -> Staged:
        """Built again if a crowded server has dropped it. The same inputs give the same run."""
        if (staged := self._staged) is None:
            staged = self._staged = built_again(self._build)
            self.cache()
        return staged

    @property
    def held(self) -> Staged | None:
        """As `staged`, but nothing is built."""
        return self._staged

    def cache(self) -> None:
        if (staged := self._staged) and not staged.error:
            run_cache.add(self, bytes_held(staged))

    def drop(self) -> None:
        self._staged = None

    @cached_property
    def encoded(self) -> bytes:
        return encode(self.staged.scene)

    @cached_property
    def digest(self) -> str:
        """Names the run. Other settings are another run, even where they give the same picture."""
        settings = repr([(trial.run.algorithm, trial.options) for trial in self.staged.trials])
        return hashlib.sha1(self.encoded + settings.encode(), usedforsecurity=False).hexdigest()[:16]

    def message(self, title: str, cue: dict[str, Any], **page: Any) -> bytes:
        header = {"run": self.digest, "title": title, "cue": cue, "notes": self.problem.notes, **page}
        return framed(header, self.encoded)


def lesson_card(topic: Topic, experiment: Experiment, picture: Picture) -> dict[str, Any] | None:
    """Paragraphs as (lead, text), for before the last step and for at it. The player shows them as text."""
    own = [(experiment.title, experiment.prompt)] if experiment.title or experiment.prompt else []
    if experiment.lesson not in topic.lessons:
        return {"before": own, "after": []} if own else None
    lesson = topic.lessons[experiment.lesson]
    if picture.error or not experiment.follows_lesson(topic):
        changed = (
            f"{lesson.title}.",
            f"You have changed the setup, so now it is your experiment. {lesson.next_try}",
        )
        return {"before": [*own, changed], "after": []}
    return {
        "before": [*own, (f"{lesson.title}. Predict:", lesson.predict), ("Watch:", lesson.watch)],
        "after": [
            *own,
            ("What happened:", lesson.explain(picture.staged.trials).text),
            ("Try next:", lesson.next_try),
        ],
    }
