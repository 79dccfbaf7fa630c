"""The definitions in `topics/glossary.toml`, and what each spelling means on one page."""

import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FILE = Path(__file__).parents[1] / "topics" / "glossary.toml"


class Entry(NamedTuple):
    spellings: tuple[str, ...]  # the first is the entry's name
    definition: str
    is_symbol: bool
    pages: tuple[str, ...]  # each a slug, "slug/method" or "slug/view"; none for an entry of every page

    @property
    def name(self) -> str:
        """A Greek letter comes with the way to say it."""
        first = self.spellings[0]
        if len(first) == 1 and "α" <= first <= "ω":
            return f"{first} ({unicodedata.name(first).split()[-1].lower().replace('lamda', 'lambda')})"
        return first

    def forms(self) -> list[str]:
        """All that stands for it in a text. A term may be plural, and may start a sentence."""
        if self.is_symbol:
            return list(self.spellings)
        forms = [form for spelling in self.spellings for form in (spelling, _plural(spelling))]
        return [*forms, *(form[0].upper() + form[1:] for form in forms)]


def _plural(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "ch", "x")) else "s")


@cache
def entries() -> list[Entry]:
    return [
        Entry(tuple(spellings.split(", ")), definition, kind == "symbols", tuple(group.get("pages", ())))
        for kind, groups in tomllib.loads(_FILE.read_text("utf-8")).items()
        for group in groups
        for spellings, definition in group.items()
        if spellings != "pages"
    ]


@cache
def meanings(slug: str, method: str = "", view: str = "") -> Mapping[str, Entry]:
    """Form -> entry. A view's own entry goes before its method's, its page's and a general one."""
    found = [entry for entry in entries() if not entry.pages]
    for place in (slug, f"{slug}/{method}", f"{slug}/{view}"):
        found += [entry for entry in entries() if place in entry.pages]
    return {form: entry for entry in found for form in entry.forms()}
