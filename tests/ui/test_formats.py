"""Links and saved experiments: what version 1 looks like, and what damage does."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground import InputError
from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.messy import messy_source
from playground.data.source import Table, example, generated, uploaded
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.cleaning_settings import choices_of, cleaning_setup, opening_choices
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.topics.preparation.preprocessing.building import build_cleaning_scene
from playground.ui.sharing import files, links, tables
from playground.ui.sharing.tables import pack
from playground.ui.state.tables import OwnData

TOPIC = catalog.load("k-means")
VERSION_1_FILE = {
    "format": "ml-playground-experiment",
    "version": 1,
    "topic": "k-means",
    "title": "Two pairs",
    "setup": {
        "method": "k-means",
        "settings": {"n_clusters": 2, "init": [[0, 0], [9, 9]]},
        "data": {
            "x": "a",
            "y": "b",
            "label": None,
            "more": None,
            "components": False,
            "standardize": False,
            "table": {
                "name": "t",
                "private": True,
                "canvas": [-1, 9, -1, 9],
                "columns": {"a": [0, 0, 8, 8, None], "b": [0, 2, 6, 8, 1]},
            },
        },
    },
    "pinned": None,
}


def opened(query):
    return links.open_query(TOPIC, dict(parse_qsl(query)))


def test_a_version_1_file_opens():
    slug, experiment = files.load(json.dumps(VERSION_1_FILE).encode())
    assert (slug, experiment.title) == ("k-means", "Two pairs")
    assert build_scene(TOPIC, experiment).current.run.final.centers.tolist() == [[0, 1], [8, 7]]


def test_a_version_1_link_opens_on_the_same_points():
    experiment, step, _ = opened(
        "v=1&data=moons&data.n=4&data.seed=3&n_clusters=2&a.method=k-medoids&step=1&utm_source=x"
    )
    b, a = Plan.of(TOPIC, experiment.setup), Plan.of(TOPIC, experiment.pinned)
    assert (step, b.algorithm.n_clusters, a.method_name, a.source) == (1, 2, "k-medoids", b.source)
    assert b.problem().X.tolist() == [[-2.788, 0.089], [-1.571, 1.522], [-0.349, -0.526], [0.22, -1.413]]


def test_a_version_1_link_gives_the_same_run_although_its_algorithm_has_gained_a_setting():
    topic = catalog.load("semi-supervised")
    query = "v=1&data=penguins&method=propagation&n_neighbors=10&max_iter=500&tol=0.001"
    run = build_scene(topic, links.open_query(topic, dict(parse_qsl(query))).experiment).current.run
    assert (run.status, run.indices[-1]) == ("capped", 500)


def test_an_address_keeps_run_a_on_the_default_data_of_run_bs_method():
    topic = catalog.load("neural-network")
    sine = topic.default_source("regress")
    query = links.address_query(
        topic, Experiment(Setup(None, "regress"), pinned=Setup(sine, "classify")), OwnData()
    )
    assert Plan.of(topic, links.open_query(topic, query).experiment.pinned).source == sine != topic.source


def test_a_file_keeps_its_rows_even_if_the_generator_changes():
    stored = json.loads(files.save("k-means", Experiment()))
    stored["setup"]["data"]["table"]["columns"]["x₁"][0] = 123.0
    assert files.load(json.dumps(stored).encode())[1].setup.source.frame["x₁"][0] == 123


def test_uploaded_rows_and_names_stay_out_of_links_and_the_address():
    source = uploaded("secret.csv", pd.DataFrame({"salary": [1.5, 2], "age": [3.5, 4]}))
    for experiment in (Experiment(Setup(source)), Experiment(pinned=Setup(source))):
        with pytest.raises(InputError, match="never goes into a link"):
            links.link_query(TOPIC, experiment)
        assert not any(
            word in str(links.address_query(TOPIC, experiment, OwnData()))
            for word in ("secret", "salary", "1.5")
        )


def test_too_many_points_for_a_link():
    def link(n):
        return links.link_query(
            TOPIC, Experiment(Setup(example("t", np.random.default_rng(0).normal(size=(n, 2)).round(3))))
        )

    assert len(opened(link(800)).experiment.setup.source.frame) == 800
    with pytest.raises(InputError, match="too many points"):
        link(3000)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("v=2", "newer"),
        ("v=0", "not known"),
        ("data=blobs&data.n=99999999", "between 4 and 5000"),
        ("data=nothing", "no data called"),
        ("data=iris&data.x=weight", "no column 'weight'"),
        ("colour=red", "no setting 'colour'"),
        ("lesson=gone", "no lesson"),
        ("step=-1", "step"),
        ("prompt=" + "x" * 601, "longer than 600"),
        ("data=points&data.points=eJyrVg", "cut short"),
        ("data=points&data.points=" + pack([0] * 2_000_000), "too many"),
        ("title=" + "x" * 9000, "longer than 7,500"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_link_names_the_cause(query, message):
    with pytest.raises(InputError, match=message):
        opened(query)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "a", "blobs", "iris", "points", "\ud800", 10**400]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["a", "b", "n", "shape"]), inner, max_size=3)
    ),
    max_leaves=6,
)
KEYS = (
    "v step view sweep lesson title method init n_clusters pair a.init a.data "
    "data data.n data.x data.more data.real data.recipe data.table data.points data.shape"
)


def shows_a_picture_or_is_refused(open_it):
    try:
        experiment = open_it()
    except InputError:
        return True
    return bool(build_scene(TOPIC, experiment).scene.captions)


@settings(max_examples=200)
@given(
    st.dictionaries(
        st.sampled_from(KEYS.split()),
        JSON.map(json.dumps) | st.sampled_from(["blobs", "iris", "points", "drawn"]),
        max_size=3,
    )
)
def test_any_link_opens_or_is_refused(query):
    assert shows_a_picture_or_is_refused(lambda: links.open_query(TOPIC, query).experiment)


def paths(value, path=()):
    yield path
    for key, item in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield from paths(item, (*path, key))


@settings(max_examples=400)
@given(st.sampled_from(list(paths(VERSION_1_FILE))[1:]), JSON)
def test_any_damaged_file_opens_or_is_refused(path, value):
    stored = parent = json.loads(json.dumps(VERSION_1_FILE))
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    assert shows_a_picture_or_is_refused(lambda: files.load(json.dumps(stored).encode())[1])


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe\x00", b"[" * 100_000, b'{"format": "other"}', b" " * 21_000_000], ids=len
)
def test_other_files_are_refused(content):
    with pytest.raises(InputError, match="cannot be opened"):
        files.load(content)


def test_a_file_of_too_many_values_is_refused_unparsed():
    with pytest.raises(InputError, match="1,500,000 values"):
        files.load(b"[]," * 1_000_000)


CLEANING = catalog.load("preprocessing")
SECRET = uploaded(
    "secret.csv", pd.DataFrame({"id": [101, 102, 103], "salary": [1.5, None, 2], "town": list("abb")})
)
CHOICES = replace(
    opening_choices(None),
    gaps="predict",
    gaps_by_column={"age": "rows"},
    flag_gaps=True,
    encodings={"city": "ordinal"},
    orders={"city": ("Paris", "London")},
    scaling="min-max",
    test_share=0.3,
)


def by_link(experiment):
    return links.open_query(
        CLEANING, dict(parse_qsl(links.link_query(CLEANING, experiment), True))
    ).experiment


def by_address(experiment):
    storage = OwnData()
    return links.open_query(CLEANING, links.address_query(CLEANING, experiment, storage), storage).experiment


def by_file(experiment):
    return files.load(files.save("preprocessing", experiment))[1]


def meaning(experiment):
    setups = filter(None, [experiment.setup, experiment.pinned])
    parts = [(setup.source or CLEANING.source, choices_of(setup)) for setup in setups]
    return parts, experiment.view, experiment.lesson


@pytest.mark.parametrize("carry", [by_link, by_address, by_file])
@pytest.mark.parametrize(
    "experiment",
    [
        Experiment(),
        Experiment(cleaning_setup(None, CHOICES), "spread", pinned=Setup()),
        Experiment(cleaning_setup(replace(messy_source(outlier=True), x="id"), CleaningChoices())),
        Experiment(cleaning_setup(generated("moons"), CleaningChoices(scaling="none")), pinned=Setup()),
        Experiment(lesson="shrinkage", view="spread"),
        Experiment.of_lesson(CLEANING, "outlier"),
    ],
)
def test_the_choices_of_cleaning_are_restored(carry, experiment):
    restored = carry(experiment)
    assert meaning(restored) == meaning(experiment)
    assert restored.follows_lesson(CLEANING) == experiment.follows_lesson(CLEANING)


def test_the_address_of_the_opening_choices_is_empty_and_of_one_change_short():
    assert links.address_query(CLEANING, Experiment(), OwnData()) == {}
    changed = cleaning_setup(None, replace(opening_choices(None), gaps="rows"))
    assert links.address_query(CLEANING, Experiment(changed), OwnData()) == {"gaps": "rows"}


@pytest.mark.parametrize(
    "setup",
    [
        cleaning_setup(
            SECRET, CleaningChoices(gaps_by_column={"salary": "rows"}, orders={"town": ("b", "a")})
        ),
        cleaning_setup(None, replace(CHOICES, second=SECRET.table, gaps_by_column={"salary": "rows"})),
    ],
)
def test_choices_about_an_upload_go_into_a_file_but_no_link(setup):
    experiment = Experiment(setup)
    with pytest.raises(InputError, match="never goes into a link"):
        links.link_query(CLEANING, experiment)
    address = links.address_query(CLEANING, experiment, OwnData())
    assert not any(word in str(address) for word in ("secret", "salary", "town", "1.5"))
    assert "is not in this tab" in links.open_query(CLEANING, address).absent
    assert meaning(by_address(experiment)) == meaning(experiment)
    pd.testing.assert_frame_equal(
        *(build_cleaning_scene(e).cleaning.result for e in (by_file(experiment), experiment))
    )


@pytest.mark.parametrize(("slug", "view"), [("data", ""), ("arena", "clusterers")])
def test_an_upload_is_saved_from_a_page_without_methods(slug, view):
    experiment = Experiment(Setup(SECRET), view, title="Ours")
    assert files.load(files.save(slug, experiment)) == (slug, experiment)
    for query, message in (({"a.data": "moons"}, "no comparison"), ({"C": "1"}, "no setting")):
        with pytest.raises(InputError, match=message):
            links.open_query(catalog.load(slug), query)


@settings(max_examples=100)
@given(
    st.sampled_from(list(vars(CHOICES))),
    JSON
    | st.sampled_from(
        [[["city", "NY", 1]], [["city", "NY", "\ud800"]], {"city": ["\ud800"]}, {"age": "rows"}]
    ),
)
def test_any_choice_of_cleaning_opens_or_is_refused(name, value):
    try:
        experiment = links.open_query(CLEANING, {name: json.dumps(value)}).experiment
    except InputError:
        return
    assert build_cleaning_scene(experiment).scene.captions and links.link_query(CLEANING, experiment)


def test_of_a_large_table_only_cleaning_saves_every_column(monkeypatch):
    monkeypatch.setattr(files, "WHOLE_TABLE_CELLS", 10)
    source = replace(messy_source(), origin=Table("t", messy_source().frame, private=True))
    for slug, columns in (("data", ["age", "income", "renewed"]), ("preprocessing", list(source.frame))):
        assert list(files.load(files.save(slug, Experiment(Setup(source))))[1].setup.source.frame) == columns
    monkeypatch.setattr(tables, "MAX_VALUES", 500)
    with pytest.raises(InputError, match="holds at most"):
        files.save("preprocessing", Experiment(Setup(source)))
