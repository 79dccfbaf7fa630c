"""What a link or a saved experiment gives when it is opened, as plain values that can be recorded."""

import zlib
from contextlib import suppress
from urllib.parse import parse_qsl

import numpy as np

from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.settings import Files, Model, declared
from playground.topics.evaluation.arena import KINDS, build_arena_scene
from playground.topics.preparation.overview import build_data_scene
from playground.topics.preparation.preprocessing.building import build_cleaning_scene
from playground.ui.sharing import files, links

SAMPLED = 8
# Fields of a last step that describe the last move and not where it led.
_OF_THE_LAST_MOVE = {"before", "previous", "gradient", "gradients", "steepness", "change", "turn", "rate"}
# Fields that were renamed after a release.
_RECORDED_AS = {"diverged": "out", "mean_loss": "loss", "confidence": "sureness", "discounted_return": "gain"}
_CHAOTIC = {"embedding"}  # t-SNE's layout differs from one processor to the next


def opened(source, folder):
    """The page and the experiment of a link (`svm?v=1&…`) or of a file in `folder`."""
    if "?" not in source:
        return files.load((folder / source).read_bytes())
    slug, query = source.split("?", 1)
    return slug, links.open_query(catalog.load(slug), dict(parse_qsl(query, True))).experiment


def summary(slug, experiment):
    topic = catalog.load(slug)
    source = experiment.setup.source or topic.source
    found = {name: getattr(experiment, name) for name in ("view", "sweep", "lesson", "title", "prompt")}
    found |= {"page": slug, "compared": experiment.pinned is not None}
    if slug == "preprocessing":
        cleaning = build_cleaning_scene(experiment).cleaning
        table = {name: _column(column) for name, column in cleaning.result.items()}
        return found | {"columns": list(table), "table": table, "test rows": _checksum(cleaning.test_rows)}
    if slug == "data":
        return found | {"data": _data(build_data_scene(source).problem)}
    if slug == "arena":
        kind = KINDS[experiment.view]._replace(every_variant=True)  # the records hold every model's score
        contest = build_arena_scene(source, kind, lambda *_: "", lambda _: None)
        scores = dict(contest.scores.iloc[:, :2].dropna().to_numpy().tolist())
        return found | {"data": _data(contest.problem), "scores": scores}
    built = build_scene(topic, experiment)
    assert not built.error, built.error
    return found | {"runs": [_run(fit) for fit in built.fits]}


def _run(fit):
    return {
        "data": _data(fit.problem),
        "settings": _settings(fit.run.algorithm),
        "options": _settings(fit.options),
        "status": fit.run.status,
        "result": _result(fit.run, fit.problem.X),
    }


def _data(problem):
    """The order of the rows counts, so this also fixes which points are held out."""
    arrays = {name: getattr(problem, name) for name in ("X", "y", "X_test", "y_test")}
    found = {name: _sample(array) for name, array in arrays.items() if array is not None and len(array)}
    sizes = [*problem.X.shape, len(problem.X_test)]
    return found | {"sizes": sizes, "classes": list(problem.classes)}


def _settings(owner):
    found = {"class": type(owner).__name__}
    for name, setting in declared(type(owner)).items():
        value = getattr(owner, name)
        if isinstance(setting, Files):
            found[name] = [file_name for file_name, _ in value]
        elif not setting.when or _has_effect(setting, owner):
            found[name] = _settings(value) if isinstance(setting, Model) and value else repr(value)
    return found


def _has_effect(setting, owner):
    with suppress(AttributeError):  # it depends on the view
        return setting.when(owner)
    return True


def _result(run, X):
    final, found = run.final, {}
    for name in (*vars(final), "labels", "height", "share", "explained_variance_ratio", "mle", "map"):
        value = getattr(final, name, None)
        if (
            isinstance(value, float | np.ndarray)
            and np.size(value)
            and name not in _OF_THE_LAST_MOVE | _CHAOTIC
        ):
            found[_RECORDED_AS.get(name, name)] = _sample(value)
    if hasattr(final, "records"):
        found["records"] = _sample([record.mean for record in final.records])
    if hasattr(final, "curve"):
        found["auc"] = _sample(final.curve.auc)
    if hasattr(final, "gaussian"):
        found["covariance"] = _sample(final.gaussian.covariances)
    with suppress(InputError):  # some describe only the points that they were fitted on
        found["predictions"] = _sample(run.predict(X))
        if hasattr(run.algorithm, "scores"):
            found["class scores"] = _sample(run.algorithm.scores(final, X))
    return found


def _column(column):
    return _sample(column.to_numpy()) if column.dtype.kind in "biuf" else _checksum(column)


def _sample(values):
    """Whole numbers as a checksum. Others as a few of them, and a mean that weights each by its position."""
    values = np.ravel(values)
    if values.dtype.kind != "f":
        return _checksum(values)
    values = np.nan_to_num(values, nan=0, posinf=0, neginf=0)
    if len(values) > SAMPLED:
        weights = np.arange(1, len(values) + 1)
        spread = np.linspace(0, len(values) - 1, SAMPLED - 2).astype(int)
        values = [*values[spread], np.abs(values).max(), values @ (weights / weights.sum())]
    return [float(f"{value:.9g}") for value in values]


def _checksum(values):
    return f"{zlib.crc32(repr(values.tolist()).encode()):08x}"
