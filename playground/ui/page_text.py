"""The words that the player shows above a scene: the page's introduction, or a lesson's card."""

from typing import Any

from playground.experiments import catalog
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Topic
from playground.ui.encoded_scene import EncodedScene
from playground.wording import sentences


def page_text(topic: Topic, experiment: Experiment, scene: EncodedScene) -> dict[str, Any]:
    """Entries for the header of the player's message."""
    card = lesson_card(topic, experiment, scene)
    return {"lesson": card, "introduction": "" if card else introduction(scene.key.slug, topic, experiment)}


def introduction(slug: str, topic: Topic, experiment: Experiment) -> str:
    """The second sentence says what to watch on the opening view, so other pictures get only the first."""
    if experiment.pinned:  # two plots need the height
        return ""
    text = catalog.entries()[slug].introduction
    if text and topic.methods:
        name, method = next(iter(topic.methods.items()))
        other_view = experiment.view in list(method.views)[1:]
        if other_view or experiment.sweep or experiment.setup.method not in ("", name):
            return sentences(text)[0]
    return text


def lesson_card(topic: Topic, experiment: Experiment, scene: EncodedScene) -> dict[str, Any] | None:
    """Paragraphs as (lead, text), for before the last step and for at it. The player shows them as text."""
    own = [(experiment.title, experiment.prompt)] if experiment.title or experiment.prompt else []
    if experiment.lesson not in topic.lessons:
        return {"before": own, "after": []} if own else None
    lesson = topic.lessons[experiment.lesson]
    if scene.error or not experiment.follows_lesson(topic):
        changed = (
            f"{lesson.title}.",
            f"You have changed the setup, so now it is your experiment. {lesson.next_try}",
        )
        return {"before": [*own, changed], "after": []}
    return {
        "before": [*own, (f"{lesson.title}. Predict:", lesson.predict), ("Watch:", lesson.watch)],
        "after": [
            *own,
            ("What happened:", lesson.explain(scene.result.fits).text),
            ("Try next:", lesson.next_try),
        ],
    }
