"""How a setup holds the choices of cleaning, where other pages hold an algorithm's settings."""

from dataclasses import replace
from functools import cache

from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.messy import messy_source, visits_table
from playground.data.cleaning.pipeline import clean
from playground.data.problem import MIN_POINTS_TO_SPLIT
from playground.data.source import Source
from playground.experiments.topic import Setup, Topic

BYTES_PER_CELL = 100  # the memory that cleaning takes, over all its stages


class CleaningTopic(Topic):
    """A page whose setups come from `cleaning_setup`."""


def cleaning_setup(source: Source | None, choices: CleaningChoices) -> Setup:
    return Setup(source, settings={"columns": _columns(source), "choices": choices})


def choices_of(setup: Setup) -> CleaningChoices:
    """Choices name columns, so they outlast an edit or a stroke, but not a table with other columns."""
    fitting = setup.settings.get("columns") == _columns(setup.source)
    return setup.settings["choices"] if fitting else opening_choices(setup.source)


def opening_choices(source: Source | None) -> CleaningChoices:
    """The generated table opens fully cleaned. In any other, nothing is corrected or dropped unasked."""
    generated = _columns(source) == _columns(None) and not (source and source.private)
    choices = _worked_example() if generated else CleaningChoices()
    few = source and (~source.by_hand).sum() < MIN_POINTS_TO_SPLIT
    return replace(choices, test_share=0.0) if few else choices


@cache
def _worked_example() -> CleaningChoices:
    choices = CleaningChoices(second=visits_table(), key="id", drop_duplicates=True, conflicts="vote")
    source = messy_source()
    suggestions = clean(source.frame, source.label, choices).suggestions
    return replace(choices, fixes=frozenset(fix.change for fix in suggestions))


def _columns(source: Source | None) -> tuple[str, ...]:
    return tuple((source or messy_source()).frame)
