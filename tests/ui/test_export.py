import playground as pg
from playground.experiments import catalog
from playground.ui.export.code import script
from tests.topics.scenes import fitted


def test_exported_code_imports_algorithms_that_the_package_does_not_list(monkeypatch):
    for name in ("OneVsRest", "LogisticRegression"):
        monkeypatch.setattr(pg, name, None)
    fit = fitted("multiclass", "one-vs-rest", model="logistic-regression")
    found = {}
    exec(script("Title", catalog.load("multiclass").methods["one-vs-rest"], fit), found)
    assert found["algorithm"] == fit.run.algorithm
