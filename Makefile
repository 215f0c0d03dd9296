VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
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

# Pins the latest releases that pyproject.toml allows. This needs uv.
PIN := uv pip compile --quiet --upgrade --universal --python-version $(VERSION) --no-header --no-annotate pyproject.toml
pins:
	$(PIN) --output-file requirements.txt
	$(PIN) --extra test --extra lint --constraint requirements.txt --output-file requirements-dev.txt

.venv/created: .python-version
	@$(PYTHON) --version || { echo "Sceneloom needs Python $(VERSION). Install it, or name it: make run PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/installed: .venv/created requirements.txt pyproject.toml
	$(BIN)/python -m pip install --requirement requirements.txt --editable .
	touch $@

.venv/installed-test: .venv/installed requirements-dev.txt
	$(BIN)/python -m pip install --requirement requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
