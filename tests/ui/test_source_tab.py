import pytest

import playground as pg
from playground.experiments import catalog
from playground.ui.source_tab import sources_of

METHODS = {
    f"{slug}-{name}": method
    for slug in catalog.entries()
    for name, method in catalog.load(slug).methods.items()
}


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_it_opens_on_learn_and_folds_the_algorithm_s_module(method):
    sources = sources_of(method)
    assert sources.learn[0].text.startswith("def learn(")
    assert next(iter(sources.modules)) == type(method.algorithm).__module__.replace(".", "/") + ".py"


def test_the_settings_and_the_helpers_that_learn_calls_are_there():
    sources = sources_of(METHODS["hierarchical-agglomerative"])
    assert type(METHODS["hierarchical-agglomerative"].algorithm) is pg.Agglomerative
    assert "linkage: str = choice(" in sources.settings
    assert any("def nearest_pair(" in text for text in sources.modules.values())
    assert not any("/svm/" in path or "/topics/" in path for path in sources.modules)
