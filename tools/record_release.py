"""Records a release's links and saved experiments with their results, for `tests/released` to guard.

Run it once, on the commit that is released: `python -m tools.record_release 0.2.0`.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.pipeline import clean
from playground.data.drawing import BLANK_CANVAS, drawn
from playground.data.images import FACE_SIZE, to_base64
from playground.data.source import Source, Table, generated, real, uploaded
from playground.experiments import catalog
from playground.experiments.cleaning_settings import cleaning_setup
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.ui.sharing import files, links
from tests.released.summary import opened, summary

FOLDER = Path(__file__).parents[1] / "tests" / "released"
Case = tuple[str, str, Experiment]  # its page, what is special about it, and the experiment


def experiment(source: Source | None = None, method: str = "", **settings: Any) -> Experiment:
    return Experiment(Setup(source, method, settings))


def linked() -> Iterator[Case]:
    for slug in catalog.entries():
        topic = catalog.load(slug)
        yield from ((slug, name, experiment(method=name)) for name in topic.methods)
        yield from ((slug, f"lesson-{name}", Experiment.of_lesson(topic, name)) for name in topic.lessons)
    yield "data", "default", Experiment()
    yield "preprocessing", "default", Experiment()
    yield "arena", "classifiers", Experiment(view="classifiers")
    yield "arena", "clusterers", Experiment(view="clusterers")
    yield "logistic-regression", "real-pair", experiment(real("penguins"), pair="0-rest")
    yield "knn", "components", experiment(replace(real("iris"), components=True))
    yield "pca", "real", experiment(real("iris"))
    # Measurements with few digits are full of tied distances.
    yield "hierarchical", "tied", experiment(real("penguins"), linkage="complete")
    for slug in ("hierarchical", "k-means", "dbscan", "knn", "semi-supervised"):
        yield slug, "tied-unscaled", experiment(replace(real("iris"), standardize=False))
    yield from shareable()


def shareable() -> Iterator[Case]:
    """These are recorded both as links and as files."""
    moons = generated("moons", n=40, noise=0.2, seed=3)
    curved = experiment(moons, kernel="rbf", C=5.0)
    yield "svm", "generated", replace(curved, title="Moons", prompt="Why is it curved?")
    for slug in ("svm", "knn", "decision-tree", "gradient-descent", "k-means"):
        yield slug, "drawn", experiment(drawing())
    yield "k-means", "placed", experiment(drawing(), n_clusters=2, init=((-1.0, 2.0), (0.5, -2.0)))
    pinned = Setup(drawing(), "", {"kernel": "linear"})
    yield "svm", "compared", replace(experiment(moons, kernel="rbf"), pinned=pinned)
    yield "k-means", "swept", replace(experiment(moons), sweep="n_clusters")


def saved() -> Iterator[Case]:
    yield from shareable()
    plants = uploaded("plants.csv", plant_table())
    plants = replace(plants, x="height", y="width", label="kind")
    for slug in (
        "data",
        "logistic-regression",
        "gradient-descent",
        "regularization",
        "feature-selection",
        "pca",
    ):
        yield slug, "uploaded", experiment(plants)
    yield "arena", "uploaded", replace(experiment(plants), view="clusterers")
    yield "preprocessing", "second-table", cleaned(plants)
    rng = np.random.default_rng(0)
    picture = np.add.outer(np.arange(24), np.arange(32))[..., None] * [4, 2, 1] + rng.integers(
        9, size=(24, 32, 3)
    )
    yield (
        "pca-images",
        "picture",
        experiment(None, "patches", picture=(("slope.png", to_base64(picture.astype("u1"))),)),
    )
    blocks = rng.integers(200, size=(3, 1, 5, 4)) + rng.integers(50, size=(3, 4, 5, 4))
    faces = np.kron(blocks, np.ones((FACE_SIZE[1] // 5, FACE_SIZE[0] // 4))).astype("u1")
    portraits = tuple((f"{'abc'[i]}_{j}.png", to_base64(faces[i, j])) for i, j in np.ndindex(3, 4))
    yield "pca-images", "faces", experiment(None, "faces", portraits=portraits)


def drawing() -> Source:
    X = np.random.default_rng(1).normal(np.repeat([[-1, -0.5], [1, 0.5]], 20, axis=0), 0.8).round(2)
    return drawn(X, ["A"] * 20 + ["B"] * 20, ("x₁", "x₂"), "class", BLANK_CANVAS, private=False)


def plant_table() -> pd.DataFrame:
    sizes = np.random.default_rng(2).normal(np.repeat([[30, 8, 200], [38, 11, 230]], 20, axis=0), [4, 2, 30])
    table = pd.DataFrame(sizes.round(1), columns=["height", "width", "weight"])
    return table.assign(kind=["fern"] * 20 + ["palm"] * 20)


def cleaned(plants: Source) -> Experiment:
    table = plants.frame.assign(id=range(1, 41), soil=["clay", "sand", "loam", "clay"] * 10)
    table.loc[[3, 17], "weight"] = np.nan
    table.loc[8, "height"] = -999
    table.loc[5, "soil"] = "Sand"
    table = pd.concat([table, table.iloc[[2]]], ignore_index=True)
    water = pd.DataFrame({"id": range(40, 2, -1), "water": np.arange(38) % 7 + 0.5})
    choices = CleaningChoices(
        Table("water.csv", water, private=True), "id", drop_duplicates=True, gaps="predict"
    )
    fixes = frozenset(fix.change for fix in clean(table, "kind", choices).suggestions)
    source = replace(plants, origin=Table("plants.csv", table, private=True))
    return Experiment(cleaning_setup(source, replace(choices, fixes=fixes, scaling="min-max")))


def main(version: str) -> None:
    folder = FOLDER / version
    folder.mkdir()
    sources = {
        f"link-{slug}-{name}": f"{slug}?{links.link_query(catalog.load(slug), shared)}"
        for slug, name, shared in linked()
    }
    for slug, name, kept in saved():
        sources[f"file-{slug}-{name}"] = f"{slug}-{name}.json"
        (folder / f"{slug}-{name}.json").write_bytes(files.save(slug, kept))
    with (folder / "records.jsonl").open("w", encoding="utf-8") as records:
        for name, source in sources.items():
            record = {"name": name, "source": source, "gives": summary(*opened(source, folder))}
            print(json.dumps(record, separators=(",", ":"), ensure_ascii=False), file=records)


if __name__ == "__main__":
    main(*sys.argv[1:])
