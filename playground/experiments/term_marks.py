"""Finds the glossary's terms and symbols in a scene's text, for the player to mark.

The player gets regular expressions, since marking each of a run's captions here would be slow and large.
Their syntax is common to Python and JavaScript. The first group is a form, and the whole match is marked.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from playground.experiments.glossary import Entry
from playground.scene.layers import Steps
from playground.scene.panels import Panel, Scene

_LETTER = "A-Za-zÀ-ÖØ-öø-ÿ"
_SCRIPT = r"[_^]\{[^{}]*\}"
_SUBSCRIPT = r"(?:_\{[^{}]*\}|[₀-₉ᵢⱼ]+)?"
_ONE_LETTER_WORDS = ("a", "A", "I")


class Wording(NamedTuple):
    prose: str
    formulas: str


def wording_of(scene: Scene) -> Wording:
    captions = list(scene.captions)
    for panel in scene.panels:
        if isinstance(panel, Panel) and (said := panel.prediction):
            captions += filter(None, said.values if isinstance(said, Steps) else [said])
    return Wording(
        _distinct([scene.ending or "", *(caption.sentence for caption in captions)]),
        _distinct(formula for caption in captions for formula in caption[1:]),
    )


def _distinct(texts: Iterable[str]) -> str:
    """One of each set of texts that differ only in their numbers, as most of a run's captions do."""
    numerals = b"0123456789.,()" + "−".encode()
    return "\n".join(
        {text.encode(errors="replace").translate(None, numerals): text for text in texts}.values()
    )


def term_marks(
    wording: Wording, meanings: Mapping[str, Entry], classes: Collection[str], columns: Collection[str]
) -> dict[str, Any]:
    """Only what occurs in the `wording`. The data's own names are passed over, even if they are terms."""
    prose = {form: entry for form, entry in meanings.items() if form not in _ONE_LETTER_WORDS}
    words = [name for name in columns if len(name) > 2]  # in a formula, x₁ and y are symbols
    patterns: dict[str, Any] = {}
    found: dict[str, Entry] = {}
    for kind, text, known, names in (
        ("prose", wording.prose, prose, [*classes, *columns]),
        ("formula", wording.formulas, meanings, [*classes, *words]),
    ):
        forms = [form for form in known if form in text]
        names = [name for name in names if name in text and any(form in name for form in forms)]
        used = {*re.findall(_pattern(forms, names, kind == "formula"), text)} - {""}
        patterns[kind] = _pattern(used, names, kind == "formula")
        found |= {form: known[form] for form in sorted(used)}
    listed = list(dict.fromkeys(found.values()))
    return patterns | {
        "forms": {form: listed.index(entry) for form, entry in found.items()},
        "entries": [(entry.name, entry.definition, entry.is_symbol) for entry in listed],
    }


def _pattern(forms: Collection[str], names: Collection[str], formula: bool) -> str:
    """What matches outside the group is passed over: a name, or a script that is no symbol itself."""
    # C_{j} and F(x) are symbols, even if C and F are classes.
    skipped = f"(?:{_any_of(names, formula)})(?![_(])"
    return f"{skipped}|({_any_of(forms, formula)}){_SUBSCRIPT}|{_SCRIPT}"


def _any_of(forms: Collection[str], formula: bool) -> str:
    """The longest form that is not part of a word. In prose a hyphen joins words, as in "k-means"."""
    before, after = (f"(?<![{_LETTER}])", f"(?![{_LETTER}])")
    if not formula:
        before, after = f"(?<![{_LETTER}’'-])", f"(?![{_LETTER}-])"
    words: list[str] = []
    signs: list[str] = []
    for form in sorted(forms, key=lambda form: (-len(form), form)):
        end = after if re.match(f"[{_LETTER}]", form[-1]) else ""
        if form in _ONE_LETTER_WORDS and formula:
            end += "(?! [a-z]{3})"  # "a point"
        (words if re.match(f"[{_LETTER}]", form) else signs).append(re.escape(form) + end)
    return "|".join([f"{before}(?:{'|'.join(words) or '(?!)'})", *signs])
