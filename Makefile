PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench pictures

run: .venv/app-installed
	$(BIN)/streamlit run app.py --server.address=localhost $(OPTIONS)

test: .venv/tools-installed
	$(BIN)/pytest -n 2 --dist worksteal $(OPTIONS)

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
