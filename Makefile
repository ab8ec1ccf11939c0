# Each target sets up what it needs, in .venv. They need Python 3.11 or later, and `lint` needs Node as well.
PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
INSTALL := -m pip install --quiet --disable-pip-version-check

.PHONY: run test test-browsers test-notebook test-tensorflow lint bench pictures requirements

run: .venv/.app
	$(BIN)/python -m linreg app

test: .venv/.test
	$(BIN)/python -m pytest -n 3 --dist worksteal

# .ci/run shows what Firefox and WebKit need. It may have put geckodriver in .venv-geckodriver.
test-browsers: .venv/.test
	PATH="$$PATH:$(CURDIR)/.venv-geckodriver/bin" $(BIN)/python -m pytest -m browsers tests/browser/test_other_browsers.py

# JupyterLab brings many packages that linreg does not need, so it gets an environment of its own.
test-notebook:
	$(PYTHON) -m venv .venv-notebook
	.venv-notebook/$(SCRIPTS)/python $(INSTALL) -c requirements.txt -e ".[test,notebook]"
	.venv-notebook/$(SCRIPTS)/python -m pytest -m notebook tests/browser/test_notebook.py

# TensorFlow is 1.6 GB and has pins of its own, so it gets an environment of its own.
test-tensorflow:
	$(PYTHON) -m venv .venv-tensorflow
	.venv-tensorflow/$(SCRIPTS)/python $(INSTALL) -e ".[test,tensorflow]"
	.venv-tensorflow/$(SCRIPTS)/python -m pytest -m tensorflow

lint: .venv/.lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx biome ci --error-on-warnings
	npx tsc

bench: .venv/.test
	$(BIN)/python -m benchmarks

pictures: .venv/.test
	$(BIN)/python -m docs.pictures

requirements: .venv/.app
	$(BIN)/python $(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --upgrade \
		--custom-compile-command "make requirements" --output-file requirements.txt

.venv/.app: pyproject.toml requirements.txt
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'linreg needs Python 3.11 or later.')"
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python $(INSTALL) -r requirements.txt -e .
	touch $@

.venv/.test .venv/.lint: .venv/.%: .venv/.app
	$(BIN)/python $(INSTALL) -c requirements.txt -e ".[$*]"
	touch $@

node_modules: package.json
	npm install --no-audit --no-fund
	touch $@
