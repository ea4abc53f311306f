PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-thorough setup lint lint-js format docs screenshots site

run: .venv/can-run
	$(BIN)/attention-explorer $(ARGS)

test: setup
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

test-thorough: setup
	$(BIN)/pytest -n 2 --dist loadgroup -m thorough $(ARGS)

setup: .venv/ready

.venv/can-run: pyproject.toml requirements.txt
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

.venv/ready: .venv/can-run
	$(BIN)/pip install --quiet -r requirements.txt -e ".[dev]"
	touch $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules
	npm run --silent check

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

format: setup node_modules
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .
	npm run --silent format

docs: setup
	$(BIN)/python -m scripts.parameters

screenshots: setup
	$(BIN)/python -m scripts.screenshots
	$(BIN)/python -m scripts.animation
	$(BIN)/python -m scripts.index_pictures

site: .venv/can-run
	$(BIN)/attention-explorer site --out site $(ARGS)
