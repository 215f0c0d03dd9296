PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench pins

run: .venv/installed
	@exec $(BIN)/sceneloom serve $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest $(ARGS)

# mypy and the check for migrations load the settings, which would otherwise create the user's data folder.
lint: export SCENELOOM_HOME := $(CURDIR)/.venv/lint-home
lint: .venv/installed-test node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sceneloom makemigrations --check --dry-run
	node_modules/.bin/tsc

bench: .venv/installed-test
	$(BIN)/python -m benchmarks $(ARGS)

# After a change to the dependencies in pyproject.toml. This needs uv.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
pins:
	$(PIN) --output-file requirements.txt
	$(PIN) --extra test --extra lint --constraint requirements.txt --output-file requirements-dev.txt

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Sceneloom needs Python 3.11 or newer: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --requirement requirements.txt --editable .
	touch $@

.venv/installed-test: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --requirement requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
