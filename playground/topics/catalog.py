"""The pages of the app, found from the Markdown files in this folder without importing any topic."""

import importlib
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the navigation is sent before NumPy and pandas are imported
    from playground.topics.topic import Topic

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Entry:
    """A file `name.md` is TOML between two `+++` lines, then the explanation."""

    slug: str  # the URL path
    title: str
    group: str
    order: int  # its place in the suggested course
    icon: str  # a Material symbol
    summary: str
    explanation: str
    workbench: bool = False  # a page of its own making, whose `Topic` has no methods


@cache
def entries() -> dict[str, Entry]:
    found = []
    for path in _FOLDER.glob("*.md"):
        _, header, explanation = path.read_text("utf-8").split("+++", 2)
        found.append(
            Entry(path.stem.replace("_", "-"), explanation=explanation.strip(), **tomllib.loads(header))
        )
    return {entry.slug: entry for entry in sorted(found, key=lambda entry: entry.order)}


def topic_slugs() -> list[str]:
    return [slug for slug, entry in entries().items() if not entry.workbench]


def load(slug: str) -> "Topic":
    return importlib.import_module(f"{__package__}.{slug.replace('-', '_')}").TOPIC
