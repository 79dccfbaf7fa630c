"""The pages of the app, found from the folders of `playground/topics` without importing any of them."""

import importlib
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from playground.experiments.course import COURSE

if TYPE_CHECKING:  # the navigation is sent before NumPy and pandas are imported
    from playground.experiments.topic import Topic

_TOPICS = Path(__file__).parents[1] / "topics"


@dataclass(frozen=True)
class PageInfo:
    """A topic's `explanation.md` is TOML between two `+++` lines, then the explanation."""

    slug: str  # the URL path
    folder: Path
    title: str
    group: str
    order: int  # its place in the navigation bar, and among the gallery's pages of its level
    icon: str  # a Material symbol
    summary: str
    explanation: str
    level: int = 3  # 1 for a beginner's first pages, 2 for the core of a course, 3 for advanced ones
    builds_on: Sequence[str] = ()  # slugs of the pages to see first
    introduction: str = ""  # two sentences: what problem the method solves, and what to watch
    keywords: Sequence[str] = ()  # what a student might search for, besides the title
    custom_page: bool = False  # it has its own module in `ui`, and its `Topic` has no methods

    @property
    def package(self) -> str:
        return f"playground.topics.{self.folder.parent.name}.{self.folder.name}"

    @property
    def thumbnail(self) -> Path:
        return self.folder / "thumbnail.webp"


@cache
def entries() -> dict[str, PageInfo]:
    found = []
    for path in _TOPICS.glob("*/*/explanation.md"):
        _, header, explanation = path.read_text("utf-8").split("+++", 2)
        slug = path.parent.name.replace("_", "-")
        found.append(PageInfo(slug, path.parent, explanation=explanation.strip(), **tomllib.loads(header)))
    return {entry.slug: entry for entry in sorted(found, key=lambda entry: entry.order)}


@cache
def learning_order() -> tuple[PageInfo, ...]:
    """The course, and then the other pages from easy to hard. Each comes after those that it builds on."""
    pages = entries()
    ordered: dict[str, PageInfo] = {}

    def add(slug: str) -> None:
        if slug not in ordered:
            for earlier in pages[slug].builds_on:
                add(earlier)
            ordered[slug] = pages[slug]

    for slug in [*COURSE, *sorted(pages, key=lambda slug: pages[slug].level)]:
        add(slug)
    return tuple(ordered.values())


def topic_slugs() -> list[str]:
    return [slug for slug, entry in entries().items() if not entry.custom_page]


def load(slug: str) -> "Topic":
    return importlib.import_module(entries()[slug].package).TOPIC
