# Each target creates the environment that it needs, so Python and make are enough.
PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin

.PHONY: demo test test-live test-install lint docs bench clean

demo: $(VENV)/installed
	PATH="$(BIN):$$PATH" sh docs/examples/demo.sh

test: $(VENV)/installed-test
	$(BIN)/pytest -q -n auto

# Needs Debian 12 on x86-64, micromamba and user namespaces: see docs/architecture.md.
test-live: $(VENV)/installed-live
	$(BIN)/pytest -q -n 2 --dist loadfile tests/live

test-install: $(VENV)/installed-dev
	$(BIN)/pytest -q tests/install

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(VENV)/installed-dev
	$(BIN)/python -m docs._generate
	$(BIN)/sphinx-build -q -W --keep-going -b html docs docs/_build/html

bench: $(VENV)/installed-test
	$(BIN)/python -m tests.benchmarks $(ONLY)

clean:
	rm -rf $(VENV) build dist docs/_build

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	touch $@

$(VENV)/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[$*]'
	touch $@
