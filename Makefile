# Each target creates the environment that it needs. For another Python:
#   make test PYTHON=python3.13 VENV=.venv-3.13
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python

.PHONY: lab site test test-released test-colab test-oldest lint bundle lessons chromium

lab: $(VENV)/.lab
	$(BIN)/golf-widget lab $(ARGS)

site: $(VENV)/.site
	$(BIN)/golf-widget site $(ARGS)

test: $(VENV)/.test js/node_modules chromium
	$(BIN)/python -m pytest -n auto --maxprocesses 4 $(ARGS)

# The lessons of earlier releases, of which learners hold copies.
test-released: $(VENV)/.test
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist load tests/release/run_lessons.py $(ARGS)

test-colab: chromium
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python .venv-colab
	$(BIN)/uv pip install --quiet --python .venv-colab --overrides tests/release/colab.txt \
		--editable . "notebook<7" hypothesis nbval playwright pytest pytest-xdist
	.venv-colab/bin/python -m pytest tests/widget tests/session \
		tests/release/classic_notebook.py $(ARGS)

# Python 3.10 with the oldest version of each dependency that pyproject.toml allows.
test-oldest:
	$(MAKE) test PYTHON=$(or $(OLDEST_PYTHON),python3.10) VENV=.venv-oldest RESOLUTION=lowest-direct

lint: $(VENV)/.test $(VENV)/.lint js/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/protocol.py --check
	cd js && npm run --silent check

bundle: $(VENV)/.test js/node_modules
	$(BIN)/python tools/protocol.py
	cd js && npm run --silent build

lessons: $(VENV)/.test
	$(BIN)/python tools/lessons.py $(ARGS)

chromium: $(VENV)/.test
	@sh tools/get-chromium.sh $(BIN)/python

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

$(addprefix $(VENV)/.,lab site test lint): $(VENV)/.%: pyproject.toml | $(BIN)/uv
	$(INSTALL) --compile-bytecode --resolution $(or $(RESOLUTION),highest) --editable ".[$*]"
	@touch $@

js/node_modules: js/package-lock.json
	cd js && npm ci --silent
	@touch $@
