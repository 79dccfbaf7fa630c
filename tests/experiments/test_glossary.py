import re
from collections import Counter

import pytest

from playground.experiments import catalog, glossary
from playground.experiments.term_marks import Wording, term_marks, wording_of
from playground.wording import sentences
from tests.experiments.common import VIEWS, opening_scene

# A Greek letter, a sign that a student may not know from school, or a lone letter that is not the word "a".
SYMBOL = re.compile(r"[α-ωΑ-Ωŷȳ∑∏∇∂‖←∝∼∈∪∩⊙⌊]|(?<![A-Za-z’])(?!a [a-z]{3})[A-Za-z](?![A-Za-z])")


def marked(text, slug, kind="prose", method="", classes=(), columns=()):
    """The marked pieces of the text, with their definitions."""
    wording = Wording(text, "") if kind == "prose" else Wording("", text)
    marks = term_marks(wording, glossary.meanings(slug, method), classes, columns)
    found = [match for match in re.finditer(marks[kind], text) if match[1]]
    return {match[0]: marks["entries"][marks["forms"][match[1]]][1] for match in found}


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_every_symbol_in_a_rule_is_defined_for_its_page(slug, case):
    if not any(place.partition("/")[0] == slug for entry in glossary.entries() for place in entry.pages):
        pytest.skip("The glossary is optional, and has no entry for this page yet.")
    scene = opening_scene(slug, *case).scene
    rules = "\n".join({caption.rule for caption in scene.captions})
    pattern = term_marks(wording_of(scene), glossary.meanings(slug, *case), (), ())["formula"]
    assert not {*SYMBOL.findall(re.sub(pattern, " ", rules))}


def test_each_spelling_is_defined_once_for_a_place():
    uses = Counter(
        (form, place)
        for entry in glossary.entries()
        for form in {*entry.forms()}
        for place in entry.pages or [""]
    )
    assert [use for use, times in uses.items() if times > 1] == []


def test_definitions_are_one_or_two_sentences():
    for entry in glossary.entries():
        assert entry.definition.endswith(".") and len(sentences(entry.definition)) <= 2, entry.name


def test_entries_name_only_pages_methods_and_views_that_exist():
    places = {*catalog.entries(), *(f"{case.values[0]}/{name}" for case in VIEWS for name in case.values[1])}
    assert {place for entry in glossary.entries() for place in entry.pages} <= places


def test_a_symbol_means_what_it_means_on_this_page_and_method():
    assert "learning rate" in marked("α = 1", "gradient-descent")["α"]
    assert "Lagrange multiplier" in marked("α = 1", "svm")["α"]
    assert "exaggeration" in marked("α = 1", "embeddings", method="tsne")["α"]
    assert not marked("α = 1", "embeddings", method="ica")


def test_a_page_without_entries_gets_the_general_terms():
    assert [*marked("Overfitting needs no α.", "a-new-topic")] == ["Overfitting"]


def test_the_longest_whole_term_is_marked():
    text = "k-means has k centroids, and gradient descent is modelled."
    assert [*marked(text, "k-means")] == ["k-means", "k", "centroids", "gradient descent"]


def test_the_word_a_and_the_names_in_the_data_are_not_marked():
    assert not marked("A point is a point.", "neural-network")
    assert [*marked("a_{j} for a point", "neural-network", "formula")] == ["a_{j}"]
    assert [*marked("It is C.", "svm")] == ["C"]
    assert not marked("It is C.", "svm", classes=["A", "C"])
    assert [*marked("C or C_{j}", "k-means", "formula", classes=["A", "C"])] == ["C_{j}"]
    assert [*marked("The noise level (dB) has variance 2.", "pca", columns=["noise level (dB)"])] == [
        "variance"
    ]


def test_a_symbol_keeps_its_subscript_and_a_subscript_is_no_symbol():
    found = marked("θ_{0} + Σ_{i} θ_{j}", "gradient-descent", "formula")
    assert [*found] == ["θ_{0}", "Σ_{i}", "θ_{j}"]
    assert "intercept" in found["θ_{0}"]


def test_only_the_entries_in_the_text_are_sent():
    marks = term_marks(Wording("Each centroid moves.", "J = 3"), glossary.meanings("k-means"), (), ())
    assert [name for name, _, _ in marks["entries"]] == ["centroid", "J"]
