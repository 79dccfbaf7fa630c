"""The words that go with a scene: the page's introduction or a lesson's card, and the glossary's entries."""

from collections.abc import Mapping
from typing import Any

from playground.experiments import catalog, glossary
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.term_marks import term_marks
from playground.experiments.topic import Topic
from playground.ui.encoded_scene import EncodedScene
from playground.wording import sentences


def page_text(topic: Topic, experiment: Experiment, scene: EncodedScene) -> dict[str, Any]:
    """Entries for the header of the player's message."""
    slug, card = scene.key.slug, lesson_card(topic, experiment, scene)
    opening = "" if card else introduction(slug, topic, experiment)
    paragraphs = [text for part in (card or {}).values() for _, text in part]
    wording = scene.wording._replace(prose="\n".join([scene.wording.prose, opening, *paragraphs]))
    problem = scene.problem
    values = [*problem.classes, *(name for names in problem.categories for name in names)]
    marks = term_marks(wording, _meanings(slug, topic, experiment), values, problem.names)
    return {"lesson": card, "introduction": opening, "glossary": marks}


def _meanings(slug: str, topic: Topic, experiment: Experiment) -> Mapping[str, glossary.Entry]:
    """In a comparison of two methods, a symbol that has a different meaning in each is left out."""
    if not topic.methods:
        return glossary.meanings(slug, view=experiment.view)
    plans = [Plan.of(topic, setup) for setup in (experiment.pinned, experiment.setup) if setup]
    each = [glossary.meanings(slug, plan.method_name, experiment.view_in(plan)) for plan in plans]
    if each[0] is each[-1]:
        return each[0]
    return {
        form: entry for form, entry in {**each[0], **each[1]}.items() if each[0].get(form, entry) == entry
    }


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
            f"You have changed this lesson’s data or settings, so its answer is hidden. {lesson.next_try}",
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
