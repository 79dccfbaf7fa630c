PYTHON ?= python3
NEWEST_PYTHON ?= 3.15
ENVIRONMENTS ?= .venv/versions
BIN := .venv/bin
UV ?= $(BIN)/uv
PYTEST := pytest -n 2 --dist worksteal

.PHONY: run test test-slow test-all test-oldest test-newest lint bench pictures

run: .venv/app-installed
	$(BIN)/streamlit run serve.py --server.address=localhost $(OPTIONS)

test: .venv/tools-installed
	$(BIN)/$(PYTEST) -m "not slow" $(OPTIONS)

test-slow: .venv/tools-installed
	$(BIN)/$(PYTEST) -m slow $(OPTIONS)

test-all: .venv/tools-installed
	$(BIN)/$(PYTEST) $(OPTIONS)

# The lowest Python and package versions that the project declares.
test-oldest: .venv/tools-installed
	$(UV) venv --clear --python 3.11 $(ENVIRONMENTS)/oldest
	$(UV) pip install --python $(ENVIRONMENTS)/oldest --resolution lowest-direct -r requirements.txt
	$(UV) pip install --python $(ENVIRONMENTS)/oldest -e ".[dev]"
	$(ENVIRONMENTS)/oldest/bin/$(PYTEST) $(OPTIONS)

# The newest Python that Streamlit supports, with the newest packages. A deprecation fails the tests.
test-newest: .venv/tools-installed
	$(UV) venv --clear --python $(NEWEST_PYTHON) $(ENVIRONMENTS)/newest
	$(UV) pip install --python $(ENVIRONMENTS)/newest -e ".[dev]"
	$(ENVIRONMENTS)/newest/bin/$(PYTEST) -W error::DeprecationWarning $(OPTIONS)

lint: .venv/tools-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.12 ci

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks $(OPTIONS)

pictures: .venv/tools-installed
	$(BIN)/python -m tools.pictures $(OPTIONS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/tools-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@
