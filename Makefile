PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test tour lint bench

run: .venv/.app
	$(BIN)/seqviz $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal $(ARGS)

tour: .venv/.dev
	$(BIN)/python -m pytest --numprocesses 2 -m tour $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/.app
